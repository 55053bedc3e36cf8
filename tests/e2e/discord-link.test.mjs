import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { sql } from '../stress/support.mjs';
import { appOn, apps } from './support/apps.mjs';
import { APPLICATION, DiscordStandIn, TOKEN } from './support/discord-stand-in.mjs';
import { discordPublicKey } from './support/gateways.mjs';
import { eventually, newFile, newFolder, run, Server, sleep } from './support/hangbot.mjs';
import { discordScenes, scenes } from './support/tapping.mjs';

const [HEARTBEAT, IDENTIFY, RESUME] = [1, 2, 6];
const args = ['--secrets', newFile('secrets.txt', 'maze')];
const ann = { user: '1', name: 'Ann' };
const until = (attempt) => eventually(attempt, 30);
const isUp = async (server) =>
  /link_up{link="discord"} 1/.test((await server.get('/metrics')).text);

/** `settings` are the stand-in's. */
function linkTest(title, { tls, env, isDown, ...settings }, body) {
  test(title, { timeout: 60_000 }, async (context) => {
    const discord = await Object.assign(new DiscordStandIn(), settings).start(tls);
    context.after(() => discord.stop());
    const server = await new Server({ args, env: { ...discord.env, ...env } }).start();
    context.after(() => server.process.child.kill('SIGKILL'));
    if (!isDown) await discord.untilLive();
    await body(discord, server);
    await server.stop();
    const { stdout, stderr } = server.process.output;
    assert.ok(!(stdout + stderr).includes(TOKEN));
  });
}

function newCertificate() {
  const [key, cert] = ['key', 'cert'].map((name) => join(newFolder(), name));
  const options =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', [...options.split(' '), '-keyout', key, '-out', cert], { stdio: 'pipe' });
  return {
    tls: { key: readFileSync(key), cert: readFileSync(cert) },
    env: { HANGBOT_CA_FILE: cert },
  };
}
const certificate = newCertificate();

