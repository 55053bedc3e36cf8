// The Telegram link, against a stand-in for the Bot API.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { eventually, newFile, Server } from './support/hangbot.mjs';
import { scenes } from './support/tapping.mjs';
import { TelegramStandIn, TOKEN, USERNAME } from './support/telegram-stand-in.mjs';

const until = (attempt) => eventually(attempt, 30);
const isUp = async (server) =>
  /link_up{link="telegram"} 1/.test((await server.get('/metrics')).text);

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
});
