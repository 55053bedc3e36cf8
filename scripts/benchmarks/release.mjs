// Measures this tree against an earlier release. The two take turns, and swap who goes first, so
// that a drift in the machine's speed favours neither.
import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { launch, playedWords, root, Server } from '../../tests/e2e/support/hangbot.mjs';
import { writeMixGames } from './http/mix-games.mjs';
import { measureMix } from './http/mix.mjs';
import { startAndSettle, withConnections } from './http/servers.mjs';
import { duration, median, printTable } from './table.mjs';
import { heldOutWords } from './word-lists.mjs';

/** @typedef {Record<string, number>} Figures seconds, by the label of their row */

const RELEASE = { name: '1.1', commit: '459d801' };
const CONNECTIONS = 512;

function readOptions() {
  const { values } = parseArgs({
    options: {
      against: { type: 'string' },
      only: { type: 'string' },
      seconds: { type: 'string', default: '4' },
      rounds: { type: 'string' },
    },
  });
  const { against, only, seconds, rounds } = values;
  if (
    ![seconds, rounds ?? '1'].every((value) => /^[1-9]\d*$/.test(value)) ||
    ![undefined, 'mix', 'tests'].includes(only)
  ) {
    console.error(
      '--seconds and --rounds take a whole number from 1, and --only "mix" or "tests".',
    );
    process.exit(2);
  }
  return { against, only, seconds: Number(seconds), rounds: rounds && Number(rounds) };
}

/** Runs a script, which must succeed, and gives its stderr. @param {string} script @param {string} cwd */
async function shell(script, cwd) {
  const { status, stdout, stderr } = await launch('bash', ['-o', 'pipefail', '-c', script], { cwd })
    .ended;
  assert.equal(
    status,
    0,
    `${script} failed in ${cwd}:\n${stdout.slice(-4000)}${stderr.slice(-4000)}`,
  );
  return stderr;
}

/** Unpacks the release from git, the first time, and gives its folder. */
async function unpackRelease() {
  const folder = `build/release-${RELEASE.name}`;
  await shell(
    `[ -d ${folder} ] || { mkdir -p ${folder}.part &&
      git archive ${RELEASE.commit} | tar -x -C ${folder}.part && mv ${folder}.part ${folder}; }`,
    root,
  );
  return join(root, folder);
}

/** @param {string} tree @param {string} targets */
const make = (tree, targets) => shell(`make -j${cpus().length} ${targets}`, tree);

/** @param {(() => Promise<Figures>)[]} measures the release's, and this tree's @param {number} rounds */
async function compare(measures, rounds) {
  /** @type {Figures[][]} */
  const samples = [[], []];
  for (let round = 0; round < rounds; round++) {
    console.error(`Round ${round + 1} of ${rounds}...`);
    for (const side of round % 2 ? [1, 0] : [0, 1]) samples[side].push(await measures[side]());
  }
  /** @param {number} ratio */
  const percent = (ratio) => `${(100 * ratio).toFixed(0)}%`;
  /** @param {string} label @returns {import('./table.mjs').Row} */
  function row(label) {
    const [old, now] = samples.map((side) => side.map((figures) => figures[label]));
    const ratios = now.map((figure, round) => figure / old[round]);
    const range = `${percent(Math.min(...ratios))}-${percent(Math.max(...ratios))}`;
    return [label, duration(median(old)), duration(median(now)), percent(median(ratios)), range];
  }
  printTable([
    [`medians of ${rounds}`, RELEASE.name, 'this tree', 'ratio', 'its range'],
    ...Object.keys(samples[0][0]).map(row),
  ]);
}

/**
 * Each server records the games for itself, from the same seed, since its questions may differ.
 * @param {string[]} trees @param {number} seconds @param {number} rounds
 */
async function compareMix(trees, seconds, rounds) {
  const known = (await playedWords(['--strategy', 'greedy'])).map(({ word }) => word);
  const words = { known, unseen: heldOutWords(known) };
  const servers = [];
  const measures = [];
  for (const tree of trees) {
    const server = await startAndSettle(new Server({ command: [join(tree, 'build/hangbot')] }));
    const games = await withConnections(server, 1, () => writeMixGames(server, words));
    servers.push(server);
    measures.push(async () => {
      const { cpu } = await measureMix({ server, connections: CONNECTIONS, seconds }, games);
      return { 'CPU for a message of the realistic mix': cpu };
    });
  }
  await compare(measures, rounds);
  for (const server of servers) await server.stop();
}

/** @param {string} tree @returns {Promise<Figures>} */
async function timeTests(tree) {
  const stderr = await shell("LC_NUMERIC=C TIMEFORMAT='%R %U %S'; time scripts/test", tree);
  const [wall, user, system] = stderr.trimEnd().split('\n').at(-1).split(' ').map(Number);
  return { 'scripts/test after a build, by the wall clock': wall, '  its CPU': user + system };
}

/** @param {string[]} trees @param {number} rounds */
async function compareTests(trees, rounds) {
  for (const tree of trees) await make(tree, "$(ls tests/unit/*.c | sed 's|^|build/|; s|\\.c$||')");
  await compare(
    trees.map((tree) => () => timeTests(tree)),
    rounds,
  );
}

const { against, only, seconds, rounds } = readOptions();
const trees = [against ? resolve(against) : await unpackRelease(), root];
console.error('Building...');
for (const tree of trees) await make(tree, 'all');
console.log(`${cpus().length} cores of ${cpus()[0].model}\n`);
if (only !== 'tests') await compareMix(trees, seconds, rounds ?? 5);
if (only !== 'mix') await compareTests(trees, rounds ?? 1);
