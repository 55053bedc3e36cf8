// Speaks to the bot as each vendor does.
import assert from 'node:assert/strict';
import { createHmac, generateKeyPairSync, sign } from 'node:crypto';
import { FORM } from './hangbot.mjs';
import { answerHonestly } from './player.mjs';

export const SECRET = 'test-token';
export const PUBLIC_URL = 'https://bot.example';
const discordKeys = generateKeyPairSync('ed25519');
export const discordPublicKey = discordKeys.publicKey
  .export({ format: 'der', type: 'spki' })
  .subarray(-32)
  .toString('hex');

export const env = {
  HANGBOT_PUBLIC_URL: PUBLIC_URL,
  HANGBOT_WEBHOOK_TOKEN: SECRET,
  HANGBOT_TWILIO_AUTH_TOKEN: SECRET,
  HANGBOT_SLACK_SIGNING_SECRET: SECRET,
  HANGBOT_MATTERMOST_TOKEN: `another, ${SECRET}`,
  HANGBOT_TELEGRAM_SECRET: SECRET,
  HANGBOT_TELEGRAM_BOT: 'Some_Bot',
  HANGBOT_DISCORD_PUBLIC_KEY: discordPublicKey,
};

const JSON_TYPE = 'application/json';
const form = (fields) => new URLSearchParams(fields).toString();
const unescape = (text) =>
  text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
export const now = () => Math.floor(Date.now() / 1000);

const slashCommand = ({ user, name, room, text }) =>
  form({
    team_id: 'T1',
    channel_id: room ? `C${room}` : `D${user}`,
    channel_name: room ?? `${user}__other`,
    user_id: user,
    user_name: name,
    command: '/hangman',
    text,
  });

function readSlashReply(body) {
  const { text, response_type } = JSON.parse(body);
  return { text: unescape(text), isPrivate: response_type === 'ephemeral' };
}

/**
 * `encode` makes a message's body, `credentials` the headers that vouch for it with some secret at
 * some time, and `read` gives the reply.
 */
export const gateways = {
  twilio: {
    type: FORM,
    hasIds: true,
    encode: ({ user, text, id }) =>
      form({
        From: user,
        To: '+15550002222',
        Body: text,
        MessageSid: `SM${id}`,
        NumMedia: 0,
        FromCity: '',
      }),
    credentials(body, secret) {
      const fields = [...new URLSearchParams(body)].sort(([one], [other]) =>
        one < other ? -1 : 1,
      );
      const signed = `${PUBLIC_URL}/twilio${fields.flat().join('')}`;
      return { 'X-Twilio-Signature': createHmac('sha1', secret).update(signed).digest('base64') };
    },
    read: (body) => ({
      text: unescape(/<Response>(?:<Message>([^<]*)<\/Message>)?<\/Response>$/.exec(body)[1] ?? ''),
    }),
  },
  kannel: {
    type: 'text/plain; charset="UTF-8"',
    hasIds: true,
    path: ({ user, id }) => `/kannel?${form({ userkey: user, msg: 'squeezed', message_id: id })}`,
    encode: ({ text }) => text,
    credentials: (body, secret) => ({ Authorization: `Basic ${btoa(`kannel:${secret}`)}` }),
    read: (text) => ({ text }),
  },
  slack: {
    type: FORM,
    hasRooms: true,
    hasClock: true,
    encode: slashCommand,
    credentials: (body, secret, time) => ({
      'X-Slack-Request-Timestamp': `${time}`,
      'X-Slack-Signature': `v0=${createHmac('sha256', secret).update(`v0:${time}:${body}`).digest('hex')}`,
    }),
    read: readSlashReply,
  },
  mattermost: {
    type: FORM,
    hasRooms: true,
    encode: slashCommand,
    credentials: (body, secret) => ({ Authorization: `Token ${secret}` }),
    read: readSlashReply,
  },
  telegram: {
    type: JSON_TYPE,
    hasIds: true,
    hasRooms: true,
    encode: ({ user, name, room, text, id, extra }) =>
      JSON.stringify({
        update_id: id,
        message: {
          from: { id: Number(user), is_bot: false, first_name: name },
          chat: room
            ? { id: -1001000000000 - Number(room), type: 'supergroup' }
            : { id: Number(user), type: 'private' },
          text,
          ...extra,
        },
      }),
    credentials: (body, secret) => ({ 'X-Telegram-Bot-Api-Secret-Token': secret }),
    read: (body) => ({
      text: body && unescape(JSON.parse(body).text.replace(/<\/?(pre|code)>/g, '')),
    }),
  },
  discord: {
    type: JSON_TYPE,
    hasIds: true,
    hasRooms: true,
    hasClock: true,
    encode: ({ user, name, room, text, id }) =>
      JSON.stringify({
        type: 2,
        id: `${id}`,
        channel_id: room ?? 'direct',
        ...(room
          ? { guild_id: '1', member: { nick: null, user: { id: user, username: name } } }
          : { user: { id: user, username: name } }),
        data: { name: 'hangman', options: [{ name: 'message', type: 3, value: text }] },
      }),
    credentials(body, secret, time) {
      const { privateKey } = secret === SECRET ? discordKeys : generateKeyPairSync('ed25519');
      return {
        'X-Signature-Timestamp': `${time}`,
        'X-Signature-Ed25519': sign(null, Buffer.from(time + body), privateKey).toString('hex'),
      };
    },
    read(body) {
      const { type, data } = JSON.parse(body);
      assert.deepEqual([type, data.allowed_mentions], [4, { parse: [] }]);
      return { text: data.content, isPrivate: data.flags === 64 };
    },
  },
};

let lastId = 0;

/** `vouch` may check the credentials, or replace them. */
export function callerOf(server, name, vouch = async (body, headers) => headers) {
  const gateway = gateways[name];
  async function post(body, { path = `/${name}`, secret = SECRET, time = now() } = {}) {
    const credentials = secret ? await vouch(body, gateway.credentials(body, secret, time)) : {};
    return server.post(path, body, { 'Content-Type': gateway.type, ...credentials });
  }
  function deliver(
    text,
    { user = '15550001111', name = 'Ann', id = ++lastId, secret, time, ...rest } = {},
  ) {
    const message = { text, user, name, id, ...rest };
    return post(gateway.encode(message), { path: gateway.path?.(message), secret, time });
  }
  async function say(text, options) {
    const response = await deliver(text, options);
    assert.equal(response.status, 200, response.text);
    return { ...gateway.read(response.text), raw: response.text };
  }
  return { post, deliver, say };
}

/** The server's only secret must be "maze". */
export async function playBothGames(send) {
  const { asked, reply } = await answerHonestly(send, 'computing');
  assert.equal(asked, 'esingrtacompu');
  assert.match(reply, /I win!/);
  await send('play hard');
  for (const letter of 'amq') await send(letter);
  assert.match(await send('z'), /M A Z _[^]*5 lives left/);
  assert.match(await send('e'), /You win!/);
}
