// scripts/crash-test runs this for any number of rounds.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newFolder, seeded, sleep, withServer } from '../e2e/support/hangbot.mjs';
import { Postgres } from '../peers/postgres.mjs';
import { BusyRoom } from './busy-room.mjs';
import { CountingPlayer, countingPlayers, diskWith, sql, tinyDictionary } from './support.mjs';

const rounds = Number(process.env.CRASH_ROUNDS ?? 10);

/** `query` runs SQL on the server's database, and `inspect` is called after each restart. */
async function killUnderLoad(context, server, { query, inspect = () => {} }) {
  const room = new BusyRoom();
  const writers = [...countingPlayers(24), room];
  const draw = seeded(1);
  for (let round = 0; round < rounds; round++) {
    const playing = Promise.all(
      writers.map(async (writer) => {
        while (await writer.step(server));
      }),
    );
    await Promise.race([playing, sleep(20 + draw(100))]);
    await server.stop('SIGKILL');
    await playing;
    await server.start();
    await Promise.all(writers.map((writer) => writer.check(server, query)));
    inspect();
  }
  const moves = writers.reduce((sum, { answered }) => sum + answered, 0);
  assert.ok(moves - room.answered > rounds);
  context.diagnostic(`${moves} answered moves, ${room.answered} of them in the room`);
}

const promise = `${rounds} kills under load lose no answered move, and double none`;

test(`on SQLite, ${promise}`, (context) =>
  withServer({ args: tinyDictionary }, (server) =>
    killUnderLoad(context, server, {
      query: (statement) => sql(server.db, statement),
      inspect: () => assert.equal(sql(server.db, 'PRAGMA integrity_check'), 'ok'),
    }),
  )());

test(`on PostgreSQL, ${promise}`, async (context) => {
  const postgres = await new Postgres().create();
  try {
    const db = postgres.newDatabase();
    await withServer({ args: tinyDictionary, db }, (server) =>
      killUnderLoad(context, server, { query: (statement) => postgres.sql(db, statement) }),
    )();
  } finally {
    await postgres.destroy();
  }
});

const trace = join(newFolder(), 'trace');

test(
  'no reply precedes the sync of its move',
  withServer(
    { args: tinyDictionary, env: diskWith({ DISK_TRACE: trace, DISK_SYNC_MS: '3' }) },
    async (server) => {
      const player = new CountingPlayer('ann');
      for (let move = 0; move < 50; move++) assert.ok(await player.step(server));
      assert.match(readFileSync(trace, 'utf8'), /^([WS]*WS+R+){50}$/);
    },
  ),
);
