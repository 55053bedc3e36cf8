import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callerOf, env, playBothGames } from '../e2e/support/gateways.mjs';
import { newFile, withServer } from '../e2e/support/hangbot.mjs';
import { startProxy } from './nginx.mjs';

const throughProxy = (options, body) =>
  withServer(options, async (server) => {
    const proxy = await startProxy([server]);
    await body(proxy).finally(() => proxy.stop());
  });

test(
  'a signed gateway plays over HTTPS',
  throughProxy({ env, args: ['--secrets', newFile('secrets.txt', 'maze')] }, (proxy) =>
    playBothGames(async (text) => (await callerOf(proxy, 'twilio').say(text)).text),
  ),
);

test(
  'a large update from Telegram gets its 200',
  throughProxy({ env }, async (proxy) => {
    const body = JSON.stringify({ update_id: 1, padding: 'x'.repeat(2000000) });
    assert.equal((await callerOf(proxy, 'telegram').post(body)).status, 200);
  }),
);

test(
  'the proxy passes on the page, but is no local trial',
  throughProxy({}, async (proxy) => {
    assert.equal(
      (await proxy.postJson('/api/message', { text: 'play' }, { Origin: proxy.url })).status,
      200,
    );
    assert.equal((await proxy.postForm('/webhook', { userkey: 'ann', msg: '5' })).status, 403);
  }),
);
