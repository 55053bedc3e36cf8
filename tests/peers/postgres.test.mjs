import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  build,
  eventually,
  launch,
  newFile,
  newFolder,
  root,
  run,
  Server,
  sleep,
  succeed,
  withServer,
} from '../e2e/support/hangbot.mjs';
import { checkPlaysOn, fixture, TABLES } from '../e2e/support/released.mjs';
import { replay, transcripts } from '../e2e/support/transcript.mjs';
import { countingPlayers, sql, tinyDictionary } from '../stress/support.mjs';
import { startProxy } from './nginx.mjs';
import { Postgres } from './postgres.mjs';

const serve = (options) => run(['serve', '--listen', '127.0.0.1:0', ...tinyDictionary], options);

/** They start together, so they must agree on who migrates; and the database's defaults are unhelpful. */
async function withServers(postgres, count, body) {
  const db = postgres.newDatabase();
  postgres.sql(
    db,
    `ALTER DATABASE ${db.split('/').at(-1)} SET default_transaction_isolation = serializable`,
  );
  const servers = await Promise.all(
    Array.from({ length: count }, () =>
      new Server({ db, args: tinyDictionary, env: { HANGBOT_WEBHOOK_TOKEN: 'sesame' } }).start(),
    ),
  );
  for (const server of servers) server.credentials = { Authorization: 'Bearer sesame' };
  await body(servers, db).finally(() => Promise.all(servers.map((server) => server.stop())));
}

