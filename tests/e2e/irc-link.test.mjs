// The IRC link against a stand-in, for what ngIRCd never sends: SASL, tags and malformed lines.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { describe, it } from 'node:test';
import { sql } from '../stress/support.mjs';
import { eventually, newFile, run, Server, sleep } from './support/hangbot.mjs';

const words = newFile('words.txt', 'banana\n');
const args = ['--dictionary', words, '--secrets', words];

/** It has one account, hangbot, whose password is sesame. */
class StandIn {
  lines = [];
  connections = 0;
  listener = createServer((socket) => {
    this.socket = socket;
    this.connections++;
    createInterface({ input: socket })
      .on('error', () => {})
      .on('line', (line) => {
        this.lines.push(line);
        this.answer(line);
      });
  });

  send(...lines) {
    this.socket.write(Buffer.from(lines.map((line) => `${line}\r\n`).join(''), 'latin1'));
  }

  answer(line) {
    const [command, rest] = line.split(/ :?(.*)/);
    if (line.startsWith('CAP REQ')) this.send(`:irc.test CAP * ACK ${line.slice(8)}`);
    else if (line === 'AUTHENTICATE PLAIN') this.send('AUTHENTICATE +');
    else if (command === 'AUTHENTICATE')
      this.send(`:irc.test ${atob(rest) === '\0hangbot\0sesame' ? 903 : 904} hangbot :SASL`);
    else if (line === 'CAP END')
      this.send(':irc.test 001 hangbot :Welcome', ':irc.test 005 hangbot BOT=B :are supported');
    else if (command === 'QUIT') this.socket.end();
  }

  get replies() {
    return this.lines.filter((line) => line.startsWith('PRIVMSG '));
  }

  /** Sends the lines, and gives the next reply. */
  async ask(...lines) {
    const count = this.replies.length;
    this.send(...lines);
    return eventually(() => this.replies[count], 30);
  }
}

const from = (nick, text, target = 'hangbot') => `:${nick}!user@host PRIVMSG ${target} :${text}`;

function withLink(body, env = {}) {
  return async () => {
    const irc = new StandIn();
    await once(irc.listener.listen(0, '127.0.0.1'), 'listening');
    const HANGBOT_IRC_URL = `irc://127.0.0.1:${irc.listener.address().port}/games,%23more,&here`;
    const bot = await new Server({ args, env: { HANGBOT_IRC_URL, ...env } }).start();
    try {
      await eventually(() => bot.log.includes('irc:'), 30);
      await body(irc, bot);
    } finally {
      await bot.stop().finally(() => irc.listener.close());
    }
  };
}

