// The board. Some of its places may be buttons.
import { button, byId, element } from './dom.js';
import { t } from './text.js';

/** The most places in a row, on a narrow screen and a wide one. Those to be tapped are larger. */
const COLUMNS = { shown: { narrow: 10, wide: 18 }, tapped: { narrow: 8, wide: 16 } };

let lastBoard = '';

/** @param {string} cell */
export const isPlace = (cell) => /[\p{L}_]/u.test(cell);

/** @param {string} board */
export const spell = (board) =>
  [...board].map((cell) => ({ _: t('blank'), ' ': t('new word') })[cell] ?? cell).join(', ');

/**
 * A long word is broken into even rows, so that no place is left alone.
 * @param {HTMLElement[]} cells
 * @param {Record<string, number>} columns
 */
function wordOf(cells, columns) {
  const word = element('span', { class: 'word' }, ...cells);
  const places = cells.filter((cell) => !cell.classList.contains('mark')).length;
  for (const [name, most] of Object.entries(columns)) {
    word.style.setProperty(`--${name}`, `${Math.ceil(places / Math.ceil(places / most || 1))}`);
    word.classList.toggle(`broken-if-${name}`, places > most);
  }
  return word;
}

/**
 * @param {string} text what to show
 * @param {object} options
 * @param {string} [options.known] the board as it was guessed, if `text` gives more away
 * @param {(index: number) => boolean} [options.canTap] by the cell's index in the text
 * @param {(index: number) => boolean} [options.isPressed]
 * @param {(index: number) => void} [options.tap] if there is none, the places have no numbers
 */
export function showBoard(text, { known = text, canTap, isPressed, tap }) {
  const columns = tap ? COLUMNS.tapped : COLUMNS.shown;
  let index = -1;
  let place = 0;

  /** @param {string} cell */
  function draw(cell) {
    const at = ++index;
    if (!isPlace(cell)) return element('span', { class: 'cell mark', 'aria-hidden': 'true' }, cell);
    const face = cell === '_' ? '' : cell;
    const label = {
      id: `cell-${at}`,
      'aria-label': t('Place %s', ++place),
      'aria-pressed': `${isPressed?.(at)}`,
    };
    const made =
      tap && canTap?.(at)
        ? button({ class: 'cell', 'data-face': face, ...label }, () => tap(at))
        : element('span', { class: 'cell', 'aria-hidden': 'true' }, face);
    made.classList.toggle('missed', !tap && cell !== known[at]);
    made.classList.toggle('fresh', known[at] !== '_' && lastBoard[at] === '_');
    if (tap) made.append(element('small', { 'aria-hidden': 'true' }, `${place}`));
    return made;
  }

  const words = text.split(' ').map((word) => {
    const made = wordOf([...word].map(draw), columns);
    index++;
    return made;
  });
  const view = byId('board');
  const focusedId = view.contains(document.activeElement) && document.activeElement?.id;
  view.style.setProperty('--length', `${text.length}`);
  for (const name of Object.keys(columns)) {
    const most = Math.max(...words.map((word) => Number(word.style.getPropertyValue(`--${name}`))));
    view.style.setProperty(`--most-if-${name}`, `${most}`);
  }
  view.classList.toggle('numbered', Boolean(tap));
  view.replaceChildren(element('span', { class: 'unseen' }, spell(text)), ...words);
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
  lastBoard = known;
}
