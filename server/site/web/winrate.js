// The strategies side by side, from figures that the server finds by playing.
import { fetchFigures } from './api.js';
import { bar, byId, element, formatCount, formatShare } from './dom.js';

/** Longer words share the last row. */
const LONGEST_ROW = 9;
const WAIT_MS = 1000;
const WAIT_AFTER_FAILURE_MS = 10000;

/** @param {Tally[]} tallies */
function shareWon(tallies) {
  const won = tallies.reduce((sum, tally) => sum + tally.won, 0);
  return won / (won + tallies.reduce((sum, tally) => sum + tally.lost, 0));
}

/** @param {number} letters */
const rowOf = (letters) => Math.min(letters, LONGEST_ROW);

/** @param {Figures['results']} results */
function showTable(results) {
  const table = /** @type {HTMLTableElement} */ (byId('figures'));
  const headings = results.map((result) =>
    element(
      'th',
      { scope: 'col' },
      result.strategy,
      element('strong', {}, formatShare(shareWon([result]), 2)),
      element('span', {}, `${formatCount(result.lost)} lost`),
    ),
  );
  table.tHead?.replaceChildren(
    element('tr', {}, element('th', { scope: 'col' }, 'Letters'), ...headings),
  );

  const rows = new Set(results[0].by_length.map(({ letters }) => rowOf(letters)));
  table.tBodies[0].replaceChildren(
    ...[...rows].map((row) => {
      const cells = results.map(({ by_length }) => {
        const share = shareWon(by_length.filter(({ letters }) => rowOf(letters) === row));
        return element('td', {}, formatShare(share, 2), bar(share));
      });
      return element(
        'tr',
        {},
        element('th', { scope: 'row' }, row === LONGEST_ROW ? `${row}+` : `${row}`),
        ...cells,
      );
    }),
  );
  table.hidden = false;
}

/** @param {() => void} onProgress is called when there may be new figures for the odds in a game */
export async function loadFigures(onProgress, hadWaited = false) {
  const method = byId('winrate-method');
  try {
    const { ready, pending, words, lives, results } = await fetchFigures();
    const verb = pending.length ? 'is still playing' : 'has played';
    method.textContent = `The bot ${verb} all ${formatCount(words)} words of its dictionary with each strategy, and ${lives} lives.`;
    if (ready) showTable(results);
    if (pending.length) setTimeout(loadFigures, WAIT_MS, onProgress, true);
    if (hadWaited) onProgress();
  } catch (error) {
    method.textContent = `The figures did not load. ${/** @type {Error} */ (error).message}`;
    setTimeout(loadFigures, WAIT_AFTER_FAILURE_MS, onProgress, true);
  }
}
