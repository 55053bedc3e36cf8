// Answering the bot by tapping places, and mending an earlier answer or a miscount in the same way.
import { isPlace, showBoard } from './board.js';
import { button, byId, enable, onClick } from './dom.js';
import { t } from './text.js';

const ADD = '+';
const REMOVE = '−';

/** @param {string} name of a tool */
function describe(name) {
  if (name === ADD)
    return [
      t('Add a blank'),
      t('Tap a place to add a blank before it, or the last + to add one at the end.'),
    ];
  if (name === REMOVE) return [t('Remove a place'), t('Tap a place to remove it.')];
  return [t('Mend %s', name), t('Tap the places that have %s, and only those.', name)];
}

/** @type {Game} */
let game;
/** @type {string[]} the board with the player's taps on it */
let draft = [];
/** @type {string | null} what a tap does while mending: a letter, or ADD or REMOVE */
let tool = null;

/** The bot may have lost by a slip of the player's. @param {Game} game */
export const canMend = ({ mode, state }) => mode === 'bot_guesses' && state !== 'bot_won';

/** @param {number} index */
function tap(index) {
  const letter = tool ?? game.question ?? '';
  if (tool === ADD) draft.splice(index, 0, '_');
  else if (tool === REMOVE) draft.splice(index, draft.filter(isPlace).length > 1 ? 1 : 0);
  else draft[index] = draft[index] === letter ? '_' : letter;
  draw();
}

function showControls() {
  byId('answer-controls').hidden = tool !== null || !game.question;
  byId('verdict').hidden = tool !== null;
  for (const id of ['mend-title', 'mend-controls', 'tools']) byId(id).hidden = tool === null;
}

function draw() {
  const letter = tool ?? game.question;
  showBoard(draft.join('') + (tool === ADD ? '_' : ''), {
    known: game.board,
    canTap: (index) => tool !== null || (Boolean(game.question) && game.board[index] === '_'),
    isPressed: (index) => draft[index] === letter,
    tap,
  });
  byId('board').classList.toggle('adding', tool === ADD);
  const hasChanged = draft.join('') !== game.board;
  for (const id of ['confirm', 'save']) enable(id, hasChanged);
  showControls();
  if (tool) [byId('mend-title').textContent, byId('mend-help').textContent] = describe(tool);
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
  const [label] = describe(name);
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

/** A lost game is opened again by taking back its last answer. @param {Bot} bot */
async function save(bot) {
  const fix = `/fix ${draftAsTyped()}`;
  if (game.question || (await bot.send('/undo'))?.is_move) await bot.send(fix);
}

/** @param {Bot} bot */
export function setUpAnswer(bot) {
  onClick(byId('confirm'), () => bot.send(`/${pickedPlaces().join(' ')}`));
  onClick(byId('deny'), () => bot.send('/No.'));
  onClick(byId('named'), () => bot.send("/that's it"));
  onClick(byId('mend'), () => begin(tool ? null : (game.guessed[0] ?? ADD)));
  onClick(byId('cancel'), () => (begin(null), byId('mend').focus()));
  onClick(byId('save'), () => save(bot));
}

/** What has been tapped stays for as long as the position does. @param {Game} next */
export function showAnswer(next) {
  /** @param {Game} [each] */
  const positionOf = (each) => [each?.board, each?.guessed, each?.question].join();
  const isSame = positionOf(next) === positionOf(game);
  game = next;
  byId('deny').textContent = t('No %s', game.question ?? '');
  byId('answer-help').textContent = t('Pick every place that has %s.', game.question ?? '');
  byId('answer-help').hidden = Boolean(game.named);
  byId('named').hidden = !game.named;
  byId('named').textContent = t("Yes, it's %s", game.named ?? '');
  if (isSame) return draw();
  // They take the place of the answer's controls, if there are any, so that Mend does not move.
  byId(game.question ? 'answer-controls' : 'moves').after(byId('mend-controls'));
  byId('tools').replaceChildren(...[...game.guessed, ADD, REMOVE].map(toolButton));
  begin(null);
}

export function hideAnswer() {
  game = { ...game, board: '', question: null };
  tool = null;
  showControls();
  byId('board').classList.remove('adding');
}
