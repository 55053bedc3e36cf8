// The letters, on the screen and on the keyboard.
import { button, byId } from './dom.js';
import { t } from './text.js';

/** @type {Map<string, HTMLElement>} by capital and by small letter */
const keys = new Map();
let isSpelling = false;
/** Whether the focus is where the player put it with the keyboard. */
let hasTabbed = false;

/** Whether the last thing that the player did was to type a letter or a space, or to click. */
export const mayTypeOn = () => isSpelling;

/**
 * A letter of the alphabet is itself, and any other loses its accent: ñ is Ñ in Spanish, but N in
 * French.
 * @param {string} typed
 */
function keyFor(typed) {
  const plain = typed.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');
  return keys.get(typed) ?? keys.get(plain) ?? keys.get(plain.toUpperCase());
}

/**
 * Whether a key is for the game, and not for a field or the browser.
 * @param {KeyboardEvent} event
 */
export function isForGame(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isField = target.closest('input:not([type=checkbox]), textarea, select, dialog');
  // Windows reports AltGr, which types Polish letters, as Ctrl and Alt.
  const isShortcut = (event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph');
  return !isField && !isShortcut && !event.metaKey;
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.key === 'Tab') [isSpelling, hasTabbed] = [false, true];
  if (!isForGame(event)) return;
  const key = keyFor(event.key);
  // A space between a phrase's words, or a key that is held, must not press the focused button.
  const isGuessing = byId('game').dataset.mode === 'player_guesses' && !byId('game').hidden;
  const isStray = event.repeat || (isSpelling && event.key === ' ');
  if ([' ', 'Enter'].includes(event.key) && isGuessing && isStray) event.preventDefault();
  if (!key?.offsetParent || event.repeat) return;
  isSpelling = true;
  // An Enter after the letters is not meant for a button that was clicked before them.
  if (!hasTabbed) byId('game-title').focus({ preventScroll: true });
  key.click();
}

export function setUpKeys() {
  addEventListener('keydown', pressKey);
  addEventListener('keyup', (event) => event.key === ' ' && pressKey(event));
  addEventListener('pointerdown', (event) => {
    isSpelling = byId('stage').contains(/** @type {Node} */ (event.target));
    hasTabbed = false;
  });
}

/** @param {Bot} bot @param {Alphabet} alphabet */
function drawKeys(bot, { capitals, small }) {
  keys.clear();
  [...capitals].forEach((letter, index) => {
    const key = button({}, () => bot.move(`/${letter}`, letter), letter);
    keys.set(letter, key).set(small[index], key);
  });
  byId('keys').replaceChildren(...new Set(keys.values()));
  byId('keys').style.setProperty('--half', `${Math.ceil(capitals.length / 2)}`);
}

/** @param {Bot} bot @param {Alphabet} alphabet @param {Game} game */
export function showKeys(bot, alphabet, { guessed, missed, state }) {
  if (byId('keys').textContent !== alphabet.capitals) drawKeys(bot, alphabet);
  for (const key of byId('keys').children) {
    const letter = key.textContent ?? '';
    const result = missed.includes(letter) ? 'miss' : guessed.includes(letter) ? 'hit' : '';
    const labels = { miss: t('%s, a miss', letter), hit: t('%s, a hit', letter), '': letter };
    key.className = result;
    key.setAttribute('aria-disabled', String(result !== '' || state !== 'playing'));
    key.setAttribute('aria-label', labels[result]);
  }
}
