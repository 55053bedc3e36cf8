// The IRC link against the real ngIRCd, over TLS. Replies are paced, so the tests run side by side.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { eventually, newFile, Server } from '../e2e/support/hangbot.mjs';
import { answerHonestly } from '../e2e/support/player.mjs';
import { Ngircd } from './support/ngircd.mjs';

// With one word, the bot's secret is known and its own game is short.
const words = newFile('words.txt', 'banana\n');
const args = ['--dictionary', words, '--secrets', words];

const joins = (person) => person.lines.filter((line) => /^:hangbot\S* JOIN/.test(line)).length;
const isUp = async (bot) => (await bot.get('/metrics')).text.includes('link_up{link="irc"} 1');

function withNetwork(options, body) {
  return async () => {
    const ircd = await new Ngircd(options).start();
    const bot = new Server({ args, env: ircd.env });
    try {
      await body(ircd, bot, await ircd.person('alice'));
    } finally {
      await Promise.all([bot.process && bot.stop(), ircd.stop()]);
    }
  };
}

const withBot = (body) =>
  withNetwork({}, async (ircd, bot, alice) => {
    await bot.start();
    await eventually(() => joins(alice), 30);
    await body(ircd, bot, alice);
  });

/** Checks that the bot stays down, having said why once. */
async function assertRefused(bot, cause) {
  await bot.start();
  await eventually(() => bot.log.includes('irc:'), 30);
  assert.match(bot.log, cause);
  assert.equal(await isUp(bot), false);
  assert.equal(bot.log.match(/irc:/g).length, 1);
}

describe('the IRC link and ngIRCd', { concurrency: true }, () => {
  it(
    'plays both games in private',
    withBot(async (ircd, bot, alice) => {
      assert.match(bot.process.output.stdout, /irc: connected to \S+ as hangbot.* in #games/);
      assert.ok(await isUp(bot));
      assert.match(await alice.tell('play'), /\| _ _ _ _ _ _ \| \d+ lives left\.$/);
      assert.match(await alice.tell('a'), /_ A _ A _ A/);
      assert.match(await alice.tell('guess banana'), /You win!/);
      assert.match((await answerHonestly(alice.tell, 'banana')).reply, /I win!/);
    }),
  );

  it(
    'plays both games in a channel of three, and leaves its talk alone',
    withBot(async (ircd, bot, alice) => {
      const [bob, carol] = await Promise.all([ircd.person('bob'), ircd.person('carol')]);
      await alice.say('play');
      for (const talk of ['n', 'hangbot is slow', '\x01ACTION hangbot: n\x01'])
        bob.send(`PRIVMSG #games :${talk}`);
      bob.send('NOTICE #games :hangbot: n');
      assert.match(await bob.say('a'), /_ A _ A _ A/);
      assert.match(await carol.say('guess banana'), /You win!/);
      assert.equal(carol.lines.filter((line) => /^:hangbot\S* PRIVMSG/.test(line)).length, 3);
      assert.match((await answerHonestly(bob.say, 'banana')).reply, /I win!/);
    }),
  );

  it(
    "rejoins after the server's restart, and plays on",
    withBot(async (ircd, bot, alice) => {
      await alice.say('play');
      await alice.say('a');
      await ircd.stop();
      await eventually(async () => !(await isUp(bot)), 30);
      await ircd.start();
      const back = await ircd.person('alice');
      await eventually(() => joins(back) || back.lines.some((l) => / 353 .*hangbot/.test(l)), 30);
      assert.match(await back.say('n'), /_ A N A N A/);
    }),
  );

  for (const signal of ['SIGTERM', 'SIGKILL'])
    it(
      `plays on after its own ${signal}`,
      withBot(async (ircd, bot, alice) => {
        await alice.tell('play');
        await alice.tell('a');
        await bot.stop(signal);
        const quit = await eventually(() => alice.lines.find((line) => / QUIT /.test(line)), 30);
        assert.equal(quit.includes('Goodbye'), signal === 'SIGTERM');
        await bot.start();
        await eventually(() => joins(alice) === 2, 30);
        assert.match(await alice.tell('n'), /_ A N A N A/);
      }),
    );

  it(
    'takes another nick while its own is held, and then takes that back',
    withNetwork({}, async (ircd, bot, alice) => {
      const holder = await ircd.person('hangbot');
      await bot.start();
      await eventually(() => alice.lines.some((line) => /^:hangbot1\S* JOIN/.test(line)), 30);
      holder.send('QUIT');
      await eventually(() => bot.log.includes('its nick is now hangbot'), 30);
      assert.match(await alice.say('play'), /6 letters/);
    }),
  );

  it(
    'says which channel keeps it out',
    withNetwork({}, async (ircd, bot, alice) => {
      await alice.ask('MODE #games +i', / MODE /);
      await bot.start();
      await eventually(() => /cannot play in #games: .*\+i/.test(bot.log), 30);
      assert.match(await alice.tell('play'), /6 letters/);
    }),
  );

  it(
    'refuses a certificate that it cannot verify',
    withNetwork({}, (ircd, bot) => {
      delete bot.env.HANGBOT_CA_FILE;
      return assertRefused(bot, /certificate.*HANGBOT_CA_FILE/);
    }),
  );

  it(
    "names a wrong server's password, and gets in with the right one",
    withNetwork({ password: 'sesame' }, async (ircd, bot, alice) => {
      bot.env.HANGBOT_IRC_PASSWORD = 'barley';
      await assertRefused(bot, /Check .*HANGBOT_IRC_PASSWORD/);
      assert.doesNotMatch(bot.log, /barley/);
      await bot.stop();
      bot.env.HANGBOT_IRC_PASSWORD = 'sesame';
      await bot.start();
      await eventually(() => joins(alice), 30);
    }),
  );
});
