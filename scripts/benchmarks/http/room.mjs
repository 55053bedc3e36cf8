// Times a burst of moves in one room, and the same burst in private chats.
import assert from 'node:assert/strict';
import { newPlayer, newRoom, post } from './callers.mjs';
import { countsOf, withConnections } from './servers.mjs';

/** @typedef {import('./wrk.mjs').Server} Server */
/** @typedef {{ room: number, private: number }} Bursts in seconds */

export const BURST = 500;
export const BURST_SYNC_MS = 10;

/**
 * A game has room for only 26 letters. A new player's choice of strategy is a move in whatever
 * order the burst arrives, and saves both their row and the conversation's.
 */
const MOVE = '/greedy';

/** @param {Server} server @param {import('./callers.mjs').Caller[]} callers */
async function timeBurst(server, callers) {
  const bodies = callers.map((caller, member) => caller.bodyOf(MOVE, member));
  const before = await countsOf(server);
  const start = performance.now();
  await Promise.all(callers.map((caller, index) => post(server, caller, bodies[index])));
  const seconds = (performance.now() - start) / 1000;
  assert.equal((await countsOf(server)).moves - before.moves, BURST, 'not every message moved');
  return seconds;
}

/** @param {Server} server with slow syncs @returns {Promise<Bursts>} */
export const measureBursts = (server) =>
  withConnections(server, BURST, async () => {
    const newPlayers = () => Array.from({ length: BURST }, newPlayer);
    // This opens the connections and warms the client, which would flatter whichever came second.
    await timeBurst(server, newPlayers());
    return {
      private: await timeBurst(server, newPlayers()),
      room: await timeBurst(server, Array(BURST).fill(newRoom())),
    };
  });
