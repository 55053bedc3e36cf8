// A game in play, of either kind.
import { showBoard, spell } from './board.js';
import { button, byId, element, onClick, onSubmit } from './dom.js';
import { showPicture } from './picture.js';

/** @type {Map<string, HTMLElement>} */
const keys = new Map();
/** @type {Set<number>} the places chosen for the bot's letter */
const chosen = new Set();
/** @type {Game} */
let shownGame;

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const isTyping =
    event.target instanceof HTMLInputElement && !['checkbox', 'radio'].includes(event.target.type);
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = keys.get(event.key.normalize('NFD').replace(/\p{M}/gu, '').toUpperCase());
  if (key?.offsetParent) key.click();
}

/**
 * @param {Send} send
 * @param {() => void} chooseGame
 */
export function setUpGame(send, chooseGame) {
  for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')
    keys.set(
      letter,
      button({}, () => send(letter), letter),
    );
  byId('keys').append(...keys.values());
  addEventListener('keydown', pressKey);

  const messages = {
    deny: 'No.',
    hint: '/hint',
    undo: '/undo',
    'give-up': '/give up',
    rematch: '/rematch',
  };
  for (const [id, text] of Object.entries(messages)) onClick(byId(id), () => send(text));
  onClick(byId('confirm'), () => send([...chosen].sort((a, b) => a - b).join(' ')));
  onClick(byId('again'), () =>
    shownGame.mode === 'player_guesses' ? send('/again') : chooseGame(),
  );
  onClick(byId('new-game'), chooseGame);
  onSubmit('word-form', (word) => send(`It was ${word}`));
}

/** @param {Game} game */
function showKeys({ guessed, missed }) {
  for (const [letter, key] of keys) {
    const result = missed.includes(letter) ? 'miss' : guessed.includes(letter) ? 'hit' : '';
    key.className = result;
    key.setAttribute('aria-disabled', String(result !== ''));
    key.setAttribute('aria-label', result ? `${letter}, a ${result}` : letter);
  }
}

/** @param {number} place */
function togglePlace(place) {
  if (!chosen.delete(place)) chosen.add(place);
  byId('confirm').setAttribute('aria-disabled', String(chosen.size === 0));
  return chosen.has(place);
}

/** @param {string} letter */
function showQuestion(letter) {
  chosen.clear();
  byId('answer-help').textContent = `Pick every place that has ${letter}, or say that none has.`;
  byId('confirm').setAttribute('aria-disabled', 'true');
  byId('deny').textContent = `No ${letter}`;
}

/** @param {Game} game */
function showFacts(game) {
  const isBots = game.mode === 'bot_guesses';
  const variant = element('small', {}, game.strategy ?? game.level ?? '');
  byId('game-title').replaceChildren(isBots ? 'The bot guesses ' : 'You guess ', variant);
  byId('lives-label').textContent = isBots ? "The bot's lives" : 'Tries left';
  byId('lives').replaceChildren(element('strong', {}, String(game.lives)), ` of ${game.max_lives}`);
  byId('tried-label').textContent = isBots ? 'It has missed' : 'Letters tried';
  byId('tried').textContent = [...(isBots ? game.missed : game.guessed)].join(' ') || 'none yet';
  byId('category-line').hidden = !game.category;
  byId('category').textContent = game.category ?? '';
  byId('clue-line').hidden = !game.clue;
  byId('clue').textContent = game.clue ?? '';
}

/**
 * @param {Game} game
 * @param {string} status
 */
function showStatus(game, status) {
  const usual = { playing: 'Pick a letter.', bot_won: 'I win!', player_won: 'You win!' }[
    game.state
  ];
  const pieces = (status || usual).split(/(How about .\?|I win!|You win!)/);
  byId('status').replaceChildren(
    ...pieces.map((text, index) => (index % 2 ? element('strong', {}, text) : text)),
  );
  // Someone who cannot see the page hears the position with each reply.
  byId('status').append(
    element('span', { class: 'unseen' }, ` Board: ${spell(game.board)}. Lives: ${game.lives}.`),
  );
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {string} [status] the default keeps what is there, unless the game has changed
 */
export function showGame(state, game, status) {
  const hasChanged = JSON.stringify(game) !== JSON.stringify(shownGame);
  shownGame = game;
  if (hasChanged) {
    showFacts(game);
    showBoard(game, togglePlace);
    showKeys(game);
    showQuestion(game.question ?? '');
  }
  if (hasChanged || status !== undefined) showStatus(game, status ?? state.summary);
  showPicture(game);

  const isOn = game.state === 'playing';
  const isBots = game.mode === 'bot_guesses';
  const isShown = {
    keys: isOn && !isBots,
    'answer-controls': isOn && isBots,
    'word-form': state.awaits_word,
    again: !isOn,
    rematch: state.buttons.some(({ command }) => command === '/rematch'),
    hint: isOn && !isBots,
    undo: isBots && game.guessed !== '',
    'give-up': isOn,
  };
  for (const [id, shown] of Object.entries(isShown)) byId(id).hidden = !shown;
}

/**
 * Keeps the keyboard's focus on something that can be seen.
 * @param {boolean} isNewView
 */
export function focusGame(isNewView) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (isNewView || !focused.offsetParent || focused.id === 'game-title')
    byId(shownGame.state === 'playing' ? 'game-title' : 'again').focus({
      preventScroll: !isNewView,
    });
}
