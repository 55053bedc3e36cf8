// Stored rows that cannot be trusted.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, writeSync } from 'node:fs';
import { test } from 'node:test';
import { sql, tinyDictionary } from '../stress/support.mjs';
import { eventually, withServer } from './support/hangbot.mjs';
import { checkRejectionIsAlone } from './support/rejection.mjs';

const small = { args: tinyDictionary };

const damages = [
  ['play', "start = '___'"],
  ['play', "moves = replace(printf('%.48c', '.'), '.', 'w-zzzzz' || char(10))"],
  ['play', "moves = replace(printf('%.60c', '.'), '.', 'lz' || char(10))"],
  ['play', 'lives = 1000'],
  ['play', "level = 'fiendish'"],
  ['hangman 5', "strategy = 'oracle'"],
  ['hangman 5', "question = ''"],
  ['hangman 5', "moves = 'ae' || char(10)"],
  ['hangman 5', "mode = 'duel'"],
];

test(
  'a game that cannot be played is logged, told of, and kept until another starts',
  withServer(small, async (server) => {
    for (const [player, [start]] of damages.entries()) await server.say(player, start);
    await server.stop();
    for (const [player, [, change]] of damages.entries())
      sql(server.db, `UPDATE conversations SET ${change} WHERE key = 'webhook:::${player}'`);
    const stored = () => sql(server.db, 'SELECT * FROM conversations');
    const before = stored();
    await server.start();
    for (const player of damages.keys())
      for (const text of ['e', '2', '_____', 'give up', 'greedy', 'guess my word'])
        assert.match(
          (await server.say(player, text)).reply,
          /can't read the game/,
          `${player}: ${text}`,
        );
    assert.equal(stored(), before);
    for (const player of damages.keys()) {
      await server.say(player, 'hangman 5');
      assert.match((await server.say(player, 'no')).reply, /^No .*12 lives left/);
    }
    await server.stop();
    assert.match(
      server.log,
      /warning a stored game cannot be played: this version does not have its strategy/,
    );
  }),
);

test(
  "a player's choice of a strategy that this version lacks is kept",
  withServer(small, async (server) => {
    await server.say('ann', 'greedy');
    await server.stop();
    sql(server.db, "UPDATE players SET strategy = 'oracle'");
    await server.start();
    assert.equal((await server.say('ann', 'hangman 5')).game.strategy, 'classic');
    await server.say('ann', 'give up');
    assert.equal(sql(server.db, 'SELECT strategy, setting_played FROM players'), 'oracle|1');
  }),
);

/** Zeroes the leaves at these shares of the way through a table, and gives the rows that they held. */
function zeroPages(db, table, shares) {
  const leaves = sql(
    db,
    `SELECT pageno, ncell FROM dbstat WHERE name = '${table}' AND pagetype = 'leaf' ORDER BY path`,
  ).split('\n');
  const file = openSync(db, 'r+');
  let rows = 0;
  for (const share of shares) {
    const [page, cells] = leaves[Math.floor(leaves.length * share)].split('|').map(Number);
    writeSync(file, Buffer.alloc(4096), 0, 4096, (page - 1) * 4096);
    rows += cells;
  }
  closeSync(file);
  return rows;
}

async function storePlayers(server, count, age) {
  await server.say('0', 'hangman 5');
  await server.stop();
  sql(
    server.db,
    `CREATE TEMP TABLE copies AS SELECT c.*, value FROM conversations c, generate_series(1, ${count - 1});
    UPDATE copies SET key = 'webhook:::' || value; ALTER TABLE copies DROP COLUMN value;
    INSERT INTO conversations SELECT * FROM copies ORDER BY key; UPDATE conversations SET updated = updated - ${age}`,
  );
}

const everyone = (server, count, msg) =>
  Promise.all(
    Array.from({ length: count }, (_, userkey) => server.postForm('/webhook', { userkey, msg })),
  );

test(
  'a zeroed page fails only the messages for its own rows',
  withServer(small, async (server) => {
    await storePlayers(server, 400, 0);
    const lost = zeroPages(server.db, 'conversations', [0.5]);
    await server.start();
    const failed = (await everyone(server, 400, 'board')).filter(({ status }) => status !== 200);
    // The keys on either side of a leaf are kept in the page above it.
    assert.ok(failed.length >= lost && failed.length <= lost + 2, `${failed.length} of ${lost}`);
    assert.equal((await server.get('/readyz')).status, 200);
    await server.stop();
    assert.match(server.log, /error part of the database is damaged/);
  }),
);

test(
  'expiry goes on beyond zeroed pages',
  withServer(small, async (server) => {
    await storePlayers(server, 3000, 366 * 86400);
    zeroPages(server.db, 'conversations', [0.1, 0.6]);
    await server.start();
    // A row beside a zeroed page cannot be deleted either, so a few are left.
    const keys = Array.from({ length: 100 }, (_, index) => `'webhook:::${index * 30}'`);
    const input = keys
      .map((key) => `SELECT count(*) FROM conversations WHERE key = ${key};\n`)
      .join('');
    const countGone = () =>
      spawnSync('sqlite3', [server.db], { input, encoding: 'utf8' })
        .stdout.split('\n')
        .filter((line) => line === '0').length;
    await eventually(() => countGone() >= 85);
  }),
);

test(
  'a row that the database rejects fails only its own message',
  withServer(small, async (server) => {
    await server.stop();
    sql(
      server.db,
      `CREATE TRIGGER refusal BEFORE INSERT ON conversations WHEN new.key LIKE '%rejected'
      BEGIN SELECT raise(ABORT, 'not this one'); END`,
    );
    await server.start();
    await checkRejectionIsAlone(server, /not this one/);
  }),
);

test(
  'a spelling that is too long to keep is cut between characters',
  withServer(small, async (server) => {
    for (const word of ['otter', 'otters', 'ottered', 'ottering'])
      await server.say('ann', `challenge ${word} ${'🦦'.repeat(60)}`);
    assert.equal(sql(server.db, 'SELECT entries FROM challenges').match(/🦦$/gmu).length, 4);
  }),
);
