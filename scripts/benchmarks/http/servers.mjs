// Starts the servers that are measured, and reads what they have done.
import { readdirSync, readFileSync } from 'node:fs';
import { Agent } from 'node:http';
import { eventually, Server, sleep } from '../../../tests/e2e/support/hangbot.mjs';

const QUIET_MS = 5;
const QUIET_CPU_SECONDS = 0.0005;

/** It logs each request as usual, to nowhere. @param {Server} server */
export async function startAndSettle(server = new Server()) {
  server.command = ['sh', '-c', 'exec "$@" 2>/dev/null', 'sh', ...server.command];
  await server.start();
  await eventually(async () => JSON.parse((await server.get('/api/winrate')).text).ready);
  return server;
}

/**
 * Keeps the connections to a server open for the length of some work.
 * @template T
 * @param {Server} server
 * @param {number} connections at most
 * @param {() => Promise<T>} work
 */
export async function withConnections(server, connections, work) {
  const agent = new Agent({
    keepAlive: true,
    maxSockets: connections,
    maxFreeSockets: connections,
  });
  server.agent = agent;
  try {
    return await work();
  } finally {
    server.agent = undefined;
    agent.destroy();
  }
}

/** The messages that a server has played, and how many were moves. @param {Server} server */
export async function countsOf(server) {
  const { text } = await server.get('/metrics');
  /** @param {string} name */
  const total = (name) => Number(new RegExp(`^hangbot_${name}_total (\\d+)`, 'm').exec(text)?.[1]);
  return { messages: total('messages'), moves: total('moves') };
}

/** `schedstat` counts nanoseconds, where `stat` counts ticks of 10 ms. @param {Server} server */
function cpuOf(server) {
  const tasks = `/proc/${server.process.child.pid}/task`;
  return readdirSync(tasks)
    .map((task) => parseInt(readFileSync(`${tasks}/${task}/schedstat`, 'utf8')) / 1e9)
    .reduce((sum, seconds) => sum + seconds);
}

/**
 * The seconds of CPU that all a server's threads have used, once they are quiet, so that work
 * which is left until after a reply is counted too.
 * @param {Server} server
 */
export async function settledCpuOf(server) {
  for (let before = cpuOf(server); ;) {
    await sleep(QUIET_MS);
    const now = cpuOf(server);
    if (now - before < QUIET_CPU_SECONDS) return now;
    before = now;
  }
}
