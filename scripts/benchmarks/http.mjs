// Measures durable moves a second with wrk. Rates swing from run to run, so the measurements are
// interleaved, and only ratios of their medians are to be compared.
import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import {
  eventually,
  launch,
  newFile,
  playedWords,
  program,
  root,
  Server,
} from '../../tests/e2e/support/hangbot.mjs';
import { showing } from '../../tests/e2e/support/player.mjs';
import { Postgres } from '../../tests/peers/postgres.mjs';
import { diskWith, sql } from '../../tests/stress/support.mjs';
import { memoryOf } from './memory.mjs';
import { count, duration, megabytes, printTable } from './table.mjs';

/** @typedef {{ server: Server, connections: number, players?: number, ids?: boolean, path?: string }} Load */
/** @typedef {{ rate: number, p50: number, p99: number, slowest: number, memory: number }} Sample */

const ROUNDS = 3;
const FEW_PLAYERS = 5000;
const MANY_PLAYERS = 1000000;
const WORD_STEP = 20;

const { values } = parseArgs({ options: { seconds: { type: 'string' } } });
const seconds = Number(values.seconds ?? 4);

/** Every message of an honest player's game, for words from across the dictionary. */
async function writeGames() {
  const games = (await playedWords(['--strategy', 'classic'])).filter(
    (_, index) => index % WORD_STEP === 0,
  );
  const lines = games.map(({ word, guesses }) =>
    [
      `hangman:+${showing(word, '')}`,
      ...[...guesses].map((_, turn) => showing(word, guesses.slice(0, turn + 1)).toUpperCase()),
    ].join('\t'),
  );
  return newFile('games.tsv', lines.join('\n'));
}

/** It logs each request as usual, to nowhere. @param {Server} server */
async function startAndSettle(server) {
  server.command = ['sh', '-c', 'exec "$@" 2>/dev/null', 'sh', program];
  await server.start();
  await eventually(async () => JSON.parse((await server.get('/api/winrate')).text).ready);
  return server;
}

/** @param {Server} server */
const movesOf = async (server) =>
  Number(/^hangbot_moves_total (\d+)/m.exec((await server.get('/metrics')).text)?.[1]);

/** @param {Load} load @returns {Promise<Sample>} */
async function measure({ server, connections, players = FEW_PLAYERS, ids = false, path }) {
  const script = path
    ? ['report.lua', server.url + path]
    : ['games.lua', server.url, '--', games, `${players}`, ids ? 'ids' : 'none'];
  const movesBefore = await movesOf(server);
  const args = ['-t1', `-c${connections}`, `-d${seconds}`, '--timeout', '10', '-s', ...script];
  const { stdout, stderr } = await launch('wrk', args, { cwd: join(root, 'scripts/benchmarks') })
    .ended;
  const result = JSON.parse(stdout.slice(stdout.indexOf('{')));
  assert.equal(result.errors, 0, stdout + stderr);
  // The server's own count shows that the requests were moves, and not mistakes.
  if (!path)
    assert.ok(
      (await movesOf(server)) - movesBefore >= 0.99 * result.requests,
      'too few requests were moves',
    );
  return { ...result, rate: result.requests / result.seconds, memory: memoryOf(server, 'VmRSS') };
}

/** Copies the rows of players who have really played, under new keys. @param {Server} server */
async function populate(server) {
  await measure({ server, connections: 64 });
  // wrk keeps back the first request that its script makes.
  await server.say('0', 'hangman 5');
  await server.stop();
  for (const table of ['conversations', 'players'])
    sql(
      server.db,
      `CREATE TEMP TABLE copies AS SELECT t.*, value AS copy FROM ${table} t, generate_series(1, ${MANY_PLAYERS / FEW_PLAYERS - 1});
      UPDATE copies SET key = 'webhook:::' || (substr(key, 11) + copy * ${FEW_PLAYERS});
      ALTER TABLE copies DROP COLUMN copy;
      INSERT INTO ${table} SELECT * FROM copies ORDER BY key;`,
    );
  assert.equal(sql(server.db, 'SELECT count(*) FROM conversations'), `${MANY_PLAYERS}`);
  return startAndSettle(server);
}

