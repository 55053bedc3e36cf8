// Fails each of a request's allocations in turn, through tests/stress/memory.c.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { callerOf, env, gateways, SECRET } from '../e2e/support/gateways.mjs';
import { build, newFile, withServer } from '../e2e/support/hangbot.mjs';
import { tinyDictionary } from './support.mjs';

const trace = newFile('trace', '');
const failures = () => statSync(trace).size;
const options = {
  args: tinyDictionary,
  env: { ...env, LD_PRELOAD: join(build, 'memory.so'), MEMORY_TRACE: trace },
};
const bearer = { Authorization: `Bearer ${SECRET}` };

let lastUser = 1000;
const senders = {
  webhook: (server, fault) =>
    server.postJson(
      '/webhook',
      { userkey: ++lastUser, msg: 'board' },
      { ...bearer, ...fault, Accept: 'application/json' },
    ),
  page: (server, fault) => server.postJson('/api/message', { text: 'board', turn: 0 }, fault),
  'a file of the page': (server, fault) => server.get('/', fault),
  'an unknown route': (server, fault) => server.get('/nowhere', fault),
};
for (const name of Object.keys(gateways))
  senders[name] = (server, fault) =>
    callerOf(server, name, (body, headers) => ({ ...headers, ...fault })).deliver('board', {
      user: '1000',
    });

/**
 * If libmicrohttpd's own loop cannot allocate just as a connection is resumed, it sleeps until the
 * next event. Any other client ends that.
 */
async function nudged(server, response) {
  const timer = setInterval(
    () =>
      connect(new URL(server.url).port, '127.0.0.1')
        .on('error', () => {})
        .end(),
    30,
  );
  return response.finally(() => clearInterval(timer));
}

const essence = ({ status, headers, text }) => [status, Object.keys(headers), text];

for (const [name, send] of Object.entries(senders))
  test(
    `without memory, ${name} gets 503 or its whole response`,
    withServer(options, async (server) => {
      await send(server, {});
      const whole = await send(server, {});
      for (const lasting of ['', '+']) {
        let refusals = 0;
        for (let nth = 1, before = -1; failures() > before; nth++) {
          before = failures();
          const response = await nudged(
            server,
            send(server, { 'X-Fail-Allocation': nth + lasting }),
          );
          if (response.status === 503) {
            refusals++;
            assert.equal(response.headers['retry-after'], '2');
          } else {
            assert.deepEqual(essence(response), essence(whole), `allocation ${nth}${lasting}`);
          }
        }
        assert.ok(refusals > 0);
      }
    }),
  );

test(
  'JSON with too many values is refused before any of them is built',
  withServer(options, async (server) => {
    const before = failures();
    const headers = { ...bearer, 'X-Fail-Allocation': 100 };
    const response = await server.postJson('/webhook', { a: Array(120000).fill(0) }, headers);
    assert.deepEqual([response.status, failures()], [413, before]);
  }),
);
