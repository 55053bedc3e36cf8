// The load of plain moves: honest players answer with the board, for words in the dictionary.
import assert from 'node:assert/strict';
import { newFile } from '../../../tests/e2e/support/hangbot.mjs';
import { showing } from '../../../tests/e2e/support/player.mjs';
import { sql } from '../../../tests/stress/support.mjs';
import { startAndSettle } from './servers.mjs';
import { runWrk } from './wrk.mjs';

/** @typedef {import('./wrk.mjs').Load & { games: string, players?: number, ids?: boolean, isSlow?: boolean }} PlainLoad */

export const FEW_PLAYERS = 5000;
export const MANY_PLAYERS = 1000000;
const WORD_STEP = 20;

/**
 * Writes every message of the games for words from across the dictionary, for games.lua.
 * @param {{ word: string, guesses: string }[]} played
 */
export function writeGames(played) {
  const lines = played
    .filter((_, index) => index % WORD_STEP === 0)
    .map(({ word, guesses }) =>
      [
        `hangman:+${showing(word, '')}`,
        ...[...guesses].map((_, turn) => showing(word, guesses.slice(0, turn + 1)).toUpperCase()),
      ].join('\t'),
    );
  return newFile('games.tsv', lines.join('\n'));
}

/** @param {PlainLoad} load */
export async function measurePlain({ games, players = FEW_PLAYERS, ids = false, isSlow, ...load }) {
  const args = [games, `${players}`, ids ? 'ids' : 'none'];
  // A slow load only starts games, and the same start sent again in the next round is no move.
  if (isSlow) args.push(`${Date.now()}-`);
  const sample = await runWrk(load, { script: 'games.lua', args });
  // The server's own count shows that the requests were moves, and not mistakes.
  assert.ok(sample.moves >= 0.99 * sample.requests, 'too few requests were moves');
  return sample;
}

/** Copies the rows of players who have really played, under new keys. @param {PlainLoad} load */
export async function storeManyPlayers(load) {
  const { server } = load;
  const stored = () => Number(sql(server.db, 'SELECT count(*) FROM conversations'));
  // wrk keeps back the first request that its script makes.
  await server.say('0', 'hangman 5');
  for (let more = 0; stored() < FEW_PLAYERS; more++)
    await measurePlain({ ...load, seconds: load.seconds + more });
  await server.stop();
  for (const table of ['conversations', 'players'])
    sql(
      server.db,
      `CREATE TEMP TABLE copies AS SELECT t.*, value AS copy FROM ${table} t, generate_series(1, ${MANY_PLAYERS / FEW_PLAYERS - 1});
      UPDATE copies SET key = 'webhook:::' || (substr(key, 11) + copy * ${FEW_PLAYERS});
      ALTER TABLE copies DROP COLUMN copy;
      INSERT INTO ${table} SELECT * FROM copies ORDER BY key;`,
    );
  assert.equal(stored(), MANY_PLAYERS);
  await startAndSettle(server);
}
