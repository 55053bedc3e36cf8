// Each vendor's own ways.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sql } from '../stress/support.mjs';
import { callerOf, env, SECRET, senders } from './support/gateways.mjs';
import { Server, succeed, withServer } from './support/hangbot.mjs';
import { answerHonestly } from './support/player.mjs';

const vendorTest = (title, name, body) =>
  test(
    title,
    withServer({ env }, (server) => body(callerOf(server, name), server)),
  );

vendorTest(
  'Twilio: known signatures, and events that move nothing',
  'twilio',
  async ({ post, say }, server) => {
    const statusOf = async (body, signature) =>
      (await server.post('/twilio', body, { 'X-Twilio-Signature': signature })).status;
    assert.equal(
      await statusOf(
        'From=%2B15550001111&To=%2B15550002222&Body=e&MessageSid=SM1',
        '80YkMWvBDxT1xxa4oTSne6ww+0s=',
      ),
      200,
    );
    assert.equal(await statusOf('K=b&K=a&K=b', 'muEFO7pIfFsevMSLzGGOukkQV9E='), 400);

    await say('hangman 5');
    for (const event of ['Body=QUIT', 'Body=Stop.', 'Body=&NumMedia=1', 'MessageStatus=delivered'])
      assert.match((await post(`From=15550001111&${event}`)).text, /<Response><\/Response>$/);
    assert.match((await say('board')).text, /13 lives left/);
    assert.match((await say('play', { user: 'whatsapp:+1555' })).text, /```\n[^`]*_ _/);
  },
);

