// The board. When the bot asks for a letter, its blanks are buttons.
import { button, byId, element } from './dom.js';

const LETTERS_ON_A_PHONE = 9;

let lastBoard = '';

/** @param {string} cell */
const isPlace = (cell) => /[A-Z_]/.test(cell);

/** @param {string} board */
export const spell = (board) =>
  [...board].map((cell) => ({ _: 'blank', ' ': 'new word' })[cell] ?? cell).join(', ');

/**
 * @param {number} place
 * @param {string} letter
 * @param {(place: number) => boolean} toggle gives whether the place is now chosen
 */
function placeButton(place, letter, toggle) {
  const face = element('span', {});
  const made = button(
    { class: 'cell', 'aria-label': `Place ${place}`, 'aria-pressed': 'false' },
    () => {
      const isChosen = toggle(place);
      made.setAttribute('aria-pressed', String(isChosen));
      face.textContent = isChosen ? letter : '';
    },
    face,
  );
  return made;
}

/**
 * @param {Game} game
 * @param {(place: number) => boolean} toggle
 */
export function showBoard({ board, secret, question }, toggle) {
  const text = secret ?? board;
  let index = -1;
  let place = 0;

  /** @param {string} cell */
  function draw(cell) {
    index++;
    if (!isPlace(cell)) return element('span', { class: 'cell mark', 'aria-hidden': 'true' }, cell);
    place++;
    const made =
      question && cell === '_'
        ? placeButton(place, question, toggle)
        : element('span', { class: 'cell', 'aria-hidden': 'true' }, cell === '_' ? '' : cell);
    made.classList.toggle('missed', cell !== board[index]);
    made.classList.toggle('fresh', cell !== '_' && lastBoard[index] === '_');
    if (question) made.append(element('small', { 'aria-hidden': 'true' }, String(place)));
    return made;
  }

  const words = text.split(' ').map((word) => {
    const made = element('span', { class: 'word' }, ...[...word].map(draw));
    made.classList.toggle('long', word.length > LETTERS_ON_A_PHONE);
    index++;
    return made;
  });
  const view = byId('board');
  view.style.setProperty(
    '--longest',
    String(Math.max(...words.map((word) => word.childElementCount))),
  );
  view.style.setProperty('--length', String(text.length));
  view.classList.toggle('numbered', Boolean(question));
  view.replaceChildren(element('span', { class: 'unseen' }, spell(text)), ...words);
  lastBoard = board;
}
