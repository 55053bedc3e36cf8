// The calls to the server. A failure is an Error whose message can be shown.
import { isEnglish, t } from './text.js';

const PATIENCE_MS = 15000;
const STATUS = { forbidden: 403, tooLarge: 413, tooFast: 429, unavailable: 503 };

/** The server names a cause in English only. @param {number} status @param {string} english */
function translateCause(status, english) {
  switch (status) {
    case STATUS.forbidden:
      return t('The bot is set up for another address. Its owner must set HANGBOT_PUBLIC_URL.');
    case STATUS.tooLarge:
      return t('That is too long.');
    case STATUS.tooFast:
      return t('Too many requests at once. Try again in a moment.');
    case STATUS.unavailable:
      if (english.includes('database')) return t('Try again shortly: the database is unavailable.');
      if (english.includes('stopping')) return t('Try again shortly: the server is stopping.');
      return t('Try again shortly: the server is overloaded.');
    default:
      return t("The bot can't read what this page sent (error %s). Reload the page.", status);
  }
}

/**
 * Why a request was refused, unless it was not the bot that answered.
 * @param {Response} response
 */
async function causeOf(response) {
  const { status, headers } = response;
  // A proxy turns a large body away itself.
  if (!headers.get('Content-Type')?.startsWith('text/plain'))
    return status === STATUS.tooLarge ? translateCause(status, '') : undefined;
  const english = (await response.text()).trim();
  return isEnglish() ? english : translateCause(status, english);
}

/**
 * Whatever is not the bot's own answer, such as a network's sign-in page, counts as no answer.
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function call(path, options) {
  let refusal;
  try {
    const response = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) return await response.json();
    refusal = await causeOf(response);
  } catch {
    // It counts as no answer too.
  }
  throw new Error(refusal ?? t("The bot can't be reached. Check your connection."));
}

/** The header that makes the daily word turn at the visitor's midnight. */
function timezone() {
  const west = new Date().getTimezoneOffset();
  const clock = new Date(Math.abs(west) * 60_000).toISOString().slice(11, 16);
  return { 'X-Timezone': (west > 0 ? '-' : '+') + clock };
}

/** @returns {Promise<State>} */
export const fetchState = () => call('api/game', { headers: timezone() });

/** @param {string} language @returns {Promise<Figures>} */
export const fetchFigures = (language) => call(`api/winrate?language=${language}`);

/** @param {string} language @returns {Promise<Catalogue>} */
export const fetchCatalogue = (language) => call(`api/text?language=${language}`);

/**
 * The turn makes the message safe to send again: it can move the game only once.
 * @param {string} text
 * @param {number} [turn]
 * @param {boolean} [isLengths] whether the text is to be read only as the lengths of a new word
 * @returns {Promise<State>}
 */
export const postMessage = (text, turn, isLengths) =>
  call('api/message', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...timezone() },
    body: JSON.stringify({ text, turn, is_lengths: isLengths }),
  });

/** Has the server give this browser a fresh cookie. @returns {Promise<object>} */
export const leave = () =>
  call('api/leave', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: '{}',
  });

/**
 * @param {string | Blob} body
 * @param {{ column: string, language: string, encoding: string }} options
 * @returns {Promise<List>}
 */
export const readList = (body, options) =>
  call(`api/list?${new URLSearchParams(options)}`, { method: 'POST', body });
