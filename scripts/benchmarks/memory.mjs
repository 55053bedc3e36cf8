import { readFileSync } from 'node:fs';

/** @typedef {import('../../tests/e2e/support/hangbot.mjs').Server} Server */

/** @param {Server} server @param {'VmRSS' | 'VmHWM'} field @returns {number} bytes */
export function memoryOf(server, field) {
  const status = readFileSync(`/proc/${server.process.child.pid}/status`, 'utf8');
  return Number(new RegExp(`${field}:\\s*(\\d+) kB`).exec(status)[1]) * 1024;
}
