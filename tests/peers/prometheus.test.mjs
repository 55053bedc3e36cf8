import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, withServer } from '../e2e/support/hangbot.mjs';

test(
  'promtool accepts the metrics',
  withServer({}, async (server) => {
    await server.say('ann', '5');
    await server.get('/nowhere');
    const { child, ended } = launch('promtool', ['check', 'metrics']);
    child.stdin.end((await server.get('/metrics')).text);
    const { status, stdout, stderr } = await ended;
    assert.deepEqual([status, stdout + stderr], [0, '']);
  }),
);
