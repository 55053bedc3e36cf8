// A challenge's table of results, which keeps itself fresh and can be saved.
import { postMessage } from './api.js';
import { askFirst, button, byId, element, onClick } from './dom.js';
import { locale, t, tn } from './text.js';

const REFRESH_MS = 5000;
/** A large class takes several messages to read, and so is read less often. */
const PLAYERS_PER_MESSAGE = 50;

/** @type {Bot} */
let bot;
let code = '';
let timer = 0;
/** @type {Results | undefined} */
let shown;
/** The challenge whose game is on, and whose secrets the table must not give away. */
let playedCode = '';
/** @type {Game['challenge']} that of the game on show */
let played;
/** The table as it was last drawn. Drawing the same again would take the keyboard's focus. */
let drawn = '';

/** The code of the challenge whose results are open, if it has one. */
export const codeOfResults = () => (code === 'daily' ? '' : code);

/** @param {string} wanted @returns {Promise<Results | undefined>} */
async function fetchAll(wanted) {
  // With no code they are those of the game on show, whichever day's word it is.
  const isOnShow = wanted === 'daily' && played?.is_daily;
  const { results } = await postMessage(isOnShow ? '/results' : `/results ${wanted}`);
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

/** @param {Result} result */
const nameOf = ({ name, is_own }) => name ?? (is_own ? t('You') : t('Someone'));

/**
 * The headings, a row for each player, and the bot's.
 * @param {Results} results
 * @param {(date: Date) => string} formatTime
 * @param {boolean} namesSecrets
 */
function tableOf({ secrets, standings, bot: bots }, formatTime, namesSecrets) {
  /** @param {string} name @param {Result} result */
  const rowOf = (name, { played, done = played, solved, misses, played_at, words }) => [
    name,
    done ? t('%s of %s', done, secrets.length) : t('begun'),
    `${solved}`,
    `${misses}`,
    played_at ? formatTime(new Date(played_at * 1000)) : '',
    ...words.map((each) => (each === null ? '' : each < 0 ? t('lost') : `${each}`)),
  ];
  const words = secrets.map(
    ({ secret }, index) => (namesSecrets && secret) || t('Word %s', index + 1),
  );
  return [
    [t('Name'), t('Done'), t('Solved'), t('Misses'), t('When'), ...words],
    ...standings.map((each) => rowOf(nameOf(each), each)),
    rowOf(t('The bot'), bots),
  ];
}

/** @param {Result} result */
async function removeRow(result) {
  const from = code;
  if (!(await askFirst(t('The result of %s will be gone.', nameOf(result)), t('Remove')))) return;
  await bot.ask(`/remove ${from} row ${result.id}`);
  await refreshResults();
  byId('results-title').focus();
}

/** @param {Result | undefined} result */
const removerOf = (result) =>
  result
    ? button(
        { class: 'quiet', 'aria-label': t('Remove the result of %s', nameOf(result)) },
        () => removeRow(result),
        t('Remove'),
      )
    : '';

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
function showTable(results) {
  const { standings, players, others, title, is_closed, may_manage } = (shown = results);
  const [headings, ...rows] = tableOf(
    results,
    (date) => date.toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' }),
    code !== playedCode,
  );
  // A title is often the first words.
  const name = (code !== playedCode && title) || '';
  byId('results-name').textContent = is_closed ? t('%s, closed', name || code) : name;
  const table = JSON.stringify([headings, rows, standings, may_manage]);
  if (table !== drawn)
    byId('standings').replaceChildren(
      element(
        'thead',
        {},
        element('tr', {}, ...headings.map((text) => element('th', { scope: 'col' }, text))),
      ),
      element(
        'tbody',
        {},
        ...rows.map(([name, ...cells], index) =>
          element(
            'tr',
            {},
            element('th', { scope: 'row' }, name),
            ...cells.map((text) => element('td', {}, text)),
            may_manage ? element('td', {}, removerOf(standings[index])) : '',
          ),
        ),
      ),
    );
  drawn = table;
  byId('results-status').textContent = players
    ? tn(
        '%s so far. Under each word are its misses.',
        '%s so far. Under each word are its misses.',
        players,
      )
    : t('Nobody has begun yet. This table fills in as they play.');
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
      REFRESH_MS * Math.ceil((shown?.standings.length ?? 0) / PLAYERS_PER_MESSAGE || 1),
    );
}

/** @param {string} wanted a code, or "daily" */
export async function openResults(wanted) {
  closeResults(code);
  code = wanted;
  await refreshResults();
  byId('results').hidden = false;
  byId('results-title').focus({ preventScroll: true });
  byId('results').scrollIntoView({ block: 'nearest' });
}

/** @param {string | null | undefined} closed */
export function closeResults(closed) {
  if (closed !== code) return;
  clearTimeout(timer);
  [code, shown, drawn] = ['', undefined, ''];
  byId('results-name').textContent = '';
  byId('results').hidden = true;
  byId('standings').replaceChildren();
}

/** A setter's table names the secrets, but not beside a game of them. @param {Game | null} game */
export function hideSpoilers(game) {
  if (played?.is_past && !game?.challenge?.is_past) closeResults('daily');
  played = game?.challenge;
  playedCode = (game?.state === 'playing' && game.challenge?.code) || '';
  if (shown) showTable(shown);
}

/**
 * A spreadsheet may take text that starts with no letter for a formula or a date.
 * @param {string} text
 */
const asText = (text) => text.replace(/^\P{L}/u, "'$&");

/** The local time, in the one form that spreadsheets read in every language. @param {Date} date */
const sortableTime = (date) =>
  new Date(+date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');

function save() {
  if (!shown) return;
  // Where the comma is the decimal mark, spreadsheets part their columns with semicolons.
  const separator = (0.5).toLocaleString(locale()).includes(',') ? ';' : ',';
  const lines = tableOf(shown, sortableTime, true).map((cells, row) =>
    cells
      .map((text, column) => (row === 0 || column === 0 ? asText(text) : text))
      .map((text) => `"${text.replaceAll('"', '""')}"`)
      .join(separator),
  );
  // Without the byte-order mark, Excel would not read it as UTF-8.
  const csv = new Blob([`\ufeff${lines.join('\r\n')}\r\n`], { type: 'text/csv' });
  const href = URL.createObjectURL(csv);
  element('a', { href, download: `results-${code}.csv` }).click();
  URL.revokeObjectURL(href);
}

/** @param {Bot} given */
export function setUpResults(given) {
  bot = given;
  onClick(byId('save-csv'), save);
  onClick(byId('close-results'), () => {
    closeResults(code);
    byId('stage').focus();
  });
}
