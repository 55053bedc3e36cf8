import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { eventually, newFile, withServer } from '../e2e/support/hangbot.mjs';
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
