// The letters, on the screen and on the keyboard.
import { button, byId } from './dom.js';

/** @type {Map<string, HTMLElement>} */
const keys = new Map();
let isSpelling = false;

/** Whether the last thing that the player did was to type a letter or a space, or to click. */
export const mayTypeOn = () => isSpelling;

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isField = target.closest(
    'input:not([type=checkbox], [type=radio]), textarea, select, dialog',
  );
  if (isField || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = keys.get(event.key.normalize('NFD').replace(/\p{M}/gu, '').toUpperCase());
  if (event.key === 'Tab') isSpelling = false;
  // A space between a phrase's words, or an Enter after them, must not press the focused button.
  const isGuessing = byId('game').dataset.mode === 'player_guesses' && !byId('game').hidden;
  if ([' ', 'Enter'].includes(event.key) && isGuessing && (isSpelling || event.repeat))
    event.preventDefault();
  if (!key?.offsetParent || event.repeat) return;
  isSpelling = true;
  key.click();
}

/** @param {Bot} bot */
export function setUpKeys(bot) {
  for (const letter of 'ABCDEFGHIJKLMNOPQRSTUVWXYZ')
    keys.set(
      letter,
      button({}, () => bot.move(`/${letter}`, letter), letter),
    );
  byId('keys').append(...keys.values());
  addEventListener('keydown', pressKey);
  addEventListener('keyup', (event) => event.key === ' ' && pressKey(event));
  addEventListener(
    'pointerdown',
    (event) => (isSpelling = byId('stage').contains(/** @type {Node} */ (event.target))),
  );
}

/** @param {Game} game */
export function showKeys({ guessed, missed }) {
  for (const [letter, key] of keys) {
    const result = missed.includes(letter) ? 'miss' : guessed.includes(letter) ? 'hit' : '';
    key.className = result;
    key.setAttribute('aria-disabled', String(result !== ''));
    key.setAttribute('aria-label', result ? `${letter}, a ${result}` : letter);
  }
}
