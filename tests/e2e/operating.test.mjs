import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { countingPlayers, sql, tinyDictionary } from '../stress/support.mjs';
import { callerOf, env } from './support/gateways.mjs';
import {
  eventually,
  newFolder,
  program,
  run,
  Server,
  succeed,
  withServer,
} from './support/hangbot.mjs';

const small = { args: tinyDictionary };

test(
  'a player over the rate limit is slowed, and nobody else is',
  withServer({ args: [...tinyDictionary, '--rate-limit', '3'] }, async (server) => {
    for (const text of ['5', 'no', 'no']) await server.say('ann', text);
    const refused = await server.postForm('/webhook', { userkey: 'ann', msg: 'no' });
    assert.deepEqual([refused.status, refused.headers['retry-after']], [429, '2']);
    assert.ok((await server.say('bob', '5')).game);
    assert.match((await server.get('/metrics')).text, /^hangbot_moves_total 4$/m);
  }),
);

test(
  'the metrics count committed messages by outcome, and games by mode and result',
  withServer({ args: [...tinyDictionary, '--rate-limit', '11'] }, async (server) => {
    const counts = async (name) => {
      const series = new RegExp(`^hangbot_${name}_total{(.*)} (\\d+)$`, 'gm');
      const found = [...(await server.get('/metrics')).text.matchAll(series)];
      return Object.fromEntries(found.map(([, labels, n]) => [labels.replace(/\w+=|"/g, ''), +n]));
    };
    const { code } = await server.say('bob', 'challenge otter');
    const texts = ['hangman 5', 'qwxz zzkv', 'stop', 'sure', 'board', 'play', 'give up'];
    for (const text of [...texts, `play ${code}`, 'guess otter', 'stats', 'rules'])
      await server.say('ann', text);
    assert.equal((await server.postForm('/webhook', { userkey: 'ann', msg: 'play' })).status, 429);
    assert.deepEqual(await counts('message_outcomes'), {
      moved: 6,
      asked_back: 1,
      not_understood: 1,
      other: 4,
    });
    assert.deepEqual(await counts('games'), {
      'bot_guesses,bot_won': 1,
      'bot_guesses,player_won': 0,
      'player_guesses,bot_won': 1,
      'player_guesses,player_won': 1,
    });
  }),
);

test(
  'vendors get 200 for a player over the rate limit, and no SMS is sent',
  withServer({ env, args: [...tinyDictionary, '--rate-limit', '1'] }, async (server) => {
    for (const [name, reply] of [
      ['telegram', /^Too many messages/],
      ['twilio', /^$/],
    ]) {
      await callerOf(server, name).say('5');
      assert.match((await callerOf(server, name).say('no')).text, reply);
    }
  }),
);

test(
  '/metrics needs the token, and the log holds no secret',
  withServer({ env, args: [...tinyDictionary, '--log-level', 'debug'] }, async (server) => {
    assert.equal((await server.get('/metrics')).status, 401);
    await callerOf(server, 'kannel').say('hangman: xylophone');
    const { text } = await server.get('/metrics', { Authorization: 'Bearer test-token' });
    assert.match(text, /^hangbot_requests_total\{route="\/kannel",status="200"\} 1$/m);
    await server.stop();
    assert.match(server.log, / debug /);
    assert.doesNotMatch(server.log, /test-token|xylophone|15550001111/);
  }),
);

test(
  'a backup of a busy database restores every move answered before it',
  withServer(small, async (server) => {
    const [idle, ...busy] = countingPlayers(9);
    for (let move = 0; move < 4; move++) await idle.step(server);
    const playing = Promise.all(
      busy.map(async (player) => {
        while (await player.step(server));
      }),
    );
    const db = join(newFolder(), 'copy.db');
    await succeed(['backup', '--db', server.db, db]);
    assert.deepEqual(readdirSync(dirname(db)), ['copy.db']);
    for (const [args, cause] of [
      [['--db', server.db, db], /exists already/],
      [['--db', 'missing.db', 'x'], /No such file/],
    ])
      assert.match((await run(['backup', ...args])).stderr, cause);
    await server.stop();
    await playing;
    await withServer({ ...small, db }, async (restored) => assert.ok(await idle.step(restored)))();
  }),
);

test(
  'old games, deliveries and challenges expire, and players stay',
  withServer(small, async (server) => {
    for (const player of ['old', 'new'])
      for (const text of ['challenge otter', 'play'])
        await server.say(player, text, { message_id: text });
    await server.stop();
    sql(
      server.db,
      `UPDATE conversations SET updated = updated - 366 * 86400 WHERE key LIKE '%old';
    UPDATE deliveries SET received = received - 3 * 86400 WHERE player LIKE '%old';
    UPDATE challenges SET expires = expires - 366 * 86400 WHERE owner LIKE '%old';
    INSERT INTO deliveries SELECT 'a' || value, '1', 0, '' FROM generate_series(1, 1200)`,
    );
    await server.start();
    const counts = ['conversations', 'deliveries', 'challenges', 'players']
      .map((table) => `SELECT count(*) FROM ${table}`)
      .join(';');
    await eventually(() => sql(server.db, counts) === '1\n2\n1\n2');
    assert.ok((await server.say('new', 'board')).game);
  }),
);

test(
  'leaderboards and standings are read from an index, in their order',
  withServer(small, async (server) => {
    // The preprocessor puts the queries together, so they are taken from the program.
    const queries = readFileSync(program, 'latin1').match(
      /SELECT (name|player, solved), [ -~]*? ORDER BY \w+ DESC[^)\0]*/g,
    );
    assert.equal(new Set(queries).size, 3);
    for (const query of queries) {
      const plan = sql(server.db, `EXPLAIN QUERY PLAN ${query}`);
      assert.match(plan, /INDEX (scores|results)_by_(rank|week)/);
      assert.doesNotMatch(plan, /TEMP B-TREE/);
    }
  }),
);

test('a newer or foreign database is refused untouched', async () => {
  const newer = await new Server(small).start();
  await newer.stop();
  sql(newer.db, 'PRAGMA user_version = 99');
  const foreign = join(newFolder(), 'recipes.db');
  sql(foreign, 'PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)');
  for (const [db, cause] of [
    [newer.db, /newer Hangbot/],
    [foreign, /another program/],
  ]) {
    const snapshot = () => [readFileSync(db), readdirSync(dirname(db))];
    const before = snapshot();
    assert.match((await run(['serve', '--listen', '127.0.0.1:0', '--db', db])).stderr, cause);
    assert.deepEqual(snapshot(), before);
  }
});

test('a migration that fails leaves the file as it was', async () => {
  const db = join(newFolder(), 'stuck.db');
  sql(db, `PRAGMA application_id = ${0x48616e67}; CREATE TABLE responses (in_the_way)`);
  const before = readFileSync(db);
  const { status, stderr } = await run(['serve', '--listen', '127.0.0.1:0', '--db', db]);
  assert.equal(status, 1);
  assert.match(stderr, /responses already exists/);
  assert.deepEqual(readFileSync(db), before);
});
