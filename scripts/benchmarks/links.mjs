// Measures the links: many players at once against one, and what all four cost while idle.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { DiscordStandIn } from '../../tests/e2e/support/discord-stand-in.mjs';
import { eventually, newFile, program, Server, sleep } from '../../tests/e2e/support/hangbot.mjs';
import { TelegramStandIn } from '../../tests/e2e/support/telegram-stand-in.mjs';
import { Ngircd } from '../../tests/peers/support/ngircd.mjs';
import { Prosody } from '../../tests/peers/support/prosody.mjs';
import { countsOf, startAndSettle } from './http/servers.mjs';
import { memoryOf } from './memory.mjs';
import { duration, median, megabytes, printTable } from './table.mjs';

/** @typedef {Record<string, string>} Environment */

const PLAYERS = 200;
const DELAY_MS = 50;
const SECRET = 'blacksmith';
const SETTLE_MS = 1000;
const MOST = { ratio: 3, bytes: 15e6, shareOfCore: 0.001 };

const { values } = parseArgs({
  options: {
    against: { type: 'string' },
    rounds: { type: 'string', default: '3' },
    seconds: { type: 'string', default: '60' },
  },
});
const [seconds, rounds] = [values.seconds, values.rounds].map(Number);
assert.ok(
  [seconds, rounds].every((value) => Number.isInteger(value) && value > 0),
  '--seconds and --rounds must be whole numbers above 0',
);

/** @param {boolean} isMet @param {string} complaint */
function demand(isMet, complaint) {
  if (isMet) return;
  console.error(`${complaint}\n`);
  process.exitCode = 1;
}

/** @param {Server} server */
const linksUp = async (server) =>
  (await server.get('/metrics')).text.match(/^hangbot_link_up\S+ 1$/gm)?.length ?? 0;

/** Seconds, in ticks of 10 ms. It counts threads that have ended too. @param {Server} server */
function cpuOf(server) {
  const fields = readFileSync(`/proc/${server.process.child.pid}/stat`, 'utf8').split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/** Waits until it is quiet, too. @param {Server} server @param {number} links how many it must connect */
async function startLinked(server, links) {
  await startAndSettle(server);
  await eventually(async () => (await linksUp(server)) === links, 30);
  await eventually(async () => {
    const before = cpuOf(server);
    await sleep(SETTLE_MS);
    return cpuOf(server) === before;
  });
  return server;
}

async function measurePlayers() {
  const telegram = await new TelegramStandIn({ delay: DELAY_MS }).start();
  const args = ['--secrets', newFile('secrets.txt', SECRET)];
  const server = await startLinked(new Server({ args, env: telegram.env }), 1);
  let lastUser = 0;

  /** A new player wins a game, waiting for each reply. @param {string} way */
  async function play(way) {
    const who = { user: ++lastUser };
    let shown = await telegram.say('play', who);
    for (const letter of SECRET.toUpperCase())
      shown = await (way === 'taps' ? telegram.tap(shown, letter, who) : telegram.say(letter, who));
    assert.ok(shown.text.includes([...SECRET.toUpperCase()].join(' ')), shown.text);
  }

  /** @param {number} players @param {string} way */
  async function time(players, way) {
    const before = await countsOf(server);
    const started = performance.now();
    await Promise.all(Array.from({ length: players }, () => play(way)));
    const taken = (performance.now() - started) / 1000;
    assert.equal((await countsOf(server)).moves - before.moves, players * (1 + SECRET.length));
    return taken;
  }

  const table = [[`a game on Telegram, ${DELAY_MS} ms a call`, '1 player', `${PLAYERS}`, 'ratio']];
  for (const way of ['typing', 'taps']) {
    const pairs = /** @type {Record<string, number>[]} */ ([]);
    for (let round = 0; round < rounds; round++)
      pairs.push({ one: await time(1, way), many: await time(PLAYERS, way) });
    const [one, many] = ['one', 'many'].map((key) => median(pairs.map((pair) => pair[key])));
    table.push([`by ${way}`, duration(one), duration(many), (many / one).toFixed(2)]);
    demand(many / one <= MOST.ratio, `By ${way}, they took over ${MOST.ratio} times as long.`);
  }
  printTable(table);
  await server.stop();
  await telegram.stop();
}

/** All four use TLS, since that is what takes the memory. */
async function startServices() {
  const prosody = /** @type {any} */ (await Prosody.start());
  const ngircd = await new Ngircd().start();
  /** @param {string} key @param {string} cert */
  const identity = (key, cert) => ({ key: readFileSync(key), cert: readFileSync(cert) });
  const byAddress = identity(join(ngircd.folder, 'key.pem'), ngircd.caFile);
  const byName = identity(join(prosody.folder, 'localhost.key'), prosody.certificate);
  const telegram = await new TelegramStandIn(/** @type {{}} */ ({ tls: byAddress })).start();
  const discord = await new DiscordStandIn().start(byName);
  const services = [prosody, ngircd, telegram, discord];
  const authorities = newFile('authorities.pem', [byAddress.cert, byName.cert].join('\n'));
  return {
    env: Object.assign({}, ...services.map(({ env }) => env), { HANGBOT_CA_FILE: authorities }),
    stop: () => Promise.all(services.map((service) => service.stop())),
  };
}

/** @param {Environment} env that of all four links */
async function measureMemory(env) {
  /** @type {{ name: string, links: number, options: object }[]} */
  const choices = [
    { name: 'no link', links: 0, options: {} },
    { name: 'all four links', links: 4, options: { env } },
  ];
  if (values.against) {
    const command = [resolve(values.against, 'build/hangbot')];
    const libraries = execFileSync('ldd', [program], { encoding: 'utf8' });
    const LD_PRELOAD = libraries.match(/\/\S*lib(curl|strophe|wslay)\S*/g).join(' ');
    choices.push(
      { name: 'the other build', links: 0, options: { command } },
      {
        name: "it, with the links' libraries",
        links: 0,
        options: { command, env: { LD_PRELOAD } },
      },
    );
  }
  const samples = choices.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < rounds; round++)
    for (const [at, { links, options }] of choices.entries()) {
      const server = await startLinked(new Server(options), links);
      samples[at].push(memoryOf(server, 'VmRSS'));
      await server.stop();
    }
  const bytes = samples.map(median);
  printTable([
    ['a server with', 'resident', 'over none'],
    ...choices.map(({ name }, at) => [name, megabytes(bytes[at]), megabytes(bytes[at] - bytes[0])]),
  ]);
  demand(bytes[1] - bytes[0] <= MOST.bytes, `The links add over ${megabytes(MOST.bytes)}.`);
}

/** @param {Environment} env that of all four links */
async function measureIdleness(env) {
  const servers = [await startLinked(new Server(), 0), await startLinked(new Server({ env }), 4)];
  const before = servers.map(cpuOf);
  await sleep(seconds * 1000);
  const used = servers.map((server, at) => cpuOf(server) - before[at]);
  assert.equal(await linksUp(servers[1]), 4);
  printTable([
    [`idle for ${seconds} s with`, 'CPU', 'of a core'],
    ...['no link', 'all four links'].map((name, at) => [
      name,
      `${used[at].toFixed(2)} s`,
      `${((100 * used[at]) / seconds).toFixed(3)}%`,
    ]),
  ]);
  demand(
    (used[1] - used[0]) / seconds <= MOST.shareOfCore,
    `Idle links use over ${100 * MOST.shareOfCore}% of a core.`,
  );
  for (const server of servers) await server.stop();
}

await measurePlayers();
const services = await startServices();
await measureMemory(services.env);
await measureIdleness(services.env);
await services.stop();
