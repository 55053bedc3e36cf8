// The Telegram link, against a stand-in for the Bot API.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { sql } from '../stress/support.mjs';
import { eventually, newFile, newFolder, run, Server, sleep } from './support/hangbot.mjs';
import { scenes } from './support/tapping.mjs';
import {
  refusal,
  TelegramStandIn,
  TOKEN,
  tooFast,
  USERNAME,
} from './support/telegram-stand-in.mjs';

const until = (attempt) => eventually(attempt, 30);
const isUp = async (server) =>
  /link_up{link="telegram"} 1/.test((await server.get('/metrics')).text);

const [ann, bob] = [{ user: 7 }, { user: 8, name: 'Bob' }];
const secondsAgo = (seconds) => ({ date: Math.floor(Date.now() / 1000) - seconds });
const linesLike = (server, pattern) => server.log.split('\n').filter((line) => pattern.test(line));

/** Has the next calls of a method get these answers, one each. */
function answerNext(telegram, method, answers) {
  telegram.intercept = (called) => called === method && answers.shift();
}

function selfSigned() {
  const [key, cert] = ['key', 'cert'].map((name) => join(newFolder(), name));
  const options = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test';
  const names = ['-addext', 'subjectAltName=IP:127.0.0.1'];
  const made = spawnSync('openssl', [
    'req',
    ...options.split(' '),
    ...names,
    '-keyout',
    key,
    '-out',
    cert,
  ]);
  assert.equal(made.status, 0, `${made.error ?? made.stderr}`);
  return { tls: { key: readFileSync(key), cert: readFileSync(cert) }, file: cert };
}
const certificate = selfSigned();

/** A test's body that gets a stand-in and a server, whose only secret is "maze". */
const withLink =
  ({ before, env, args = [], ...options }, body) =>
  async () => {
    const telegram = await new TelegramStandIn(options).start();
    await before?.(telegram);
    const server = new Server({
      args: ['--secrets', newFile('secrets.txt', 'maze\n'), ...args],
      env: { ...telegram.env, HANGBOT_LOG_LEVEL: 'debug', ...env },
    });
    try {
      await body(telegram, await server.start());
    } finally {
      await server.stop().finally(() => telegram.stop());
    }
    assert.ok(!(server.log + server.process.output.stdout).includes(TOKEN.split(':')[1]));
  };

