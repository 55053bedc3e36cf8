// Credentials as systemd's LoadCredential= passes them.
import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { newFile, run, withServer } from './support/hangbot.mjs';

const args = ['--dictionary', newFile('words.txt', 'otter\nzebra')];
const holding = (name) => ({ CREDENTIALS_DIRECTORY: dirname(newFile(name, 's3cret\n')) });

for (const [way, env] of Object.entries({
  'by its name': holding('HANGBOT_WEBHOOK_TOKEN'),
  'through %d': { ...holding('token'), HANGBOT_WEBHOOK_TOKEN_FILE: '%d/token' },
  'in its variable, beside others': { ...holding('other'), HANGBOT_WEBHOOK_TOKEN: 's3cret' },
}))
  test(
    `a credential is found ${way}`,
    withServer({ args, env }, async (server) => {
      assert.equal((await server.get('/metrics')).status, 401);
      assert.equal((await server.get('/metrics', { Authorization: 'Bearer s3cret' })).status, 200);
    }),
  );

test('a credential that is given twice, or is not there, stops the server', async () => {
  for (const [env, cause] of [
    [{ ...holding('HANGBOT_WEBHOOK_TOKEN'), HANGBOT_WEBHOOK_TOKEN: 'other' }, /not both/],
    [{ ...holding('other'), HANGBOT_WEBHOOK_TOKEN_FILE: '%d/token' }, /token: No such file/],
  ]) {
    const { status, stderr } = await run(['serve', '--listen', '127.0.0.1:0', ...args], { env });
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});
