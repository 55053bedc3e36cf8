// The calls to the server. A failure is an Error whose message can be shown.

const PATIENCE_MS = 15000;
const UNREACHABLE = "The bot can't be reached. Check your connection.";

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
    if (response.headers.get('Content-Type')?.startsWith('text/plain'))
      refusal = await response.text();
  } catch {
    throw new Error(UNREACHABLE);
  }
  throw new Error(refusal ?? UNREACHABLE);
}

/** @returns {Promise<State>} */
export const fetchState = () => call('api/game');

/** @returns {Promise<Figures>} */
export const fetchFigures = () => call('api/winrate');

/**
 * The turn makes the message safe to send again: it can move the game only once.
 * @param {string} text
 * @param {number} [turn]
 * @returns {Promise<State>}
 */
export const postMessage = (text, turn) =>
  call('api/message', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ text, turn }),
  });

/**
 * @param {string | Blob} body
 * @param {{ format: string, column: string }} options
 * @returns {Promise<List>}
 */
export const readList = (body, options) =>
  call(`api/list?${new URLSearchParams(options)}`, { method: 'POST', body });