describe('the IRC link', { concurrency: true }, () => {
  it(
    'logs in by SASL, joins, marks itself as a bot and answers pings',
    withLink(
      async (irc, bot) => {
        irc.send('PING :are you there');
        for (const line of ['JOIN #games,#more,&here', 'MODE hangbot +B', 'PONG :are you there'])
          await eventually(() => irc.lines.includes(line), 30);
        assert.match(bot.log, /as hangbot, logged in by SASL/);
        irc.send('ERROR :\x1b[31msesame');
        await eventually(() => bot.log.includes('closed the connection'), 30);
        assert.doesNotMatch(bot.log + irc.lines, /sesame/);
      },
      { HANGBOT_IRC_PASSWORD: 'sesame' },
    ),
  );

  it(
    'names a wrong password once, and does not try again soon',
    withLink(
      async (irc, bot) => {
        await sleep(2000);
        assert.equal(bot.log.match(/irc: .*refused the login.*HANGBOT_IRC_PASSWORD/g).length, 1);
        assert.equal(irc.connections, 1);
        assert.doesNotMatch(bot.log, /barley/);
      },
      { HANGBOT_IRC_PASSWORD: 'barley' },
    ),
  );

  it(
    'skips what is malformed, old, or not from a person',
    withLink(async (irc) => {
      await irc.ask(from('ann', 'play'));
      const reply = await irc.ask(
        ...['', ' ', ':', '@', '@;= :', 'PRIVMSG', ':ann!u@h PRIVMSG', '001', 'a '.repeat(99)],
        from('ann', `n${' '.repeat(100_000)}`),
        from('ann', 'n\0'),
        from('ann', 'n\xff'),
        from('ann', '\x01VERSION\x01'),
        from('ann', 'n', '$*'),
        from('ann,#games', 'n'),
        from('irc.test', 'n'),
        from('HangBot', 'n'),
        ':ann!user@host NOTICE hangbot :n',
        `@bot ${from('ann', 'n')}`,
        `@time=2020-01-01T00:00:00.000Z ${from('ann', 'n')}`,
        `@time=${new Date().toISOString()} ${from('ANN', '\x02\x0304,12a\x0f')}`,
      );
      assert.match(reply, /^PRIVMSG ANN :.*_ A _ A _ A/);
      assert.equal(irc.connections, 1);
    }),
  );

  it(
    'plays a message once, if it has an id',
    withLink(async (irc) => {
      await irc.ask(from('ann', 'play'));
      const miss = `@msgid=1 ${from('ann', 'z')}`;
      await irc.ask(miss);
      assert.match(await irc.ask(miss, from('ann', 'a')), /_ A _ A _ A.*Missed: Z\.$/);
    }),
  );

  it(
    'tells a player when the database has failed their message',
    withLink(async (irc, bot) => {
      sql(
        bot.db,
        `CREATE TRIGGER refusal BEFORE INSERT ON conversations
         BEGIN SELECT RAISE(ABORT, 'refused'); END`,
      );
      assert.match(await irc.ask(from('ann', 'play')), /^PRIVMSG ann :My database is unavailable/);
    }),
  );

  it(
    'keeps a name from alerting anyone, and from starting a line',
    withLink(async (irc) => {
      await irc.ask(from('ann', 'hangbot: play', '#games'));
      await irc.ask(from('ann', '@hangbot guess banana', '#Games'));
      const top = await irc.ask(from('bob', 'HANGBOT, top', '#games'));
      assert.match(top, /^PRIVMSG #games :\[bob\] .*a\u200bnn/);
    }),
  );

  it(
    'fits long replies to the line, whatever the names',
    withLink(async (irc) => {
      const channel = `#${'c'.repeat(62)}`;
      await irc.ask(from('n'.repeat(32), 'hangbot: help', channel));
      await irc.ask(from('ann', 'play'));
      await eventually(() => irc.replies.at(-1).startsWith('PRIVMSG ann'), 30);
      assert.ok(irc.replies.length > 2);
      for (const line of irc.replies) assert.ok(Buffer.byteLength(line) <= 398, line);
    }),
  );

  it(
    'paces its replies, and owes only a few to one who floods it',
    withLink(async (irc, bot) => {
      await irc.ask(...Array(1000).fill(from('ann', 'play')), from('bob', 'play'));
      await eventually(() => bot.log.includes('skipping messages'), 30);
      assert.ok(irc.replies.length < 8, 'the replies came all at once');
      await eventually(() => irc.replies.at(-1).startsWith('PRIVMSG bob'), 60);
      assert.ok(irc.replies.length <= 13, `${irc.replies.length} replies`);
    }),
  );

  it(
    'sends the replies that it owes once it is back',
    withLink(async (irc) => {
      await irc.ask(...[...'abcdefg'].map((nick) => from(nick, 'play')));
      irc.socket.end();
      await eventually(() => irc.replies.length === 7, 30);
      assert.equal(irc.connections, 2);
      assert.equal(irc.replies.map((line) => line[8]).join(''), 'abcdefg');
    }),
  );

  it('names a setting that is wrong, and does not start', async (t) => {
    const listener = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    t.after(() => listener.close());
    await once(listener, 'listening');
    const { port } = listener.address();
    const url = `irc://127.0.0.1:${port}`;
    for (const [env, cause] of [
      ...[
        `http://127.0.0.1:${port}`,
        'irc://',
        'irc://127.0.0.1:0',
        `${url}/a b`,
        `${url}/a%0d%0aQUIT`,
      ].map((HANGBOT_IRC_URL) => [{ HANGBOT_IRC_URL }, /HANGBOT_IRC_URL must be like/]),
      [{ HANGBOT_IRC_URL: url, HANGBOT_IRC_NICK: 'a b' }, /HANGBOT_IRC_NICK must/],
      [{ HANGBOT_IRC_URL: url, HANGBOT_IRC_PASSWORD: 'x'.repeat(257) }, /PASSWORD must/],
      // Only 127.x.x.x in full counts as loopback, so this tries the guard without leaving it.
      [
        { HANGBOT_IRC_URL: `irc://127.1:${port}`, HANGBOT_IRC_PASSWORD: 'x' },
        /unencrypted. Use ircs/,
      ],
    ]) {
      const { status, stderr } = await run(['serve', '--listen', '127.0.0.1:0'], { env });
      assert.equal(status, 1, stderr);
      assert.match(stderr, cause);
    }
  });
});
