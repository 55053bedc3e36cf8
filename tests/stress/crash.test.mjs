// scripts/crash-test runs this for any number of rounds.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newFolder, seeded, sleep, withServer } from '../e2e/support/hangbot.mjs';
import { CountingPlayer, countingPlayers, diskWith, sql, tinyDictionary } from './support.mjs';

const rounds = Number(process.env.CRASH_ROUNDS ?? 10);

test(`${rounds} kills under load lose no answered move, and double none`, (context) =>
  withServer({ args: tinyDictionary }, async (server) => {
    const players = countingPlayers(24);
    const draw = seeded(1);
    for (let round = 0; round < rounds; round++) {
      const playing = Promise.all(
        players.map(async (player) => {
          while (await player.step(server));
        }),
      );
      await Promise.race([playing, sleep(20 + draw(100))]);
      await server.stop('SIGKILL');
      await playing;
      await server.start();
      await Promise.all(players.map((player) => player.check(server)));
      assert.equal(sql(server.db, 'PRAGMA integrity_check'), 'ok');
    }
    const moves = players.reduce((sum, { answered }) => sum + answered, 0);
    assert.ok(moves > rounds);
    context.diagnostic(`${moves} answered moves`);
  })());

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