const cases = {
  async "the store's unit tests pass"(postgres) {
    const { status, stderr } = await launch(join(build, 'tests/unit/store_test'), [], {
      env: { HANGBOT_TEST_DB: postgres.newDatabase() },
    }).ended;
    assert.equal(status, 0, stderr);
  },

  async 'every transcript passes'(postgres) {
    for (const name of transcripts) await replay(name, { db: postgres.newDatabase() });
  },

  'one conversation takes its messages one at a time, and a redelivery moves nothing': (postgres) =>
    withServers(postgres, 3, async (servers, db) => {
      assert.equal(
        postgres.sql(db, 'SELECT count(*) FROM hangbot_schema'),
        String(readdirSync(join(root, 'db/migrations')).length),
      );
      await servers[0].say('ann', 'hangman 5');
      const answers = await Promise.all(
        Array.from({ length: 18 }, (_, index) =>
          servers[index % 3].say('ann', 'no', { message_id: index >> 1 }),
        ),
      );
      for (let id = 0; id < 9; id++) assert.equal(answers[2 * id].reply, answers[2 * id + 1].reply);
      assert.equal((await servers[1].say('ann', 'board')).game.lives, 4);
    }),

  'players who ask two servers at once get the same daily word': (postgres) =>
    withServers(postgres, 2, async (servers, db) => {
      for (let round = 0; round < 10; round++) {
        postgres.sql(db, 'TRUNCATE challenges, results, conversations');
        const words = await Promise.all(
          Array.from({ length: 8 }, async (_, player) => {
            await servers[player % 2].say(player, 'daily');
            return (await servers[player % 2].say(player, '/give up')).game.secret;
          }),
        );
        assert.equal(new Set(words).size, 1);
        assert.equal((await servers[0].say(1, 'results')).results.players, 8);
      }
    }),

  'a lock that could become a deadlock never reaches the player': (postgres) =>
    withServers(postgres, 1, async ([server], db) => {
      await server.say('ann', 'greedy');
      const { child, output, ended } = postgres.session(db);
      child.stdin.write(
        "BEGIN; SET deadlock_timeout = '1min'; UPDATE players SET recent = '' RETURNING 'held';\n",
      );
      await eventually(() => output.stdout.includes('held'));
      const answer = server.say('ann', 'play');
      await eventually(() => /waiting for a lock/.test(server.log));
      child.stdin.end('UPDATE conversations SET updated = updated; COMMIT;\n');
      assert.doesNotMatch((await answer).reply, /replaces/);
      await ended;
      assert.match(postgres.process.output.stderr, /deadlock detected|lock timeout/);
    }),

  'a locked row holds up only its own conversation, which then plays on in order': (postgres) =>
    withServers(postgres, 1, async ([server], db) => {
      const others = Array.from({ length: 80 }, (_, index) => `other ${index}`);
      await Promise.all(['ann', ...others].map((player) => server.say(player, 'hangman 5')));
      for (const text of ['play', '/q']) await server.say('bob', text, { room: 'lobby' });
      const { child, output, ended } = postgres.session(db);
      child.stdin.write(`BEGIN; SELECT FROM scores FOR UPDATE;
        SELECT 'held' FROM conversations WHERE key = 'webhook:::ann' FOR UPDATE;\n`);
      await eventually(() => output.stdout.includes('held'));
      let answered = 0;
      const held = [
        server.say('ann', 'no'),
        server.say('ann', 'no'),
        server.say('bob', '/z', { room: 'lobby' }),
      ];
      for (const answer of held)
        answer.then(
          () => answered++,
          () => {},
        );
      for (const lives of [12, 11])
        for (const { game } of await Promise.all(others.map((player) => server.say(player, 'no'))))
          assert.equal(game.lives, lives);
      assert.equal(answered, 0);
      child.stdin.end();
      await ended;
      const [first, second, guess] = await Promise.all(held);
      assert.deepEqual([first.game.lives, second.game.lives].sort(), [11, 12]);
      assert.equal(guess.game.guessed, 'QZ');
    }),

  'an outage gets 503, and the server reconnects by itself': (postgres) =>
    withServers(postgres, 1, async ([server]) => {
      await server.say('ann', 'hangman 5');
      await postgres.stop();
      const refused = await server.postForm('/webhook', { userkey: 'ann', msg: 'no' });
      const probes = [await server.get('/readyz'), await server.get('/healthz')];
      await postgres.start();
      assert.deepEqual(
        [refused, ...probes].map(({ status }) => status),
        [503, 503, 200],
      );
      assert.equal((await server.say('ann', 'no')).game.lives, 12);
      assert.equal((await server.get('/readyz')).status, 200);
    }),

  'three servers behind nginx lose and double nothing while one is killed and PostgreSQL crashes': (
    postgres,
  ) =>
    withServers(postgres, 3, async (servers) => {
      const proxy = await startProxy(servers);
      proxy.credentials = servers[0].credentials;
      const players = countingPlayers(40);
      let isOver = false;
      const playing = Promise.all(
        players.map(async (player) => {
          while (!isOver) if (!(await player.step(proxy))) await sleep(20);
        }),
      );
      async function everyonePlaysOn() {
        const marks = players.map(({ answered }) => answered + 12);
        await Promise.race([
          playing,
          eventually(() => players.every(({ answered }, index) => answered >= marks[index])),
        ]);
      }
      try {
        await everyonePlaysOn();
        await servers[0].stop('SIGKILL');
        await everyonePlaysOn();
        await postgres.stop('SIGQUIT');
        await postgres.start();
        servers[0].listen = new URL(servers[0].url).host;
        await servers[0].start();
        await everyonePlaysOn();
      } finally {
        isOver = true;
        await playing.finally(() => proxy.stop());
      }
      for (const player of players) await player.check(servers[0]);
    }),

  async 'a password is refused on the command line, and is in no error'(postgres) {
    const withPassword = (password, url = postgres.urlOf('missing')) =>
      url.replace('@', `:${password}@`);
    const results = [
      [2, await run(['serve', '--db', withPassword('hunter2')])],
      [2, await run(['copy-db', 'a.db', `${postgres.urlOf('x')}?password=hunter2`])],
      [
        1,
        await serve({ env: { HANGBOT_DB_FILE: newFile('url', `${withPassword('hunter2')}\n`) } }),
      ],
    ];
    for (const HANGBOT_DB of [
      'postgre://me:hunter2@127.0.0.1/x',
      'postgresql:/me:hunter2@127.0.0.1/x',
      'postgresql://me:hunter2/x',
    ])
      results.push([1, await serve({ env: { HANGBOT_DB } })]);
    for (const password of ['hunter2%zz', 'hunter2/x', 'x@hunter2'])
      results.push([1, await serve({ env: { HANGBOT_DB: withPassword(password) } })]);
    for (const [expected, { status, stdout, stderr }] of results) {
      assert.equal(status, expected, stderr);
      assert.doesNotMatch(stdout + stderr, /hunter2/);
    }
    assert.match(results[2][1].stderr, /database "missing" does not exist/);
  },

  async 'a newer or foreign database is refused'(postgres) {
    for (const [setUp, cause] of [
      ['CREATE TABLE recipes (name text)', /another program/],
      ['CREATE TABLE hangbot_schema AS SELECT 99 AS version', /newer Hangbot/],
    ]) {
      const db = postgres.newDatabase();
      postgres.sql(db, setUp);
      assert.match((await serve({ env: { HANGBOT_DB: db } })).stderr, cause);
      assert.equal(
        postgres.sql(db, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"),
        '1',
      );
    }
  },

  async 'a database of each released schema opens whole, and plays on'(postgres) {
    for (const [schema, check] of Object.entries(checkPlaysOn)) {
      const db = postgres.newDatabase();
      postgres.sql(db, fixture('postgresql', schema));
      await check(db, (query) => postgres.sql(db, query));
    }
  },

  async 'every column of text compares by its bytes, in a new database and a migrated one'(
    postgres,
  ) {
    for (const setUp of ['', fixture('postgresql')]) {
      const db = postgres.newDatabase();
      postgres.sql(db, setUp);
      await withServer({ db, args: tinyDictionary }, () => {})();
      const collations = `SELECT DISTINCT coalesce(collation_name, 'none') FROM information_schema.columns
        WHERE table_schema = 'public' AND data_type = 'text'`;
      assert.equal(postgres.sql(db, collations), 'C');
    }
  },

  async 'copy-db moves every row, but not from under a server or onto data'(postgres) {
    const [source, target] = [join(newFolder(), 'source.db'), postgres.newDatabase()];
    sql(
      source,
      `${fixture('sqlite')} INSERT INTO scores SELECT 'big', value, '', 1, 0 FROM generate_series(1, 2500);`,
    );
    await withServer({ db: source }, async (server) => {
      for (const text of ['set lives 5', 'challenge mole: digs\nnewt', 'daily', 'give up'])
        await server.say('copied', text);
      assert.match((await run(['copy-db', source, target])).stderr, /another hangbot is writing/);
    })();
    assert.match(await succeed(['copy-db', source, target]), /^Copied 2,\d\d\d rows\.\n$/);
    assert.match((await run(['copy-db', source, target])).stderr, /holds data already/);
    for (const table of [...TABLES, 'results']) {
      const query = `SELECT * FROM ${table} ORDER BY 1, 2`;
      assert.equal(postgres.sql(target, query), sql(source, query));
    }
    assert.equal(postgres.sql(target, 'SELECT count(*) FROM results'), '1');
    await checkPlaysOn[1](target, (query) => postgres.sql(target, query));
  },

  async 'a build without libpq says so'(postgres) {
    const folder = newFolder();
    const made = await launch(
      'make',
      ['-j2', '-C', root, `BUILD=${folder}`, 'POSTGRES=no', 'CFLAGS=-O0'],
      { env: { MAKEFLAGS: '' } },
    ).ended;
    assert.equal(made.status, 0, made.stderr);
    const { stderr } = await launch(join(folder, 'hangbot'), [
      'responses',
      '--db',
      postgres.urlOf('postgres'),
      'list',
    ]).ended;
    assert.match(stderr, /this build has no PostgreSQL support/);
  },
};

test('PostgreSQL', async (suite) => {
  const postgres = await new Postgres().create();
  try {
    for (const [name, body] of Object.entries(cases)) await suite.test(name, () => body(postgres));
  } finally {
    await postgres.destroy();
  }
});