describe('the Discord link', { concurrency: 4 }, () => {
  linkTest(
    'says how to reach it, adds its command, and says goodbye',
    { commands: [{ name: 'other' }] },
    async (discord, server) => {
      await until(() =>
        server.process.output.stdout.includes(`authorize?client_id=${APPLICATION}`),
      );
      await until(() => isUp(server));
      assert.deepEqual(
        discord.commands.map(({ name }) => name),
        ['other', 'hangman'],
      );
      assert.equal(discord.sent(IDENTIFY)[0].d.intents, 0);
      await server.stop();
      await until(() => discord.closeCodes.length);
      assert.deepEqual(discord.closeCodes, [1000]);
    },
  );

  linkTest('plays both games by taps and forms, over TLS', certificate, async (discord) => {
    const post = async (_, body) => ({
      status: 200,
      text: JSON.stringify(await discord.interact(JSON.parse(body))),
    });
    for (const scene of [
      scenes['both games, in private'],
      scenes['both games, in a room of three'],
      ...Object.values(discordScenes),
    ])
      await scene(appOn({ post }, 'discord'));
  });

  linkTest(
    'shares its players with the endpoint',
    { env: { HANGBOT_DISCORD_PUBLIC_KEY: discordPublicKey } },
    async (discord, server) => {
      await appOn(server, 'discord').say('play', ann);
      assert.match((await discord.say('m', ann)).text, /M _ _ _/);
    },
  );

  linkTest('answers a burst that is larger than its queue', {}, async (discord) => {
    const all = Array.from({ length: 300 }, (_, user) => discord.say('5', { user, name: 'A' }));
    for (const { text } of await Promise.all(all)) assert.match(text, /How about/);
  });

  linkTest('tells a player when the database has failed', {}, async (discord, server) => {
    sql(
      server.db,
      `CREATE TRIGGER refusal BEFORE INSERT ON conversations
       BEGIN SELECT RAISE(ABORT, 'refused'); END`,
    );
    assert.match((await discord.say('play', ann)).text, /^My database is unavailable/);
  });

  linkTest('resumes, and plays what it missed unless that would do harm', {}, async (discord) => {
    const bob = { user: '2', name: 'Bob' };
    const board = await discord.say('play', ann);
    await discord.say('5', bob);
    discord.drop();
    discord.tap(board, 'Q', ann, discord.newId(3600));
    discord.say('no', bob, discord.newId(30));
    assert.match(
      (await discord.tap(board, 'M', ann, discord.newId(30))).text,
      /M _ _ _[^]*9 lives/,
    );
    assert.match((await discord.say('board', bob)).text, /13 lives left/);
    assert.deepEqual(
      [discord.sent(IDENTIFY).length, discord.sent(RESUME).map(({ d }) => d.seq)],
      [1, [3]],
    );
  });

  for (const [cause, interrupt, next] of [
    ['a request to reconnect', (discord) => discord.send({ op: 7, d: null }), RESUME],
    ['a session that can be resumed', (discord) => discord.send({ op: 9, d: true }), RESUME],
    ['an invalid session', (discord) => discord.send({ op: 9, d: false }), IDENTIFY],
    ['close code 4000', (discord) => discord.close(4000), RESUME],
    ['close code 4009', (discord) => discord.close(4009), IDENTIFY],
    ['an oversized event', (discord) => discord.dispatch('X', 'x'.repeat(5e6)), IDENTIFY],
    ['text that is not UTF-8', (discord) => discord.send(Buffer.from([255])), IDENTIFY],
  ])
    linkTest(`comes back after ${cause}`, {}, async (discord) => {
      await discord.say('play', ann);
      interrupt(discord);
      const logins = () => discord.payloads.map(({ op }) => op).filter((op) => op !== HEARTBEAT);
      await until(() => logins().length > 1);
      assert.deepEqual(logins(), [IDENTIFY, next]);
      assert.match((await discord.say('m', ann)).text, /M _ _ _/);
    });

  linkTest(
    'sends heartbeats, and resumes when they go unanswered',
    { heartbeatMs: 1000 },
    async (discord) => {
      await until(() => discord.sent(HEARTBEAT).length >= 3);
      assert.deepEqual([discord.sent(HEARTBEAT).at(-1).d, discord.closeCodes], [1, []]);
      discord.acknowledges = false;
      await until(() => discord.sent(RESUME).length);
      assert.equal(discord.closeCodes[0], 4000);
    },
  );

  linkTest('sends a heartbeat when asked', { heartbeatMs: 1e12 }, async (discord) => {
    discord.send({ op: HEARTBEAT, d: null });
    await until(() => discord.sent(HEARTBEAT).length);
  });

  const tooFast = (path, seconds) => ({
    path,
    status: 429,
    body: { retry_after: seconds, global: false },
  });
  linkTest(
    'waits as long as a 429 asks',
    { faults: [tooFast(/gateway/, 2), tooFast(/callback/, 0.8)] },
    async (discord) => {
      assert.match((await discord.say('play', ann)).text, /_ _ _ _/);
      for (const [path, ms] of [
        [/gateway/, 2000],
        [/callback/, 800],
      ]) {
        const [first, second] = discord.calls.filter(({ route }) => path.test(route));
        assert.ok(second.at - first.at >= ms - 5);
      }
    },
  );

  linkTest('skips malformed events, and bots', {}, async (discord) => {
    for (const text of [
      '',
      '{',
      'null',
      '[]',
      '{"op":"0"}',
      '{"op":0}',
      '{"op":10}',
      '{"op":1e99}',
      '['.repeat(1e5),
    ])
      discord.send(Buffer.from(text));
    const good = apps.discord.command('play', { ...ann, id: 1 });
    for (const change of [
      { token: '../../x' },
      { id: '..' },
      { token: 't'.repeat(1e5) },
      { type: 99 },
      { user: 7 },
      { user: { ...good.user, bot: true } },
    ])
      discord.dispatch('INTERACTION_CREATE', { ...good, ...change });
    assert.match((await discord.say('5', ann)).text, /How about/);
    assert.equal(discord.calls.filter(({ route }) => /callback/.test(route)).length, 1);
  });

  linkTest(
    'keeps every answered move through kill -9, and doubles none',
    {},
    async (discord, server) => {
      const players = Array.from({ length: 60 }, (_, user) => ({
        user,
        name: 'A',
        move: discord.newId(),
      }));
      await Promise.all(players.map((who) => discord.say('8', who)));
      const answered = new Set();
      await Promise.race(
        players.map((who) => discord.say('no', who, who.move).then(() => answered.add(who))),
      );
      await server.stop('SIGKILL');
      discord.drop();
      await server.start();
      await discord.untilLive();
      for (const who of [...answered])
        assert.match((await discord.say('board', who)).text, /12 lives left/);
      for (const who of players.filter((each) => !answered.has(each)))
        assert.match((await discord.say('no', who, who.move)).text, /12 lives left/);
    },
  );

  for (const [fault, settings, expected] of [
    ['a wrong token', { env: { HANGBOT_DISCORD_TOKEN: 'wrong' } }, /refuses the token/],
    [
      'an endpoint in the way',
      { endpointUrl: 'https://bot.example/discord' },
      /Endpoint URL. Clear/,
    ],
    ['an unknown certificate', { tls: certificate.tls }, /HANGBOT_CA_FILE/],
    ["the last of the day's logins", { identifiesLeft: 100 }, /today's logins/],
  ])
    linkTest(
      `explains ${fault} once, and does not log in`,
      { ...settings, isDown: true },
      async (discord, server) => {
        await until(() => expected.test(server.log));
        const { length } = discord.calls;
        await sleep(1500);
        assert.deepEqual(
          [discord.calls.length, discord.payloads, await isUp(server)],
          [length, [], false],
        );
        assert.equal(server.log.match(/discord: /g).length, 1);
      },
    );

  linkTest('counts logins across restarts', { identifiesLeft: 101 }, async (discord, server) => {
    await server.crashAndRestart();
    await until(() => /today's logins/.test(server.log));
    assert.equal(discord.identifiesLeft, 100);
  });

  for (const code of [4004, 4014])
    linkTest(`stays down after close code ${code}`, {}, async (discord, server) => {
      discord.close(code);
      await until(() => /Discord refuses/.test(server.log));
      await sleep(1500);
      assert.deepEqual([discord.isLive, await isUp(server)], [false, false]);
    });

  test('refuses bad settings before it starts', async () => {
    for (const [name, value] of [
      ['HANGBOT_DISCORD_API', 'ftp://127.0.0.1/api'],
      ['HANGBOT_DISCORD_TOKEN', 'Bot a\r\nb'],
    ]) {
      const discord = await new DiscordStandIn().start();
      const { status, stderr } = await run(['serve', '--listen', '127.0.0.1:0'], {
        env: { ...discord.env, [name]: value },
      });
      discord.stop();
      assert.ok(status !== 0 && stderr.includes(name), stderr);
    }
  });
});
