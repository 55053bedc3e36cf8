// Answering the bot by tapping places, and mending an earlier answer or a miscount in the same way.
import { isPlace, showBoard } from './board.js';
import { button, byId, enable, onClick } from './dom.js';

const ADD = '+';
const REMOVE = '−';
const TOOL_HELP = {
  [ADD]: 'Tap a place to add a blank before it, or the last + to add one at the end.',
  [REMOVE]: 'Tap a place to remove it.',
};

/** @type {Game} */
let game;
/** @type {string[]} the board with the player's taps on it */
let draft = [];
/** @type {string | null} what a tap does while mending: a letter, or ADD or REMOVE */
let tool = null;

/** @param {number} index */
function tap(index) {
  const letter = tool ?? game.question ?? '';
  if (tool === ADD) draft.splice(index, 0, '_');
  else if (tool === REMOVE) draft.splice(index, draft.filter(isPlace).length > 1 ? 1 : 0);
  else draft[index] = draft[index] === letter ? '_' : letter;
  draw();
}

function draw() {
  const letter = tool ?? game.question;
  showBoard(draft.join('') + (tool === ADD ? '_' : ''), {
    known: game.board,
    canTap: (index) => tool !== null || game.board[index] === '_',
    isPressed: (index) => draft[index] === letter,
    tap,
  });
  byId('board').classList.toggle('adding', tool === ADD);
  const hasChanged = draft.join('') !== game.board;
  for (const id of ['confirm', 'save']) enable(id, hasChanged);
  byId('answer-controls').hidden = tool !== null;
  byId('mend-controls').hidden = tool === null;
  byId('mend-help').textContent =
    /** @type {Record<string, string>} */ (TOOL_HELP)[tool ?? ''] ??
    `Tap the places that have ${tool}, and only those.`;
  for (const each of byId('tools').children)
    each.setAttribute('aria-pressed', `${each.textContent === tool}`);
}

/** @param {string | null} firstTool */
function begin(firstTool) {
  draft = [...game.board];
  tool = firstTool;
  draw();
}

/** @param {string} name */
function toolButton(name) {
  const label = { [ADD]: 'Add a blank', [REMOVE]: 'Remove a place' }[name] ?? `Mend ${name}`;
  return button({ 'aria-label': label }, () => ((tool = name), draw()), name);
}

/** Spaced out, with a slash between words, no board can be misread. */
const draftAsTyped = () =>
  draft
    .join('')
    .trim()
    .split(/ +/)
    .map((word) => [...word].join(' '))
    .join(' / ');

const pickedPlaces = () =>
  draft.filter(isPlace).flatMap((cell, index) => (cell === game.question ? index + 1 : []));

/** @param {Bot} bot */
export function setUpAnswer(bot) {
  onClick(byId('confirm'), () => bot.send(`/${pickedPlaces().join(' ')}`));
  onClick(byId('deny'), () => bot.send('/No.'));
  onClick(byId('named'), () => bot.send("/that's it"));
  onClick(byId('mend'), () => begin(tool ? null : (game.guessed[0] ?? ADD)));
  onClick(byId('cancel'), () => (begin(null), byId('mend').focus()));
  onClick(byId('save'), () => bot.send(`/fix ${draftAsTyped()}`));
}

/** What has been tapped stays for as long as the position does. @param {Game} next */
export function showAnswer(next) {
  /** @param {Game} [each] */
  const positionOf = (each) => [each?.board, each?.guessed, each?.question].join();
  const isSame = positionOf(next) === positionOf(game);
  game = next;
  byId('deny').textContent = `No ${game.question}`;
  byId('answer-help').textContent = `Pick every place that has ${game.question}.`;
  byId('answer-help').hidden = Boolean(game.named);
  byId('named').hidden = !game.named;
  byId('named').textContent = `Yes, it's ${game.named}`;
  if (isSame) return draw();
  byId('tools').replaceChildren(...[...game.guessed, ADD, REMOVE].map(toolButton));
  begin(null);
}

export function hideAnswer() {
  game = { ...game, question: null };
  byId('answer-controls').hidden = byId('mend-controls').hidden = true;
  byId('board').classList.remove('adding');
}
