import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, newFile, program, withServer } from '../e2e/support/hangbot.mjs';
import { diskWith, sql, tinyDictionary } from './support.mjs';

for (const fault of ['full', 'eio']) {
  const faultFile = newFile('fault', '');
  test(
    `a disk that says "${fault}" gets 503, moves nothing, and is served from again once it mends`,
    withServer(
      { args: tinyDictionary, env: diskWith({ DISK_FAULT: faultFile }) },
      async (server) => {
        await server.say('ann', 'hangman 5');
        assert.equal((await server.get('/readyz')).status, 200);

        writeFileSync(faultFile, fault);
        assert.equal((await server.get('/readyz')).status, 503);
        const refused = await server.postForm('/webhook', {
          userkey: 'ann',
          msg: 'no',
          message_id: 1,
        });
        assert.deepEqual([refused.status, refused.headers['retry-after']], [503, '2']);
        assert.equal((await server.get('/healthz')).status, 200);

        writeFileSync(faultFile, '');
        await eventually(async () => (await server.get('/readyz')).status === 200);
        assert.equal((await server.say('ann', 'board')).game.lives, 13);
        assert.equal((await server.say('ann', 'no', { message_id: 1 })).game.lives, 12);
        assert.equal(sql(server.db, 'PRAGMA integrity_check'), 'ok');
        assert.match(server.log, /error the database failed: [^]*the database works again/);
      },
    ),
  );
}

test(
  'a log that outgrows its room is checkpointed, and no move fails',
  withServer(
    { args: tinyDictionary, command: ['sh', '-c', 'ulimit -f 2000 && exec "$@"', 'sh', program] },
    async (server) => {
      // Each commit adds 4 KB or more to a log that may hold 1 MB.
      for (let move = 0; move < 600; move++) await server.say('ann', 'hangman 5');
      assert.equal((await server.get('/readyz')).status, 200);
    },
  ),
);

const days = newFile('days', '');
test(
  'a clock that jumps over a year, while running or at the start, expires nothing',
  withServer({ args: tinyDictionary, env: diskWith({ DISK_DAYS: days }) }, async (server) => {
    await server.say('ann', 'hangman 5');
    writeFileSync(days, '400');
    await eventually(() => /warning the clock has jumped/.test(server.log));
    await server.stop();
    await server.start();
    await eventually(() => /warning the clock is \+400\.0 days from the last run/.test(server.log));
    writeFileSync(days, '0');
    await eventually(() => /the clock is trusted again/.test(server.log));
    assert.equal((await server.say('ann', 'no')).game.lives, 12);
  }),
);
