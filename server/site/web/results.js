// A challenge's table of results, which keeps itself fresh and can be saved.
import { postMessage } from './api.js';
import { byId, element, onClick } from './dom.js';
import { t, tn } from './text.js';

const REFRESH_MS = 5000;
/** A large class takes several messages to read, and so is read less often. */
const PLAYERS_PER_MESSAGE = 50;

let code = '';
let timer = 0;
/** @type {string[][]} with the headings first */
let table = [];

/** @param {string} wanted @returns {Promise<Results | undefined>} */
async function fetchAll(wanted) {
  const { results } = await postMessage(`/results ${wanted}`);
  while (results && !results.others) {
    const last = results.standings.at(-1)?.rank ?? 0;
    if (last >= results.players) break;
    const more = (await postMessage(`/results ${wanted} ${last + 1}`)).results;
    if (!more?.standings.length) break;
    results.standings.push(...more.standings);
    results.players = more.players;
  }
  return results;
}

/** @param {string} name @param {Result} result */
const cellsOf = (name, { solved, played, misses, words }) => [
  name,
  t('%s of %s', solved, played),
  `${misses}`,
  ...words.map((each) => (each === null ? '' : each < 0 ? t('lost') : `${each}`)),
];

/** @param {Result | undefined} own @param {Others} others */
const describeDay = (own, { players, solved, median_misses }) =>
  [
    own && t('Your rank: %s.', own.rank ?? ''),
    players && t('Of the others, %s of %s solved it.', solved, players),
    solved && t('Their usual number of misses was %s.', median_misses),
  ]
    .filter(Boolean)
    .join(' ');

/** @param {Results} results */
function showTable({ secrets, standings, bot, players, others }) {
  table = [
    [
      t('Name'),
      t('Solved'),
      t('Misses'),
      ...secrets.map(({ secret }, index) => secret ?? t('Word %s', index + 1)),
    ],
    ...standings.map((each) => cellsOf(each.name ?? (each.is_own ? t('You') : t('Someone')), each)),
    cellsOf(t('The bot'), bot),
  ];
  const [headings, ...rows] = table;
  byId('standings').replaceChildren(
    element(
      'thead',
      {},
      element('tr', {}, ...headings.map((text) => element('th', { scope: 'col' }, text))),
    ),
    element(
      'tbody',
      {},
      ...rows.map(([name, ...cells]) =>
        element(
          'tr',
          {},
          element('th', { scope: 'row' }, name),
          ...cells.map((text) => element('td', {}, text)),
        ),
      ),
    ),
  );
  byId('results-status').textContent = players
    ? tn(
        '%s so far. Under each word are its misses.',
        '%s so far. Under each word are its misses.',
        players,
      )
    : t('Nobody has finished a word yet. This table fills in as they do.');
  if (others && players) byId('results-status').textContent = describeDay(standings[0], others);
}

export async function refreshResults() {
  clearTimeout(timer);
  if (!code) return;
  const wanted = code;
  try {
    const results = document.hidden ? null : await fetchAll(wanted);
    if (wanted !== code) return;
    if (results) showTable(results);
    if (results === undefined)
      byId('results-status').textContent = t('This challenge has expired.');
  } catch (error) {
    byId('results-status').textContent = /** @type {Error} */ (error).message;
  }
  clearTimeout(timer);
  if (code)
    timer = setTimeout(
      refreshResults,
      REFRESH_MS * Math.ceil(table.length / PLAYERS_PER_MESSAGE || 1),
    );
}

/** @param {string} wanted a code, or "daily" */
export async function openResults(wanted) {
  closeResults(code);
  code = wanted;
  await refreshResults();
  byId('results').hidden = false;
  byId('results-title').focus();
}

/** @param {string | null | undefined} closed */
export function closeResults(closed) {
  if (closed !== code) return;
  clearTimeout(timer);
  [code, table] = ['', []];
  byId('results').hidden = true;
  byId('standings').replaceChildren();
}

/** A setter's table names the secrets, so it must not stand beside a game of them. @param {Game | null} game */
export function hideSpoilers(game) {
  if (game?.state === 'playing') closeResults(game.challenge?.code);
}

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. @param {string} text */
const csvCell = (text) => `"${text.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"`;

function save() {
  const lines = table.map((row) => `${row.map(csvCell).join(',')}\r\n`);
  // Without the byte-order mark, Excel would not read it as UTF-8.
  const href = URL.createObjectURL(new Blob(['\ufeff', ...lines], { type: 'text/csv' }));
  element('a', { href, download: `results-${code}.csv` }).click();
  URL.revokeObjectURL(href);
}

export function setUpResults() {
  onClick(byId('save-csv'), save);
  onClick(byId('close-results'), () => (closeResults(code), byId('stage').focus()));
}
