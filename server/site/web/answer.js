// Answering the bot by tapping places, and mending an earlier answer or a miscount in the same way.
import { isPlace, showBoard } from './board.js';
import { button, byId, enable, keepInPlace, onClick } from './dom.js';
import { isForGame } from './keys.js';
import { t } from './text.js';

const ADD = '+';
const REMOVE = '−';
/** Two digits that come within this time are one number, if the board has that place. */
const DIGIT_GAP_MS = 700;

/** @param {string} name of a tool */
function describe(name) {
  if (name === ADD)
    return [
      t('Add a blank'),
      t("Tap a place to add a blank before it, or a + to add one at a word's end."),
    ];
  if (name === REMOVE) return [t('Remove a place'), t('Tap a place to remove it.')];
  return [t('Mend %s', name), t('Tap the places that have %s, and only those.', name)];
}

/** @type {Game} */
let game;
/** @type {string[]} the board with the player's taps on it */
let draft = [];
/** @type {string[]} what each cell of the draft goes back to, if its tap is taken back */
let beneath = [];
let lastLetter = '';
let lastDigit = { key: '', at: 0 };
/** @type {string | null} what a tap does while mending: a letter, or ADD or REMOVE */
let tool = null;

/** The bot may have lost by a slip of the player's. @param {Game} game */
export const canMend = ({ mode, state }) => mode === 'bot_guesses' && state !== 'bot_won';

/** While blanks are being added, each word has a spare place at its end. */
const shownDraft = () => draft.join('').replace(/\S+/g, tool === ADD ? '$&_' : '$&');

/** @param {number} index in the board as it is shown */
function tap(index) {
  const letter = tool ?? game.question ?? '';
  if (tool === ADD) {
    const spares = shownDraft().slice(0, index).match(/_ /g)?.length ?? 0;
    for (const cells of [draft, beneath]) cells.splice(index - spares, 0, '_');
  } else if (tool === REMOVE) {
    if (draft.filter(isPlace).length > 1)
      for (const cells of [draft, beneath]) cells.splice(index, 1);
  } else {
    [draft[index], beneath[index]] =
      draft[index] === letter ? [beneath[index], '_'] : [letter, draft[index]];
  }
  draw();
}

/** A place's number picks it, and then Enter sends the answer. @param {KeyboardEvent} event */
function pressDigit(event) {
  const { key, timeStamp } = event;
  if (!/^\d$/.test(key) || event.repeat || !isForGame(event)) return;
  const send = byId(tool ? 'save' : 'confirm');
  if (!send.offsetParent || tool === ADD || tool === REMOVE) return;
  /** @param {string} number @returns {HTMLElement | undefined} */
  const place = (number) =>
    /** @type {HTMLElement} */ (byId('board').querySelectorAll('.cell:not(.mark)')[+number - 1]);
  const first = timeStamp - lastDigit.at < DIGIT_GAP_MS ? lastDigit.key : '';
  const isSecond = first && place(first + key);
  // The first digit has picked a place of its own, which is taken back.
  for (const number of isSecond ? [first, first + key] : [key]) place(number)?.click();
  lastDigit = { key: isSecond ? '' : key, at: timeStamp };
  send.focus({ preventScroll: true });
}

function showControls() {
  byId('answer-controls').hidden = tool !== null || !game.question;
  byId('verdict').hidden = tool !== null;
  for (const id of ['mend-title', 'mend-controls', 'tools']) byId(id).hidden = tool === null;
}

function draw() {
  const letter = tool ?? game.question;
  showBoard(shownDraft(), {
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
  beneath = draft.map(() => '_');
  tool = firstTool;
  draw();
}

/** @param {string} name */
function toolButton(name) {
  const [label] = describe(name);
  const choose = () => {
    tool = name;
    // The spare places of ADD may take another row of the board.
    keepInPlace(byId('tools'), draw);
  };
  return button({ 'aria-label': label }, choose, name);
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
  onClick(byId('not-named'), () => bot.send("/that's not it"));
  addEventListener('keydown', pressDigit);
  onClick(byId('mend'), () => begin(tool ? null : lastLetter || ADD));
  onClick(byId('cancel'), () => {
    begin(null);
    byId('mend').focus();
  });
  onClick(byId('save'), () => save(bot));
}

/**
 * What has been tapped stays for as long as the position does.
 * @param {Game} next
 * @param {State} state
 */
export function showAnswer(next, { last_letter }) {
  /** @param {Game} [each] */
  const positionOf = (each) => [each?.board, each?.guessed, each?.question].join();
  const isSame = positionOf(next) === positionOf(game);
  game = next;
  lastLetter = last_letter ?? '';
  byId('deny').textContent = t('No %s', game.question ?? '');
  byId('answer-help').textContent = t('Pick every place that has %s.', game.question ?? '');
  byId('answer-help').hidden = Boolean(game.named);
  for (const id of ['named', 'not-named']) byId(id).hidden = !game.named;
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
