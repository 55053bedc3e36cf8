// The strategies side by side, from figures that the server finds by playing.
import { fetchFigures } from './api.js';
import { bar, byId, element } from './dom.js';
import { formatShare, pageLanguage, t, tn, translate } from './text.js';

/** Longer words share the last row. */
const LONGEST_ROW = 9;
const WAIT_MS = 1000;
const WAIT_AFTER_FAILURE_MS = 10000;

let timer = 0;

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
      translate(result.strategy),
      element('strong', {}, formatShare(shareWon([result]), 2)),
      element('span', {}, tn('%s lost', '%s lost', result.lost)),
    ),
  );
  table.tHead?.replaceChildren(
    element('tr', {}, element('th', { scope: 'col' }, t('Letters')), ...headings),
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
  const language = pageLanguage();
  /** @param {number} wait */
  const tryAgain = (wait) => (timer = setTimeout(loadFigures, wait, onProgress, true));
  clearTimeout(timer);
  if (!hadWaited) {
    method.replaceChildren();
    byId('figures').hidden = true;
  }
  try {
    const { ready, pending, words, lives, results } = await fetchFigures(language);
    if (language !== pageLanguage()) return;
    method.textContent = pending.length
      ? t(
          'The bot is still playing all %s words of its dictionary with each strategy, and %s lives.',
          words,
          lives,
        )
      : t(
          'The bot has played all %s words of its dictionary with each strategy, and %s lives.',
          words,
          lives,
        );
    if (ready) showTable(results);
    if (pending.length) tryAgain(WAIT_MS);
    if (hadWaited) onProgress();
  } catch (error) {
    if (language !== pageLanguage()) return;
    method.textContent = `${t('The figures did not load.')} ${/** @type {Error} */ (error).message}`;
    tryAgain(WAIT_AFTER_FAILURE_MS);
  }
}
