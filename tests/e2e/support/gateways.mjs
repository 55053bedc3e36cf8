// @ts-nocheck: the scripts import this, but tests have no types.
// Speaks to the bot as each vendor does.
import assert from 'node:assert/strict';
import { createHash, createHmac, generateKeyPairSync, sign } from 'node:crypto';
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

const hexOf = (seed, length) =>
  createHash('sha512').update(`${seed}`).digest('hex').slice(0, length);
const uuidOf = (seed) => hexOf(seed, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const mattermostId = (seed) => hexOf(seed, 26);
const slackId = (kind, seed) => kind + hexOf(seed, 10).toUpperCase();

/** An id of Discord's size, from a test's short one. */
export const snowflake = (seed) => `${10n ** 18n + BigInt(`0x${hexOf(seed, 14)}`)}`;

/** The fields that say who is where, at the sizes that each vendor gives them. */
export const senders = {
  slack: ({ user, name, room, id }) => ({
    team_id: slackId('T', 'team'),
    channel_id: room ? slackId('C', room) : slackId('D', user),
    channel_name: room ?? 'directmessage',
    user_id: slackId('U', user),
    user_name: name,
    trigger_id: `${1e12 + Number(id)}.1000000000000.${hexOf(id, 32)}`,
  }),
  mattermost({ user, name, room, id, other = 'other' }) {
    const members = [user, other].map(mattermostId).sort().join('__');
    // Two ids, a time and an ECDSA signature, which make 220 bytes.
    const signature = Buffer.from(hexOf(id, 128).padEnd(142, '0'), 'hex').toString('base64');
    return {
      team_id: mattermostId('team'),
      channel_id: mattermostId(room ? `room ${room}` : members),
      channel_name: room ?? members,
      user_id: mattermostId(user),
      user_name: name,
      trigger_id: btoa([mattermostId(id), mattermostId(user), 1798214400000, signature].join(':')),
    };
  },
};

const slashCommandOn = (name) => (message) =>
  form({ ...senders[name](message), command: '/hangman', text: message.text });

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
        MessageSid: `SM${hexOf(id, 32)}`,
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
    path: ({ user, id }) =>
      `/kannel?${form({ userkey: user, msg: 'squeezed', message_id: uuidOf(id) })}`,
    encode: ({ text }) => text,
    credentials: (body, secret) => ({ Authorization: `Basic ${btoa(`kannel:${secret}`)}` }),
    read: (text) => ({ text }),
  },
  slack: {
    type: FORM,
    hasRooms: true,
    hasClock: true,
    encode: slashCommandOn('slack'),
    credentials: (body, secret, time) => ({
      'X-Slack-Request-Timestamp': `${time}`,
      'X-Slack-Signature': `v0=${createHmac('sha256', secret).update(`v0:${time}:${body}`).digest('hex')}`,
    }),
    read: readSlashReply,
  },
  mattermost: {
    type: FORM,
    hasRooms: true,
    encode: slashCommandOn('mattermost'),
    credentials: (body, secret) => ({ Authorization: `Token ${secret}` }),
    read: readSlashReply,
  },
  telegram: {
    type: JSON_TYPE,
    hasIds: true,
    hasRooms: true,
    encode: ({ user, name, room, text, id, extra }) =>
      JSON.stringify({
        update_id: 8e8 + id,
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
        id: snowflake(id),
        channel_id: snowflake(room ?? `direct ${user}`),
        ...(room
          ? {
              guild_id: snowflake('guild'),
              guild_locale: 'en-US',
              member: { nick: null, user: { id: snowflake(user), username: name } },
            }
          : { user: { id: snowflake(user), username: name } }),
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
