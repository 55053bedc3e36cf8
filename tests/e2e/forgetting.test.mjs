import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { sql, tinyDictionary } from '../stress/support.mjs';
import { eventually, withServer } from './support/hangbot.mjs';

const small = { args: tinyDictionary };
const isInAFile = ({ db }, text) =>
  readdirSync(dirname(db)).some((name) => readFileSync(join(dirname(db), name)).includes(text));

test(
  '"forget me" removes every row about a player, and soon every trace in a file',
  withServer(small, async (server) => {
    for (const room of ['', 'lobby'])
      for (const text of ['challenge otter', 'play', 'give up', 'hangman 5'])
        await server.say('annabel', text, { room, name: 'Bella', message_id: room + text });
    assert.match(sql(server.db, '.dump'), /annabel[^]*Bella/);
    assert.ok(isInAFile(server, 'annabel'));
    await server.say('annabel', 'forget me', { message_id: 'last' });
    assert.doesNotMatch(sql(server.db, '.dump'), /annabel|Bella|otter/);
    await eventually(() => !isInAFile(server, 'annabel'));
  }),
);

test(
  'the same id in another room is another "forget me"',
  withServer(small, async (server) => {
    for (const room of ['lobby', 'hall', '']) {
      await server.say('ann', 'play');
      await server.say('ann', 'forget me', { room, message_id: 1 });
      assert.equal((await server.say('ann', 'board')).game, null, room);
    }
  }),
);

test(
  'a great many stored replies are forgotten, even across a crash',
  withServer(small, async (server) => {
    await server.stop();
    sql(
      server.db,
      "INSERT INTO deliveries SELECT 'webhook:::annabel', value, unixepoch(), 'sHi' FROM generate_series(1, 60000)",
    );
    await server.start();
    await server.say('annabel', 'forget me');
    await server.crashAndRestart();
    await eventually(
      () =>
        sql(server.db, 'SELECT count(*) FROM deliveries; SELECT count(*) FROM forgotten') ===
        '0\n0',
    );
    await eventually(() => !isInAFile(server, 'annabel'));
  }),
);
