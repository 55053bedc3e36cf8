import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { sql, tinyDictionary } from '../stress/support.mjs';
import { eventually, newFile, withServer } from './support/hangbot.mjs';

const secrets = newFile('secrets.txt', 'otter');

async function reload(server) {
  const count = () => server.log.split('reloaded the remarks').length;
  const before = count();
  server.process.child.kill('SIGHUP');
  await eventually(() => count() > before);
}

async function nextSecret(server) {
  await server.say('bob', 'play');
  return (await server.say('bob', 'give up')).game.secret;
}

test(
  'SIGHUP reloads the secrets and the remarks, and a bad file leaves the old ones',
  withServer({ args: [...tinyDictionary, '--secrets', secrets] }, async (server) => {
    await server.say('ann', 'play evil');
    writeFileSync(secrets, 'badger');
    sql(server.db, "DELETE FROM responses; INSERT INTO responses VALUES (1, 'solved', 'Huzzah!')");
    await reload(server);
    assert.equal(await nextSecret(server), 'BADGER');
    assert.match((await server.say('ann', 'otter')).reply, /^Huzzah![^]*You win!/);

    writeFileSync(secrets, '');
    await reload(server);
    assert.equal(await nextSecret(server), 'BADGER');
    assert.match(server.log, /it is empty[^]*error the secrets stay as they were/);
  }),
);
