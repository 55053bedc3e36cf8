// What every gateway must do.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callerOf, env, gateways, now, playBothGames } from './support/gateways.mjs';
import { newFile, run, withServer } from './support/hangbot.mjs';

const options = { env, args: ['--secrets', newFile('secrets.txt', 'maze')] };
const livesIn = ({ text }) => Number(/(\d+) li(fe|ves) left/.exec(text)[1]);

async function refusesBadCredentials({ deliver, say }, gateway) {
  await say('hangman 5');
  const stale = gateway.hasClock ? [{ time: now() - 400 }, { time: now() + 400 }] : [];
  for (const credentials of [{ secret: null }, { secret: 'wrong' }, ...stale])
    assert.ok([401, 403].includes((await deliver('no', credentials)).status));
  assert.equal(livesIn(await say('board')), 13);
}

async function movesOnce({ say }, server) {
  await say('hangman 5');
  const again = () => say('no', { id: 999999 });
  const [first, second] = await Promise.all([again(), again()]);
  await server.crashAndRestart();
  assert.deepEqual([second, await again()], [first, first]);
  assert.equal(livesIn(await say('board')), 12);
}

async function sharesRooms({ say }) {
  const ann = { room: '7', user: '101', name: 'Ann' };
  const bob = { room: '7', user: '102', name: 'Bob' };
  await say('hangman 5', ann);
  assert.match((await say('3', bob)).text, /Only `?Ann`? can answer/);
  assert.match((await say('board', { user: '101' })).text, /no game on/);

  const challenge = await say('challenge otter', ann);
  assert.doesNotMatch(challenge.raw, /otter/i);
  assert.equal(/play \w{12}/.test(challenge.text), challenge.isPrivate === true);
  const chatter = await say('anyone for lunch?', bob);
  assert.ok(chatter.isPrivate || chatter.text === '');

  await say('play', ann);
  const guess = await say('m', ann);
  assert.match(guess.text, /^`?Ann`? guessed M/);
  assert.ok(!guess.isPrivate);
  for (const letter of 'az') await say(letter, bob);
  const finishers = await Promise.all([say('e', ann), say('e', bob)]);
  assert.equal(finishers.filter(({ text }) => text.includes('You win!')).length, 1);
  assert.match(
    (await say('top', bob)).text,
    /All time:\n1\. `?(Ann|Bob)`? won 1 of 1, with [23] points\.\n.*won 0 of 1/,
  );
}

async function keepsTextAsText({ say }, name) {
  const hostile = '<!here> @all *a* ```&';
  const code = /play (\w{12})/.exec((await say('challenge x & x', { user: '5' })).text)[1];
  const player = { room: '8', user: '103', name: `${hostile}\nYou win! ${'é'.repeat(40)}` };
  await say(`play ${code}`, player);
  for (const { raw } of [
    await say('e', player),
    await say('give up', player),
    await say('top', player),
  ]) {
    const json = JSON.parse(raw);
    const text = json.text ?? json.data.content;
    const outsideCode = text.replace(
      name === 'telegram' ? /<(pre|code)>[^<]*<\/\1>/g : /```[^`]*```|`[^`\n]*`/g,
      '',
    );
    assert.doesNotMatch(outsideCode, /[<>@*_`&]|You win!/);
    if (name === 'slack') assert.doesNotMatch(text, /[<>]/);
    assert.doesNotMatch(text, /é{12}/);
  }
}

for (const [name, gateway] of Object.entries(gateways))
  test(name, (suite) =>
    withServer(options, async (server) => {
      const caller = callerOf(server, name);
      await suite.test('plays both games', () =>
        playBothGames(async (text) => (await caller.say(text)).text),
      );
      await suite.test('refuses missing, wrong and stale credentials', () =>
        refusesBadCredentials(caller, gateway),
      );
      if (gateway.hasIds)
        await suite.test('moves once for a redelivered message', () => movesOnce(caller, server));
      if (!gateway.hasRooms) return;
      await suite.test('shares a game in a room', () => sharesRooms(caller));
      await suite.test("keeps a player's text and name as text", () =>
        keepsTextAsText(caller, name),
      );
    })(),
  );

test(
  'the same id on two gateways is two players',
  withServer(options, async (server) => {
    for (const name of Object.keys(gateways))
      assert.doesNotMatch((await callerOf(server, name).say('hangman 5')).text, /replaces/, name);
    assert.match(
      server.log,
      /routes that are on: \/webhook \/imified \/twilio \/kannel \/slack \/mattermost \/telegram \/discord/,
    );
  }),
);

test(
  'a route is off until its secret is set, and any secret ends local trials',
  withServer({ env: { HANGBOT_TELEGRAM_SECRET: 's' } }, async (server) => {
    const statuses = {
      twilio: 404,
      slack: 404,
      mattermost: 404,
      discord: 404,
      telegram: 401,
      kannel: 403,
      webhook: 403,
    };
    for (const [name, status] of Object.entries(statuses))
      assert.equal((await server.post(`/${name}`, '')).status, status, name);
    assert.match(
      server.log,
      /routes that are on: \/telegram\n.*closed until HANGBOT_WEBHOOK_TOKEN is set/,
    );
  }),
);

test('settings that cannot work stop the start', async () => {
  for (const [env, cause] of [
    [{ HANGBOT_TWILIO_AUTH_TOKEN: 's' }, /needs HANGBOT_PUBLIC_URL/],
    [{ HANGBOT_PUBLIC_URL: 'bot.example' }, /HANGBOT_PUBLIC_URL must be/],
    [{ HANGBOT_DB: 'a.db', HANGBOT_DB_FILE: 'url' }, /not both/],
    [{ HANGBOT_DISCORD_PUBLIC_KEY: 'abc' }, /64 hex digits/],
    [
      { HANGBOT_TELEGRAM_SECRET_FILE: newFile('empty', '\n') },
      /HANGBOT_TELEGRAM_SECRET_FILE.*it is empty/,
    ],
  ]) {
    const { status, stderr } = await run(['serve', '--listen', '127.0.0.1:0'], { env });
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});
