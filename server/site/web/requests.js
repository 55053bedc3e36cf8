// Makes requests one at a time, shows that it waits, and lets the player try a failed one again.
import { byId, onClick } from './dom.js';

/** @type {Promise<unknown>} */
let last = Promise.resolve();
let waiting = 0;
/** Goes up when the player does something else after a failure, which drops all that waited. */
let era = 0;
/** @type {(() => void) | null} */
let retry = null;

export const isWaiting = () => waiting > 0;
export const hasFailed = () => retry !== null;

/**
 * @template T
 * @param {() => Promise<T>} request
 * @param {number} ownEra
 * @returns {Promise<T | null>}
 */
async function persist(request, ownEra) {
  while (ownEra === era) {
    document.body.classList.add('waiting');
    try {
      return await request();
    } catch (error) {
      byId('failure-text').textContent = /** @type {Error} */ (error).message;
    } finally {
      document.body.classList.remove('waiting');
    }
    byId('failure').hidden = false;
    await new Promise((resolve) => (retry = () => resolve(null)));
    retry = null;
    if (byId('failure').contains(document.activeElement)) byId('stage').focus();
    byId('failure').hidden = true;
  }
  return null;
}

/**
 * Gives the request's result, or null if the player chose something else before it got through.
 * @template T
 * @param {() => Promise<T>} request
 */
export function enqueue(request) {
  if (retry) era++;
  retry?.();
  const ownEra = era;
  waiting++;
  const result = last.then(() => persist(request, ownEra)).finally(() => waiting--);
  last = result;
  return result;
}

onClick(byId('retry'), () => retry?.());
