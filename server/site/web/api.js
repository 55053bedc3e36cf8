// The calls to the server. A failure is an Error whose message can be shown.

const PATIENCE_MS = 15000;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function call(path, options) {
  let response, text;
  try {
    response = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    text = await response.text();
  } catch {
    throw new Error("The bot can't be reached. Check your connection.");
  }
  if (response.ok) return JSON.parse(text);
  const isFromBot = response.headers.get('Content-Type')?.startsWith('text/plain');
  throw new Error(isFromBot ? text : `The server answered with status ${response.status}.`);
}

/** @returns {Promise<State>} */
export const fetchState = () => call('api/game');

/** @returns {Promise<Figures>} */
export const fetchFigures = () => call('api/winrate');

/**
 * The turn makes the message safe to send again: it can move the game only once.
 * @param {string} text
 * @param {number} turn
 * @returns {Promise<State>}
 */
export const postMessage = (text, turn) =>
  call('api/message', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ text, turn }),
  });
