// Measures the server over HTTP. Rates swing from run to run, so the measurements are interleaved,
// and only ratios of their medians are to be compared.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { playedWords, Server } from '../../tests/e2e/support/hangbot.mjs';
import { diskWith } from '../../tests/stress/support.mjs';
import { measureCandidates } from './http/dearest.mjs';
import { writeMixGames } from './http/mix-games.mjs';
import { measureMix } from './http/mix.mjs';
import { MANY_PLAYERS, measurePlain, storeManyPlayers, writeGames } from './http/plain.mjs';
import { report } from './http/report.mjs';
import { BURST_SYNC_MS, measureBursts } from './http/room.mjs';
import { startAndSettle, withConnections } from './http/servers.mjs';
import { runWrk } from './http/wrk.mjs';
import { heldOutWords } from './word-lists.mjs';

/** @typedef {import('./http/wrk.mjs').Sample} Sample */
/** @typedef {Record<string, { server: Server, measure: () => Promise<Sample> }>} Loads each name ends with its connections */

function readOptions() {
  const { values } = parseArgs({
    options: { seconds: { type: 'string' }, rounds: { type: 'string' }, only: { type: 'string' } },
  });
  const { seconds = '4', rounds = '3', only } = values;
  if (
    ![seconds, rounds].every((value) => /^[1-9]\d*$/.test(value)) ||
    (only ?? 'quick') !== 'quick'
  ) {
    console.error('--seconds and --rounds take a whole number from 1, and --only takes "quick".');
    process.exit(2);
  }
  return { seconds: Number(seconds), roundCount: Number(rounds), isQuick: only === 'quick' };
}

const { seconds, roundCount, isQuick } = readOptions();
const played = await playedWords(['--strategy', 'classic']);
const games = writeGames(played);
const known = played.map(({ word }) => word);
const unseen = heldOutWords(known);

/** @type {Server[]} */
const servers = [];

/** @param {ConstructorParameters<typeof Server>[0]} [options] */
async function start(options) {
  const server = await startAndSettle(new Server(options));
  servers.push(server);
  return server;
}

/** @param {Server} server @param {number} connections @param {{ players?: number, ids?: boolean, isSlow?: boolean }} [options] */
const plain = (server, connections, options) => ({
  server,
  measure: () => measurePlain({ server, connections, seconds, games, ...options }),
});

/** @param {Server} server @returns {Promise<Loads>} */
async function quickLoads(server) {
  const mix = { server: await start(), connections: 512, seconds };
  const mixGames = await withConnections(mix.server, 1, () =>
    writeMixGames(mix.server, { known, unseen }),
  );
  return {
    '/healthz, 512': {
      server,
      measure: () => runWrk({ server, connections: 512, seconds }, { path: '/healthz' }),
    },
    'moves, 512': plain(server, 512),
    'the mix, 512': { server: mix.server, measure: () => measureMix(mix, mixGames) },
  };
}

/** @param {Server} server @param {string} postgresUrl @returns {Promise<Loads>} */
async function otherLoads(server, postgresUrl) {
  console.error('Storing a million players...');
  const crowded = await start();
  await storeManyPlayers({ server: crowded, connections: 64, seconds, games });
  const env = diskWith({ DISK_SYNC_MS: '2' });
  return {
    'moves, 64': plain(server, 64),
    'moves, 256': plain(server, 256),
    'moves, 900': plain(server, 900),
    'with ids, 512': plain(await start(), 512, { ids: true }),
    'many players, 512': plain(crowded, 512, { players: MANY_PLAYERS }),
    'PostgreSQL, 512': plain(await start({ db: postgresUrl }), 512),
    'slow syncs, 64': plain(await start({ env }), 64),
    'slow syncs, --max-batch 1, 64': plain(await start({ env, args: ['--max-batch', '1'] }), 64, {
      isSlow: true,
    }),
  };
}

/** Its module looks for PostgreSQL as it loads, and a quick run needs none. */
async function startPostgres() {
  const { Postgres } = await import('../../tests/peers/postgres.mjs');
  return new Postgres().create();
}

const postgres = isQuick ? null : await startPostgres();
try {
  console.error('Starting the servers...');
  const server = await start();
  const loads = {
    ...(await quickLoads(server)),
    ...(postgres && (await otherLoads(server, postgres.newDatabase()))),
  };
  const slowDisk = await start({ env: diskWith({ DISK_SYNC_MS: `${BURST_SYNC_MS}` }) });
  const forCandidates = await start();
  /** @type {import('./http/report.mjs').Round[]} */
  const rounds = [];
  while (rounds.length < roundCount) {
    console.error(`Round ${rounds.length + 1} of ${roundCount}...`);
    /** @type {Record<string, Sample>} */
    const samples = {};
    for (const [name, { measure }] of Object.entries(loads)) samples[name] = await measure();
    rounds.push({
      loads: samples,
      bursts: await measureBursts(slowDisk),
      costs: await measureCandidates(forCandidates, unseen),
    });
  }
  console.log(
    `${cpus().length} cores of ${cpus()[0].model}, shared with wrk; medians of ${roundCount} rounds of ${seconds} s\n`,
  );
  report(rounds, loads);
  for (const each of servers) await each.stop();
} finally {
  await postgres?.destroy();
}
