// The XMPP link against the real prosody, played through a client that is not ours.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { eventually, Server } from '../e2e/support/hangbot.mjs';
import { answerHonestly } from '../e2e/support/player.mjs';
import { Prosody } from './support/prosody.mjs';

const ROOM = 'games@rooms.localhost';
let prosody, bot, ann;

const isUp = async (server) =>
  (await server.get('/metrics')).text.includes('hangbot_link_up{link="xmpp"} 1');

before(async () => {
  prosody = await Prosody.start();
  bot = await new Server({ env: { ...prosody.env, HANGBOT_XMPP_ROOMS: ROOM } }).start();
  await eventually(() => isUp(bot), 20);
  ann = await prosody.logIn('ann');
});

after(async () => {
  await ann?.logOut();
  await prosody.stop();
  await bot.stop();
});

test('it says how to reach it, and guesses a word in private', async () => {
  assert.match(bot.process.output.stdout, /xmpp: connected as .* xmpp:hangbot@localhost\n/);
  const { reply } = await answerHonestly((text) => ann.say(text), 'banana');
  assert.match(reply, /I win!/);
});
