import assert from 'node:assert/strict';
import { test } from 'node:test';
import { appOn, apps } from './support/apps.mjs';
import { callerOf, env, SECRET } from './support/gateways.mjs';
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
    for (const text of [play, 'guess ox']) await app.say(text, ann);
    assert.match((await app.tap(await app.say('board', ann), 'next', ann)).text, /Word 2 of 2/);
    await app.say('psychic', ann);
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
      const fields = { token: SECRET, channel_id: 'C9', user_id: '1', post_id: ++id, text };
      return JSON.parse((await server.postJson('/mattermost', fields)).text);
    }
    for (const text of ['7', 'hard']) assert.deepEqual(await post(text), {});
    const game = await app.say('new 4 with 1 life', ann);
    const { context } = game.keys.find(({ label }) => label === 'No.');
    const elsewhere = { user_id: '1', channel_id: 'C8', context };
    assert.equal((await server.postJson('/mattermost', elsewhere)).status, 401);
    for (const text of ['no', 'rules'])
      assert.deepEqual(await post((await app.say(text, ann)).text), {});
    assert.match((await post('buzz')).text, /BUZZ! I know that one/);
  },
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