describe('the Telegram link', { concurrency: 4, timeout: 120_000 }, () => {
  test(
    'says how to reach it, and plays both games by taps, each of which is answered',
    withLink({}, async (telegram, server) => {
      await until(() => server.process.output.stdout.includes(`https://t.me/${USERNAME}\n`));
      assert.ok(await isUp(server));
      await scenes['both games, in private'](telegram);
      await scenes['both games, in a room of three']({
        say: (text, who) => telegram.say(`/${text}`, who),
        tap: (...tap) => telegram.tap(...tap),
      });
      assert.equal(telegram.openTaps.size, 0);
    }),
  );

  test(
    'sets a menu in each language, with an underscore for a space',
    withLink({ args: ['--languages', 'en,es'] }, async (telegram) => {
      await until(() => ['', 'en', 'es', 'de'].every((code) => telegram.menus[code]));
      const board = (code) => telegram.menus[code].find(({ command }) => command === 'board');
      assert.equal(board('').description, 'Shows where the game stands.');
      assert.equal(board('es').description, 'Muestra cómo va la partida.');
      assert.deepEqual(telegram.menus.de, telegram.menus['']);
      assert.ok(telegram.menus.en.some(({ command }) => command === 'give_up'));
      await telegram.say('/play', ann);
      assert.match((await telegram.say('/give_up', ann)).text, /MAZE|M A Z E/);
    }),
  );

  test(
    'answers only what is for it, and skips what is malformed',
    withLink({ env: { HANGBOT_TELEGRAM_BOT: 'Other_Bot' } }, async (telegram) => {
      const inRoom = { ...ann, room: -5, name: '<b>Ann</b> @all' };
      telegram.send('/play@Other_Bot', inRoom);
      telegram.send('/play', { ...bob, room: -5, isBot: true });
      telegram.send('x'.repeat(300_000), inRoom);
      for (const update of [{ message: 5 }, { callback_query: [] }, { edited_message: {} }])
        telegram.push(update);
      telegram.push(telegram.tapUpdate({ id: 1, keys: [{ label: 'E', data: '?' }] }, 'E', ann));
      assert.match((await telegram.say(`/play@${USERNAME}`, inRoom)).text, /_ _ _ _/);
      await until(() => !telegram.pending.length && !telegram.openTaps.size);
      assert.equal(telegram.callsOf('sendMessage').length, 1);
    }),
  );

  test(
    'beside the webhook, only learns its name and answers taps',
    withLink({ env: { HANGBOT_TELEGRAM_SECRET: 'secret' } }, async (telegram, server) => {
      await until(() => /beside the webhook/.test(server.log));
      const headers = { 'X-Telegram-Bot-Api-Secret-Token': 'secret' };
      const deliver = async (update) =>
        JSON.parse((await server.postJson('/telegram', update, headers)).text || '{}');
      const type = (text) => (telegram.send(text, ann), deliver(telegram.pending.pop()));
      assert.deepEqual(await type('/play@other_bot'), {});
      const keys = (await type('/new 5')).reply_markup.inline_keyboard
        .flat()
        .map((key) => ({ label: key.text, data: key.callback_data }));
      const [noticed, redrawn] = ['Confirm', 'No.'].map((label) =>
        telegram.tapUpdate({ id: 1, keys }, label, ann),
      );
      assert.equal((await deliver(noticed)).method, 'answerCallbackQuery');
      assert.equal((await deliver(redrawn)).method, 'editMessageText');
      await until(() => !telegram.openTaps.has(redrawn.callback_query.id));
      assert.deepEqual(
        telegram.calls.map(({ method }) => method),
        ['getMe', 'answerCallbackQuery'],
      );
    }),
  );

  const faults = {
    'a wrong token': [{ env: { HANGBOT_TELEGRAM_TOKEN: '1:wrong' } }, /refused.*@BotFather/, 0],
    'a webhook in the way': [
      { before: (telegram) => (telegram.webhook = 'set') },
      /has a webhook.*deleteWebhook/,
      1,
    ],
    'an untrusted certificate': [{ tls: certificate.tls }, /not trusted.*HANGBOT_CA_FILE/, 0],
  };
  for (const [fault, [options, line, polls]] of Object.entries(faults))
    test(
      `${fault} gets one line, and no more tries`,
      withLink(options, async (telegram, server) => {
        await until(() => line.test(server.log));
        await sleep(1500);
        assert.equal(linesLike(server, /telegram: /).length, 1, server.log);
        assert.equal(telegram.callsOf('getUpdates').length, polls);
        assert.deepEqual(telegram.callsOf('deleteWebhook'), []);
        assert.ok(!(await isUp(server)));
      }),
    );

  test(
    'gives way to a second poller',
    withLink({}, async (telegram, server) => {
      await until(() => telegram.callsOf('getUpdates').length === 2);
      await fetch(`${telegram.url}/bot${TOKEN}/getUpdates`);
      await until(() => /another program is polling/.test(server.log));
      await sleep(1500);
      assert.equal(telegram.callsOf('getUpdates').length, 3);
    }),
  );

  test(
    'trusts a private authority',
    withLink(
      { tls: certificate.tls, env: { HANGBOT_CA_FILE: certificate.file } },
      async (telegram) => {
        assert.match((await telegram.say('play', ann)).text, /_ _ _ _/);
      },
    ),
  );

  test('does not show its token to a proxy on the way to loopback', async (t) => {
    const proxy = await new TelegramStandIn().start();
    t.after(() => proxy.stop());
    await withLink({ env: { http_proxy: proxy.url, no_proxy: '', NO_PROXY: '' } }, (telegram) =>
      until(() => telegram.calls.length),
    )();
  });

  test('will not start with a token that is malformed, or would travel in the clear', async () => {
    // 0.0.0.0 is not a loopback address, and yet it could reach only this machine.
    const telegram = await new TelegramStandIn().start();
    for (const [env, cause] of [
      [{ HANGBOT_TELEGRAM_TOKEN: '1:a/../b' }, /must be as @BotFather gives it/],
      [{ HANGBOT_TELEGRAM_API: `http://0.0.0.0:${telegram.port}` }, /must be an https URL/],
    ]) {
      const { status, stderr } = await run(['serve', '--listen', '127.0.0.1:0'], {
        env: { ...telegram.env, ...env },
      });
      assert.equal(status, 1);
      assert.match(stderr, cause);
    }
    await telegram.stop();
  });

  test(
    'a chat that must wait keeps its order and its latest replies, and holds up no other',
    withLink({}, async (telegram) => {
      answerNext(telegram, 'sendMessage', [tooFast(3)]);
      for (let length = 1; length <= 40; length++) telegram.send(`new ${length}`, ann);
      await until(() => telegram.callsOf('sendMessage').length);
      await telegram.say('play', bob);
      assert.deepEqual(telegram.messagesTo(ann), []);
      await until(() => telegram.messagesTo(ann).length === 32);
      const [refused, , again] = telegram.callsOf('sendMessage');
      assert.ok(again.at - refused.at >= 3000);
      const lengths = telegram
        .messagesTo(ann)
        .map(({ keys }) => keys.filter(({ label }) => /^\d+$/.test(label)).length);
      assert.deepEqual(
        lengths.slice(1),
        Array.from({ length: 31 }, (_, index) => 10 + index),
      );
    }),
  );

  test(
    'sends a reply again if it was lost, but not if it was refused',
    withLink({}, async (telegram) => {
      answerNext(telegram, 'sendMessage', [
        refusal(403, 'Forbidden: bot was blocked by the user'),
        refusal(502, 'Bad Gateway'),
        'drop',
      ]);
      telegram.send('rules', ann);
      assert.match((await telegram.say('play', ann)).text, /_ _ _ _/);
      assert.equal(telegram.callsOf('sendMessage').length, 4);
    }),
  );

  test(
    'comes back after an outage, and plays what was sent meanwhile',
    withLink({}, async (telegram, server) => {
      await telegram.say('play', ann);
      await telegram.stop();
      await until(async () => !(await isUp(server)));
      telegram.send('m', ann, secondsAgo(300));
      telegram.send('a', ann, secondsAgo(300));
      await telegram.start();
      await until(() => /M A _ _/.test(telegram.messagesTo(ann).at(-1).text));
    }),
  );

  const garbage = [
    JSON.stringify({ ok: true, result: ['x'.repeat(5 << 20)] }),
    '{"result": [null, {"update_id": "x"}]}',
    refusal(500, `No route to /bot${TOKEN}`),
    '<html>',
  ];
  test(
    'outlives answers that are too large or make no sense',
    withLink(
      { before: (telegram) => answerNext(telegram, 'getUpdates', garbage) },
      async (telegram) => {
        assert.match((await telegram.say('play', ann)).text, /_ _ _ _/);
        assert.deepEqual(
          telegram
            .callsOf('getUpdates')
            .slice(0, 2)
            .map(({ parameters }) => parameters.limit),
          [100, 10],
        );
      },
    ),
  );

  function leaveBacklog(telegram) {
    for (let count = 0; count < 250; count++)
      telegram.send(count < 2 ? 'play' : 'q', count % 2 ? ann : bob, secondsAgo(7200));
    telegram.send('m', ann);
  }
  test(
    "answers only the first of a chat's backlog",
    withLink({ before: leaveBacklog }, async (telegram) => {
      await until(() => telegram.messagesTo(ann).length >= 2 && telegram.messagesTo(bob).length);
      assert.match(telegram.messagesTo(ann)[1].text, /M _ _ _[^]*9 lives left/);
      assert.equal(telegram.callsOf('sendMessage').length, 3);
    }),
  );

  test(
    'leaves a move unconfirmed until the database takes it, and serves others meanwhile',
    withLink({}, async (telegram, server) => {
      sql(
        server.db,
        `CREATE TRIGGER refusal BEFORE INSERT ON conversations WHEN new.key = 'telegram:7'
         BEGIN SELECT RAISE(ABORT, 'refused'); END`,
      );
      telegram.send('play', ann);
      await telegram.say('play', bob);
      await telegram.say('m', bob);
      assert.equal(telegram.pending[0].message.from.id, ann.user);
      await server.stop();
      assert.equal(telegram.messagesTo(bob).length, 2);
      sql(server.db, 'DROP TRIGGER refusal');
      await server.start();
      await until(() => telegram.messagesTo(ann).length && !telegram.pending.length);
    }),
  );

  test(
    'loses and doubles no move when it is killed under load',
    withLink({ delay: 10 }, async (telegram, server) => {
      const players = Array.from({ length: 150 }, (_, index) => ({ user: 100 + index }));
      for (const text of ['new 9', 'no', 'no', 'no'])
        for (const who of players) telegram.send(text, who);
      for (const left of [500, 300]) {
        await until(() => telegram.pending.length <= left);
        await server.crashAndRestart();
      }
      await until(() => !telegram.pending.length);
      await server.stop();
      await server.start();
      await sleep(100);
      for (const { text } of await Promise.all(players.map((who) => telegram.say('board', who))))
        assert.match(text, /\b10 lives left/);
    }),
  );

  test(
    'sends what it owes before it stops, and is quiet while idle',
    withLink({ delay: 200 }, async (telegram, server) => {
      await until(() => telegram.callsOf('getUpdates').length === 2);
      await sleep(1500);
      assert.equal(telegram.callsOf('getUpdates').length, 2);
      for (const text of ['play', 'm', 'a', 'z']) telegram.send(text, ann);
      await until(() => telegram.messagesTo(ann).length);
      await server.stop();
      assert.match(telegram.messagesTo(ann).at(-1).text, /M A Z _/);
      assert.deepEqual(telegram.pending, []);
    }),
  );
});
