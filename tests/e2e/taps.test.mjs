import assert from 'node:assert/strict';
import { test } from 'node:test';
import { appOn, apps } from './support/apps.mjs';
import { callerOf, env, SECRET, senders } from './support/gateways.mjs';
import { newFile, withServer } from './support/hangbot.mjs';
import { questionIn } from './support/player.mjs';
import { discordScenes, scenes } from './support/tapping.mjs';

const options = { env, args: ['--secrets', newFile('secrets.txt', 'maze')] };
const ann = { room: '9', user: '1', name: 'Ann' };
const appTest = (title, body) => test(title, withServer(options, body));

for (const name of Object.keys(apps))
  test(name, (suite) =>
    withServer(options, async (server) => {
      const all = { ...scenes, ...(name === 'discord' && discordScenes) };
      for (const [title, scene] of Object.entries(all))
        await suite.test(title, () => scene(appOn(server, name)));
    })(),
  );

appTest('advice starts with the command that was used, and can be followed', async (server) => {
  for (const name of ['discord', 'slack', 'mattermost'])
    for (const command of ['gallows', 'play']) {
      const who = { ...ann, room: `${command.length}`, command };
      const { say } = appOn(server, name);
      const follow = (advice) => say(advice.slice(command.length + 2), who);
      const typed = [...(await say('rules', who)).text.matchAll(/`(.*?)`/g)].map(
        ([, each]) => each,
      );
      assert.deepEqual(
        typed.filter((each) => !each.startsWith(`/${command} `)),
        [],
      );
      assert.match((await follow(typed.find((each) => /hard/.test(each)))).text, /My hard word/);
      assert.match((await say('q', who)).text, /There's no Q/);
      assert.match((await say('hint', who)).text, /I give you/);
      const set = await say('challenge otter', who);
      assert.match(set.text, new RegExp(`\`\`\`\n/${command} (play )?\\w{12}\n\`\`\``), name);
      assert.match((await follow(typed.find((each) => /5$/.test(each)))).text, /I count 5/);
      assert.match((await follow(typed.find((each) => /5$/.test(each)))).text, /I count 5/);
      assert.match((await say('2 5', who)).text, /How about [^E]\?$/);
    }
});

appTest('a command named after one of the bot counts as its first word', async (server) => {
  for (const name of ['discord', 'slack', 'mattermost']) {
    const { say } = appOn(server, name);
    assert.match((await say('', { ...ann, command: 'play' })).text, /My moderate word/);
    assert.match((await say('', { ...ann, command: 'hint' })).text, /I give you/);
    assert.match((await say('maze', { ...ann, command: 'guess' })).text, /`\/hangman again`/);
  }
});

appTest(
  "a challenge's next word is a tap away, and a rude word is not spelt out",
  async (server) => {
    const app = appOn(server, 'discord');
    const [play] = /play \w{12}/.exec((await app.say('challenge ox\nyak', ann)).text);
    const bob = { ...ann, user: 'bob', name: 'Bob' };
    for (const text of [play, 'guess ox']) await app.say(text, bob);
    assert.match((await app.tap(await app.say('board', bob), 'next', bob)).text, /Word 2 of 2/);
    await app.say('psychic', ann);
    await app.say('give up', bob);
    let shown = await app.say('new 4', ann);
    for (let letter; (letter = questionIn(shown.text));) {
      if ('shit'.includes(letter))
        shown = await app.tap(shown, `${'shit'.indexOf(letter) + 1}`, ann);
      shown = await app.tap(shown, 'shit'.includes(letter) ? 'Confirm' : 'No.', ann);
      assert.doesNotMatch(shown.text, /S H I T/);
    }
    assert.match(shown.text, /_ _ _ _\n[^]*I win!/);
  },
);

appTest('a bare command leads to a game that the whole room sees', async (server) => {
  for (const name of ['discord', 'slack', 'mattermost']) {
    const app = appOn(server, name);
    const menu = await app.say('', ann);
    const game = await app.tap(menu, 'play easy', ann);
    assert.deepEqual(
      [menu.kind, game.kind],
      name === 'mattermost' ? ['post', 'update'] : ['private', 'post'],
    );
  }
});

appTest(
  "Mattermost: a reply's echo is ignored, and a button is for its own channel",
  async (server) => {
    const app = appOn(server, 'mattermost');
    let id = 0;
    async function post(text) {
      const fields = {
        ...senders.mattermost(ann),
        token: SECRET,
        post_id: `${++id}`.padStart(26, 'p'),
        text,
      };
      return JSON.parse((await server.postJson('/mattermost', fields)).text);
    }
    for (const text of ['7', 'hard']) assert.deepEqual(await post(text), {});
    const game = await app.say('new 4 with 1 life', ann);
    const { context } = game.keys.find(({ label }) => label === 'No.');
    const elsewhere = { ...senders.mattermost({ ...ann, room: '8' }), context };
    assert.equal((await server.postJson('/mattermost', elsewhere)).status, 401);
    for (const text of ['no', 'rules'])
      assert.deepEqual(await post((await app.say(text, ann)).text), {});
    assert.match((await post('buzz')).text, /BUZZ! I know that one/);
  },
);

appTest('Mattermost: an id is never used for another button', async (server) => {
  const app = appOn(server, 'mattermost');
  const first = await app.say('play', ann);
  let shown = first;
  for (const label of ['M', 'A', 'Z', 'E', 'again']) shown = await app.tap(shown, label, ann);
  for (const { label } of first.keys) assert.equal((await app.tap(first, label, ann)).kind, 'gone');

  const asked = await app.say('new 5', ann);
  for (const place of ['1', '2']) assert.equal((await app.tap(asked, place, ann)).kind, 'update');
  assert.equal((await app.tap(asked, '1', ann)).kind, 'gone');
  assert.match((await app.tap(asked, 'Confirm', ann)).text, /E E _ _ _/);
});

appTest(
  "Mattermost: a direct channel's other member sees no secret, and moves nothing",
  async (server) => {
    const app = appOn(server, 'mattermost');
    const one = { user: '1', other: '2', name: 'Ann' };
    const two = { user: '2', other: '1', name: 'Bob' };
    const secret = await app.say('challenge otter', one);
    assert.deepEqual([secret.kind, secret.keys], ['private', []]);
    const menu = await app.say('rules', one);
    assert.equal((await app.tap(menu, 'play easy', two)).kind, 'private');
    assert.match((await app.say('board', two)).text, /no game on/);
    assert.equal((await app.tap(menu, 'play easy', one)).kind, 'update');
  },
);

appTest('Telegram: after a lost edit, a tap redraws the board', async (server) => {
  const app = appOn(server, 'telegram');
  const old = await app.say('new 5', ann);
  await app.tap(old, 'No.', ann);
  const tapAgain = () => app.tap(old, 'No.', { ...ann, id: 1 });
  const redrawn = await tapAgain();
  assert.equal(redrawn.kind, 'update');
  assert.match(redrawn.text, /moved on[^]*_ _ _ _ _[^]*Missed: E\. How about S/);
  assert.deepEqual(await tapAgain(), redrawn);
  assert.match((await app.tap(redrawn, 'No.', ann)).text, /11 lives left/);
  assert.equal((await tapAgain()).kind, 'private');
});

appTest('Telegram: a tap on an inaccessible message gets a notice', async (server) => {
  const app = appOn(server, 'telegram');
  const game = await app.say('play', ann);
  const notice = await app.tap(game, 'Q', ann, ({ callback_query }) => {
    callback_query.message.date = 0;
  });
  assert.equal(notice.kind, 'private');
  assert.match(notice.text, /board/);
  assert.match((await app.say('board', ann)).text, /9 lives left/);
});

appTest('Slack: a tap with no team finds its game', async (server) => {
  const app = appOn(server, 'slack');
  for (const who of [ann, { ...ann, room: undefined }]) {
    let shown = await app.say('play', who);
    for (const letter of 'MA')
      shown = await app.tap(shown, letter, who, (tap) => (tap.team = null));
    // A button of release 1.1 names only its command.
    shown = await app.tap(shown, 'Z', who, (tap) => {
      tap.user.team_id = tap.team.id;
      Object.assign(tap, { team: null, callback_id: '/hangman' });
    });
    assert.match(shown.text, /M A Z _/);
  }
});

test(
  "Discord: a server's en-US is no choice, so the player's language counts",
  withServer({ env, args: ['--languages', 'en,es'] }, async (server) => {
    for (const [guild_locale, isSpanish] of [
      ['en-US', true],
      ['en-GB', false],
    ]) {
      const request = apps.discord.command('play', { ...ann, room: guild_locale, id: 1 });
      const { text } = await callerOf(server, 'discord').post(
        JSON.stringify({ ...request, locale: 'es-ES', guild_locale }),
      );
      assert.equal(text.includes('"label":"Ñ"'), isSpanish, guild_locale);
    }
  }),
);

appTest('Discord: a private chat of several people is a room', async (server) => {
  const { post } = callerOf(server, 'discord');
  async function say(text, user) {
    const request = {
      ...apps.discord.command(text, { user, name: 'N', id: user }),
      context: 2,
      channel_id: '5',
    };
    return JSON.parse((await post(JSON.stringify(request))).text).data.content;
  }
  await say('play', '1');
  assert.match(await say('m', '2'), /`N` guessed M/);
});

appTest('Telegram: who is talking, and to whom', async (server) => {
  const { say } = callerOf(server, 'telegram');
  const send = async (text, extra) => (await say(text, { ...ann, extra })).text;
  const toBob = { reply_to_message: { from: { id: 2, is_bot: false } } };
  const group = { id: -1001000000009, type: 'supergroup', title: 'The Club' };
  const standIn = { id: 1087968824, is_bot: true, first_name: 'Group' };
  for (const text of ['7', 'easy']) assert.equal(await send(text), '');
  assert.equal(await send('hangman 7', toBob), '');
  assert.equal(
    await send('hangman 7', { sender_chat: { id: -5 }, is_automatic_forward: true }),
    '',
  );
  assert.match(await send('/play_easy'), /My easy word/);
  assert.equal(await send('k', toBob), '');
  assert.match(await send('k', { reply_to_message: { forum_topic_created: {} } }), /Ann guessed K/);
  assert.match(await send('m', { from: standIn, sender_chat: group }), /The Club guessed M/);
  await send('/hangman 5');
  assert.equal(await send('no', toBob), '');
  await send('e', { entities: [{ type: 'bold', offset: 0, length: 1 }] });
  assert.match(await send('/board'), /_ _ E _ _\n.*13 lives/);
});

appTest(
  'Telegram: a group that becomes a supergroup keeps its game and its scores',
  async (server) => {
    const { say } = callerOf(server, 'telegram');
    for (const [old, next, field] of [
      ['1', '2', 'to'],
      ['3', '4', 'from'],
    ]) {
      for (const text of ['/play', '/m']) await say(text, { ...ann, room: old });
      const idOf = (room) => -1001000000000 - Number(room);
      const notices = {
        to: { room: old, extra: { migrate_to_chat_id: idOf(next) } },
        from: { room: next, extra: { migrate_from_chat_id: idOf(old) } },
      };
      assert.equal((await say(undefined, { ...ann, ...notices[field] })).raw, '');
      assert.match((await say('/a', { ...ann, room: next })).text, /M A _ _/);
      for (const notice of Object.values(notices)) await say(undefined, { ...ann, ...notice });
      assert.match(
        (await say('/top', { ...ann, room: next })).text,
        /Ann won 0 of 1, with 2 points[^]*M A _ _/,
      );
    }
  },
);

appTest('Telegram: a large update gets 200 only if it is authentic', async (server) => {
  const { post } = callerOf(server, 'telegram');
  const body = JSON.stringify({ update_id: 1, padding: 'x'.repeat(300000) });
  assert.equal((await post(body)).status, 200);
  assert.equal((await post(body, { secret: 'wrong' })).status, 413);
});