/** @param {Sample[]} samples @param {keyof Sample} field */
const median = (samples, field) =>
  samples.map((sample) => sample[field]).sort((one, other) => one - other)[samples.length >> 1];

/** @param {Record<string, Sample[]>} samples @param {Record<string, Load>} loads */
function report(samples, loads) {
  console.log(
    `${cpus().length} cores of ${cpus()[0].model}, shared with wrk; medians of ${ROUNDS} rounds of ${seconds} s\n`,
  );
  printTable([
    ['', 'a second', 'p50', 'p99', 'slowest'],
    ...Object.entries(samples).map(([name, own]) => [
      name,
      count(median(own, 'rate')),
      duration(median(own, 'p50')),
      duration(median(own, 'p99')),
      duration(Math.max(...own.map(({ slowest }) => slowest))),
    ]),
  ]);
  /** @param {string} one @param {string} other */
  const ratio = (one, other) => median(samples[one], 'rate') / median(samples[other], 'rate');
  /** @param {string} one @param {string} other */
  const share = (one, other) => `${(100 * ratio(one, other)).toFixed(0)}%`;
  printTable([
    ['moves against /healthz, at 512 connections', share('moves, 512', '/healthz, 512')],
    ['  with a delivery id on every message', share('with ids, 512', '/healthz, 512')],
    [
      'group commit against --max-batch 1, with slow syncs',
      `${ratio('slow syncs, 64', 'slow syncs, --max-batch 1, 64').toFixed(1)} times`,
    ],
    ...[256, 512, 900].map((connections) => [
      `${connections} connections against 64`,
      share(`moves, ${connections}`, 'moves, 64'),
    ]),
    [
      `${count(MANY_PLAYERS)} stored players against ${count(FEW_PLAYERS)}`,
      share('many players, 512', 'moves, 512'),
    ],
    ['PostgreSQL against SQLite', share('PostgreSQL, 512', 'moves, 512')],
  ]);
  printTable([
    [
      'resident memory after each round',
      ...Array.from({ length: ROUNDS }, (_, round) => `${round + 1}`),
      'peak',
    ],
    ...['moves, 900', 'many players, 512'].map((name) => [
      `  ${name}`,
      ...samples[name].map(({ memory }) => megabytes(memory)),
      megabytes(memoryOf(loads[name].server, 'VmHWM')),
    ]),
  ]);
}

const games = await writeGames();
const postgres = await new Postgres().create();
try {
  console.error('Starting the servers, and storing a million players...');
  const env = diskWith({ DISK_SYNC_MS: '2' });
  const server = await startAndSettle(new Server());
  /** @type {Record<string, Load>} each name ends with its connections */
  const loads = {
    '/healthz, 512': { server, connections: 512, path: '/healthz' },
    ...Object.fromEntries(
      [64, 256, 512, 900].map((connections) => [`moves, ${connections}`, { server, connections }]),
    ),
    'with ids, 512': { server: await startAndSettle(new Server()), connections: 512, ids: true },
    'many players, 512': {
      server: await populate(await startAndSettle(new Server())),
      connections: 512,
      players: MANY_PLAYERS,
    },
    'PostgreSQL, 512': {
      server: await startAndSettle(new Server({ db: postgres.newDatabase() })),
      connections: 512,
    },
    'slow syncs, 64': { server: await startAndSettle(new Server({ env })), connections: 64 },
    'slow syncs, --max-batch 1, 64': {
      server: await startAndSettle(new Server({ env, args: ['--max-batch', '1'] })),
      connections: 64,
    },
  };
  /** @type {Record<string, Sample[]>} */
  const samples = {};
  for (let round = 1; round <= ROUNDS; round++) {
    console.error(`Round ${round} of ${ROUNDS}...`);
    for (const [name, load] of Object.entries(loads))
      (samples[name] ??= []).push(await measure(load));
  }
  report(samples, loads);
  for (const each of new Set(Object.values(loads).map((load) => load.server))) await each.stop();
} finally {
  await postgres.destroy();
}
