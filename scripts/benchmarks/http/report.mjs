// Prints the medians of the rounds, and their ratios.
import { memoryOf } from '../memory.mjs';
import { count, duration, megabytes, printTable } from '../table.mjs';
import { FEW_PLAYERS, MANY_PLAYERS } from './plain.mjs';
import { BURST, BURST_SYNC_MS } from './room.mjs';

/** @typedef {import('../table.mjs').Row} Row */
/**
 * @typedef {object} Round
 * @property {Record<string, import('./wrk.mjs').Sample & { intended?: number }>} loads
 * @property {import('./room.mjs').Bursts} bursts
 * @property {import('./dearest.mjs').Costs} costs
 */

const CANDIDATES_SHOWN = 12;

/** Each is a label, and the two loads whose rates it compares. */
const SHARES = [
  ['moves against /healthz, at 512 connections', 'moves, 512', '/healthz, 512'],
  ['  with a delivery id on every message', 'with ids, 512', '/healthz, 512'],
  ['the realistic mix against /healthz', 'the mix, 512', '/healthz, 512'],
  ...[256, 512, 900].map((connections) => [
    `${connections} connections against 64`,
    `moves, ${connections}`,
    'moves, 64',
  ]),
  [
    `${count(MANY_PLAYERS)} stored players against ${count(FEW_PLAYERS)}`,
    'many players, 512',
    'moves, 512',
  ],
  ['PostgreSQL against SQLite', 'PostgreSQL, 512', 'moves, 512'],
];

/** @param {Round[]} rounds @param {(round: Round) => number} figure */
const median = (rounds, figure) =>
  rounds.map(figure).sort((one, other) => one - other)[rounds.length >> 1];

/** @param {number} ratio */
const percent = (ratio, digits = 0) => `${(100 * ratio).toFixed(digits)}%`;

/** @param {number} ratio */
const times = (ratio) => `${ratio.toFixed(ratio < 100 ? 1 : 0)} times`;

/** @param {Round[]} rounds */
const mixCpu = (rounds) => median(rounds, ({ loads }) => loads['the mix, 512'].cpu);

/** The dearest comes first. @param {Round[]} rounds */
const rankCandidates = (rounds) =>
  Object.keys(rounds[0].costs)
    .map((name) => ({ name, cpu: median(rounds, ({ costs }) => costs[name]) }))
    .sort((one, other) => other.cpu - one.cpu);

/** @param {Round[]} rounds */
function printLoads(rounds) {
  printTable([
    ['', 'a second', 'p50', 'p99', 'slowest', 'CPU each'],
    ...Object.keys(rounds[0].loads).map((name) => [
      name,
      count(median(rounds, ({ loads }) => loads[name].rate)),
      duration(median(rounds, ({ loads }) => loads[name].p50)),
      duration(median(rounds, ({ loads }) => loads[name].p99)),
      duration(Math.max(...rounds.map(({ loads }) => loads[name].slowest))),
      duration(median(rounds, ({ loads }) => loads[name].cpu)),
    ]),
  ]);
  /** @param {'moves' | 'intended'} field */
  const share = (field) =>
    median(rounds, ({ loads: { 'the mix, 512': mix } }) => mix[field] / mix.messages);
  printTable([
    ['', 'counted', 'intended'],
    [
      'moves among the messages of the mix',
      percent(share('moves'), 1),
      percent(share('intended'), 1),
    ],
  ]);
}

/** @param {Round[]} rounds */
function printBursts(rounds) {
  printTable([
    [`${BURST} moves at once, with ${BURST_SYNC_MS} ms added to each sync`],
    ['  in private chats', duration(median(rounds, ({ bursts }) => bursts.private))],
    ['  in one room', duration(median(rounds, ({ bursts }) => bursts.room))],
  ]);
}

/** @param {Round[]} rounds */
function printCandidates(rounds) {
  const ranked = rankCandidates(rounds);
  printTable([
    [`the dearest of ${ranked.length} candidates`, 'CPU each', 'to the mix'],
    ...ranked
      .slice(0, CANDIDATES_SHOWN)
      .map(({ name, cpu }) => [`  ${name}`, duration(cpu), times(cpu / mixCpu(rounds))]),
  ]);
}

/** Those whose loads were not measured are left out. @param {Round[]} rounds */
function printRatios(rounds) {
  /** @param {string} name */
  const rate = (name) => median(rounds, ({ loads }) => loads[name]?.rate ?? NaN);
  /** @param {string} label @param {number} ratio @param {(ratio: number) => string} show @returns {Row[]} */
  const row = (label, ratio, show) => (Number.isNaN(ratio) ? [] : [[label, show(ratio)]]);
  const [dearest] = rankCandidates(rounds);
  printTable([
    ...SHARES.flatMap(([label, one, other]) => row(label, rate(one) / rate(other), percent)),
    ...row(
      'group commit against --max-batch 1, with slow syncs',
      rate('slow syncs, 64') / rate('slow syncs, --max-batch 1, 64'),
      times,
    ),
    [
      'time for one room against private chats',
      times(
        median(rounds, ({ bursts }) => bursts.room) /
          median(rounds, ({ bursts }) => bursts.private),
      ),
    ],
    ['CPU of the dearest message against the mix', times(dearest.cpu / mixCpu(rounds))],
    [`  ${dearest.name}`],
  ]);
}

/** @param {Round[]} rounds @param {Record<string, { server: import('./wrk.mjs').Server }>} loads */
function printMemory(rounds, loads) {
  printTable([
    ['resident memory after each round', ...rounds.map((_, index) => `${index + 1}`), 'peak'],
    ...['the mix, 512', 'moves, 900', 'many players, 512']
      .filter((name) => name in loads)
      .map((name) => [
        `  ${name}`,
        ...rounds.map((round) => megabytes(round.loads[name].memory)),
        megabytes(memoryOf(loads[name].server, 'VmHWM')),
      ]),
  ]);
}

/** @param {Round[]} rounds @param {Record<string, { server: import('./wrk.mjs').Server }>} loads */
export function report(rounds, loads) {
  printLoads(rounds);
  printBursts(rounds);
  printCandidates(rounds);
  printRatios(rounds);
  printMemory(rounds, loads);
}
