// A mixed load, which scripts/test runs under ThreadSanitizer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withServer } from '../e2e/support/hangbot.mjs';
import { countingPlayers } from './support.mjs';

test(
  'players, probes and visitors at once, then a stop under load',
  withServer({ args: ['--rate-limit', '100000'] }, async (server) => {
    const players = countingPlayers(64);
    const playing = Promise.all(
      players.map(async (player) => {
        while (await player.step(server));
      }),
    );
    for (let round = 0; round < 40; round++) {
      const gets = ['/readyz', '/metrics', '/api/winrate'].map((path) => server.get(path));
      const posts = ['odds', 'hangman 9', 'play evil'].map((text) =>
        server.postJson('/api/message', { text }),
      );
      for (const { status } of await Promise.all([...gets, ...posts])) assert.equal(status, 200);
    }
    await server.stop();
    await playing;
    assert.ok(players.every(({ answered }) => answered > 0));
  }),
);