test('SMS is GSM-7, has no picture, suggests no carrier keyword, and takes one segment a turn', async () => {
  const server = await new Server({ env }).start();
  await server.stop();
  await succeed([
    'responses',
    '--db',
    server.db,
    'add',
    'hit',
    `“Naïve…” 🎉 £ ${'very '.repeat(30)}`,
  ]);
  await server.start();
  const { say } = callerOf(server, 'twilio');
  const send = async (text, limit = 160) => {
    const reply = (await say(text)).text;
    assert.match(reply, /^[\n -Z_a-z£]+$/);
    assert.doesNotMatch(reply, /===|"(stop|quit|end|cancel|start|yes|help|info)\b/i);
    assert.ok(reply.length <= limit, reply);
    return reply;
  };
  try {
    for (let game = 0; game < 8; game++) await answerHonestly(send, 'internationally');
    for (const level of ['easy', 'hard phrase']) {
      await send(`play ${level}`, 306);
      for (const letter of 'etaoi') await send(letter);
    }
    await send('hangman 5');
    assert.match(await send('rules', 459), /How about E\?$/);
  } finally {
    await server.stop();
  }
});

vendorTest(
  'Kannel: 8-bit data gets silence, and the body keeps its spaces',
  'kannel',
  async ({ say }, server) => {
    const headers = {
      Authorization: `Bearer ${SECRET}`,
      'Content-Type': 'application/octet-stream',
    };
    const { status, text } = await server.post(
      '/kannel?userkey=1&msg=%ff',
      Buffer.from([0xff]),
      headers,
    );
    assert.deepEqual([status, text], [200, '']);
    assert.match((await say('hangman _ _  _ _ _')).text, /2 and 3 letters/);
    assert.equal(
      (await server.post('/kannel', 'no', { ...headers, 'Content-Type': 'text/plain' })).status,
      400,
    );
  },
);

vendorTest(
  'Slack: the certificate check, an empty command, and blanks during the other game',
  'slack',
  async ({ post, say }) => {
    assert.equal((await post('ssl_check=1&token=x', { secret: null })).status, 200);
    assert.equal((await post('text=play')).status, 400);
    assert.ok((await say('', { room: '1' })).isPrivate);
    assert.match((await say('play', { room: '1' })).text, /```\n[^`]*_ _[^`]*\n```/);
    assert.match((await say('_____', { room: '1' })).text, /I count 5 letters/);
    assert.ok((await say('hangman: otter', { room: '1' })).isPrivate);
  },
);

vendorTest(
  'Mattermost: outgoing webhooks, as a form or JSON',
  'mattermost',
  async (caller, server) => {
    const base = {
      token: SECRET,
      ...senders.mattermost({ room: 'c', user: 'u', name: 'ann' }),
      trigger_word: '!hb',
    };
    const send = async (fields, post = 'postJson') =>
      JSON.parse((await server[post]('/mattermost', { ...base, ...fields })).text);
    assert.match(
      (await send({ post_id: '1', text: '!hb _____' }, 'postForm')).text,
      /I count 5 letters/,
    );
    const miss = await send({ post_id: '2', text: '!hb no' });
    assert.match(miss.text, /12 lives/);
    assert.deepEqual(await send({ post_id: '2', text: '!hb no' }), miss);
    assert.deepEqual(await send({ post_id: '3', text: 'lunch, anyone?', trigger_word: '' }), {});
    assert.match((await send({ post_id: '4', text: '!hb challenge otter' })).text, /private chat/);
    assert.equal(
      (await server.postJson('/mattermost', { ...base, token: '', text: 'no' })).status,
      401,
    );
  },
);

vendorTest('a delivery id of any length works', 'mattermost', async (caller, server) => {
  assert.equal(senders.mattermost({ user: '1', id: 1 }).trigger_id.length, 220);
  server.credentials = { Authorization: `Bearer ${SECRET}` };
  await server.say('ann', 'hangman 5');
  let lives = 13;
  for (const length of [200, 201, 220, 5000])
    for (const last of 'ab') {
      const send = () => server.say('ann', 'no', { message_id: last.padStart(length, 'x') });
      const first = await send();
      assert.equal(first.game.lives, --lives);
      assert.deepEqual(await send(), first);
    }
  // One that fits is stored as it is, so that its repeat is still known after an upgrade.
  const stored = sql(server.db, "SELECT length(id) FROM deliveries WHERE id LIKE '%xxx_';");
  assert.equal(stored, '200\n200');
});

vendorTest('Telegram: every authentic update gets 200', 'telegram', async ({ post, say }) => {
  await say('hangman 5', { user: '1' });
  const message = { from: { id: 1 }, chat: { id: 1, type: 'private' } };
  const updates = [
    { edited_message: { ...message, text: 'no' } },
    { message: { ...message, sticker: {} } },
    { message: { chat: message.chat, text: 'no' } },
    { my_chat_member: {} },
  ];
  for (const body of [...updates.map((update) => JSON.stringify(update)), '{"broken', '[]', '']) {
    const { status, text } = await post(body);
    assert.deepEqual([status, text], [200, '']);
  }
  assert.match((await say('board', { user: '1' })).text, /13 lives left/);
});

vendorTest(
  'Telegram: large ids, commands, topics and eaten underscores',
  'telegram',
  async ({ say }) => {
    for (const user of ['4294967296', '4294967297', '5000000000000001']) {
      const { raw, text } = await say('/hangman@some_bot 5', { user });
      assert.equal(JSON.parse(raw).chat_id, user);
      assert.match(text, /^I count 5/);
    }
    assert.match((await say('/start')).text, /^Let's play hangman/);
    await say('5');
    await say('e', { extra: { entities: [{ type: 'italic', offset: 0, length: 1 }] } });
    assert.match((await say('board')).raw, /<pre>_ _ E _ _<\/pre>/);

    const extra = { message_thread_id: 9, is_topic_message: true };
    const call = JSON.parse((await say('/play@some_bot easy', { room: '1', extra })).raw);
    assert.deepEqual(
      [call.method, call.chat_id, call.message_thread_id],
      ['sendMessage', '-1001000000001', 9],
    );
    assert.equal((await say('/quit@other_bot', { room: '1', extra })).raw, '');
    const toBot = { reply_to_message: { from: { is_bot: true } } };
    assert.match(
      (await say('eh?', { room: '1', extra: { ...extra, ...toBot } })).text,
      /^Send a letter/,
    );
  },
);

vendorTest('Discord: pings, other commands and other interactions', 'discord', async ({ post }) => {
  assert.deepEqual(JSON.parse((await post('{"type":1}')).text), { type: 1 });
  const command = {
    type: 2,
    id: '1',
    user: { id: '2' },
    data: { name: 'play', options: [{ name: 'level', value: 'hard' }] },
  };
  assert.match((await post(JSON.stringify(command))).text, /My hard word/);
  for (const body of ['{"type":3}', '{"type":2}', '{'])
    assert.equal((await post(body)).status, 400);
});
