import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callerOf, env } from '../e2e/support/gateways.mjs';
import { eventually, launch, withServer } from '../e2e/support/hangbot.mjs';
import { diskWith, tinyDictionary } from './support.mjs';

test(
  "while the database is locked, a message past its gateway's deadline moves nothing, and others wait",
  withServer({ env, args: tinyDictionary }, async (server) => {
    const [slack, discord, telegram] = ['slack', 'discord', 'telegram'].map((name) =>
      callerOf(server, name),
    );
    for (const caller of [slack, discord, telegram]) await caller.say('hangman 5');
    const holder = launch('sqlite3', ['-cmd', '.timeout 5000', server.db]);
    holder.child.stdin.write("BEGIN IMMEDIATE; SELECT 'held';\n");
    await eventually(() => holder.output.stdout.includes('held'));
    const patient = telegram.say('no');
    const refused = await Promise.all([slack.deliver('no'), discord.deliver('no')]);
    holder.child.stdin.end();
    assert.deepEqual(
      refused.map(({ status }) => status),
      [503, 503],
    );
    assert.match((await patient).text, /12 lives/);
    for (const caller of [slack, discord])
      assert.match((await caller.say('board')).text, /13 lives/);
  }),
);

test(
  'a busy room shares its commits, and shuts nobody else out',
  withServer({ args: tinyDictionary, env: diskWith({ DISK_SYNC_MS: '20' }) }, async (server) => {
    const send = (userkey, room) =>
      server.postForm('/webhook', { userkey, room, msg: 'hangman 5' });
    const inRoom = Array.from({ length: 1500 }, (_, player) => send(player, 'lobby'));
    const others = await Promise.all(
      Array.from({ length: 50 }, (_, player) => send(`other ${player}`, '')),
    );
    assert.ok(others.every(({ status }) => status === 200));
    const played = (await Promise.all(inRoom)).filter(({ status }) => status === 200).length;
    const batches = /^hangbot_batch_duration_seconds_count (\d+)/m.exec(
      (await server.get('/metrics')).text,
    )[1];
    assert.ok(played >= 500 && played > 3 * batches, `${played} in ${batches} batches`);
  }),
);
