// Measures how long a player waits while one other address floods the page, at the default limits.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { launch, newFile, root, Server, sleep } from '../../tests/e2e/support/hangbot.mjs';
import { countsOf, startAndSettle, withConnections } from './http/servers.mjs';
import { count, duration, printTable } from './table.mjs';

/** @typedef {{ name: string, path?: string, body: string, hasCookies?: boolean }} Flood */

const CONNECTIONS = 32;
const LIST_BYTES = 32000;
const PAUSE_MS = 10;
const MOST_RATIO = 2;

const { values } = parseArgs({
  options: { seconds: { type: 'string', default: '3' }, rounds: { type: 'string', default: '3' } },
});
const [seconds, rounds] = [values.seconds, values.rounds].map(Number);
assert.ok(
  [seconds, rounds].every((value) => Number.isInteger(value) && value > 0),
  '--seconds and --rounds must be whole numbers above 0',
);

const words = readFileSync(`${root}/data/solver/british-english.txt`, 'utf8')
  .match(/^[a-z]{8}$/gm)
  ?.filter((_, at) => at % 50 === 0)
  .slice(0, 100);
assert.ok(words?.length === 100);

/** @param {string} text */
const message = (text) => JSON.stringify({ text, turn: 0 });
/** @param {string} clue */
const challenge = (clue) => message(`challenge ${words.map((word) => word + clue).join('\n')}`);

/** The first is what the others are compared with. @type {Flood[]} */
const floods = [
  { name: 'play', body: message('play') },
  { name: 'forget me', body: message('forget me') },
  { name: 'a challenge of 100 words', body: challenge('') },
  {
    name: 'the same with long clues, and invented cookies',
    body: challenge(`: ${'a long clue '.repeat(19)}`),
    hasCookies: true,
  },
  { name: '/api/list: a: a a a ...', path: '/api/list', body: 'a:'.padEnd(LIST_BYTES, ' a') },
  {
    name: '/api/list: a row of doubled quotes',
    path: '/api/list',
    body: 'a,b,c,d,'.padEnd(LIST_BYTES, 'a""'),
  },
];

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Each move is by a new player of the webhook, so that none is over a limit. @param {Server} server */
async function timeMoves(server) {
  const waits = [];
  for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
    const started = performance.now();
    await server.say(`player ${waits.length}`, 'play');
    waits.push((performance.now() - started) / 1000);
    await sleep(PAUSE_MS);
  }
  return waits;
}

/** A new server has all its allowances to give, which is the worst case. @param {Flood} flood */
async function measure({ path = '/api/message', body, hasCookies }) {
  const server = await startAndSettle(
    new Server({ args: ['--rate-limit', '120', '--trusted-proxies', '127.0.0.1'] }),
  );
  const script = fileURLToPath(new URL('http/flood.lua', import.meta.url));
  const wrk = launch('wrk', [
    ...['-t1', `-c${CONNECTIONS}`, `-d${seconds}`, '-s', script, server.url + path],
    ...['--', newFile('body', body), hasCookies ? 'cookies' : 'none'],
  ]);
  const waits = await withConnections(server, 1, () => timeMoves(server));
  const { status, stdout, stderr } = await wrk.ended;
  assert.equal(status, 0, stdout + stderr);
  const { messages } = await countsOf(server);
  await server.stop();
  return {
    wait: median(waits),
    slowest: Math.max(...waits),
    sent: Number(/(\d+) requests in/.exec(stdout)?.[1]),
    played: messages - waits.length,
  };
}

const samples = floods.map(() => /** @type {Awaited<ReturnType<typeof measure>>[]} */ ([]));
for (let round = 0; round < rounds; round++)
  for (const [at, flood] of floods.entries()) samples[at].push(await measure(flood));

/** @param {number} at @param {keyof (typeof samples)[0][0]} name */
const figure = (at, name) => median(samples[at].map((sample) => sample[name]));
const ratios = floods.map((_, at) => figure(at, 'wait') / figure(0, 'wait'));
printTable([
  ['under a flood of', 'requests', 'played', 'slowest', 'median wait', 'ratio'],
  ...floods.map(
    ({ name }, at) =>
      /** @type {import('./table.mjs').Row} */ ([
        name,
        count(figure(at, 'sent')),
        count(figure(at, 'played')),
        duration(figure(at, 'slowest')),
        duration(figure(at, 'wait')),
        ratios[at].toFixed(2),
      ]),
  ),
]);
if (Math.max(...ratios) > MOST_RATIO) {
  console.error(`A flood made another player wait over ${MOST_RATIO} times as long as under play.`);
  process.exitCode = 1;
}
