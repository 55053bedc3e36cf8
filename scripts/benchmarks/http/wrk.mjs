// Puts a server under a load from wrk.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { launch } from '../../../tests/e2e/support/hangbot.mjs';
import { memoryOf } from '../memory.mjs';
import { countsOf, settledCpuOf } from './servers.mjs';

/** @typedef {import('../../../tests/e2e/support/hangbot.mjs').Server} Server */
/** @typedef {{ server: Server, connections: number, seconds: number }} Load */
/**
 * @typedef {object} Sample
 * @property {number} requests
 * @property {number} rate requests a second
 * @property {number} p50
 * @property {number} p99
 * @property {number} slowest
 * @property {number} moves by the server's own count
 * @property {number} messages likewise, with those whose replies wrk did not wait for
 * @property {number} cpu the server's seconds for each request
 * @property {number} memory
 */

const cwd = fileURLToPath(new URL('.', import.meta.url));

/**
 * @param {Load} load
 * @param {{ script?: string, path?: string, args?: string[] }} requests
 * @returns {Promise<Sample>}
 */
export async function runWrk(load, { script = 'report.lua', path = '', args = [] }) {
  const { server, connections, seconds } = load;
  const before = await countsOf(server);
  const cpuBefore = await settledCpuOf(server);
  const options = ['-t1', `-c${connections}`, `-d${seconds}`, '--timeout', '10', '-s', script];
  const wrk = launch('wrk', [...options, server.url + path, '--', ...args], { cwd });
  const { status, stdout, stderr } = await wrk.ended;
  assert.equal(status, 0, stdout + stderr);
  const result = JSON.parse(stdout.slice(stdout.indexOf('{')));
  assert.equal(result.errors, 0, stdout + stderr);
  const cpu = (await settledCpuOf(server)) - cpuBefore;
  const after = await countsOf(server);
  return {
    ...result,
    rate: result.requests / result.seconds,
    cpu: cpu / Math.max(result.requests, after.messages - before.messages),
    moves: after.moves - before.moves,
    messages: after.messages - before.messages,
    memory: memoryOf(server, 'VmRSS'),
  };
}
