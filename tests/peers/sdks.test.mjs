// Plays both games with every request signed or checked by the vendor's own package.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import bolt from '@slack/bolt';
import { verifyKey } from 'discord-interactions';
import twilio from 'twilio';
import {
  callerOf,
  discordPublicKey,
  env,
  playBothGames,
  PUBLIC_URL,
  SECRET,
} from '../e2e/support/gateways.mjs';
import { FORM, newFile, withServer } from '../e2e/support/hangbot.mjs';

const options = { env, args: ['--secrets', newFile('secrets.txt', 'maze')] };

const twilioSigns = (url, body) => ({
  'X-Twilio-Signature': twilio.getExpectedTwilioSignature(
    SECRET,
    url,
    Object.fromEntries(new URLSearchParams(body)),
  ),
});

const vendors = {
  twilio: async (body) => twilioSigns(`${PUBLIC_URL}/twilio`, body),
  async slack(body, headers) {
    const named = {
      'x-slack-signature': headers['X-Slack-Signature'],
      'x-slack-request-timestamp': Number(headers['X-Slack-Request-Timestamp']),
    };
    assert.ok(bolt.isValidSlackRequest({ signingSecret: SECRET, body, headers: named }));
    return headers;
  },
  async discord(body, headers) {
    assert.ok(
      await verifyKey(
        body,
        headers['X-Signature-Ed25519'],
        headers['X-Signature-Timestamp'],
        discordPublicKey,
      ),
    );
    return headers;
  },
};

for (const [name, vouch] of Object.entries(vendors))
  test(
    `${name} plays both games`,
    withServer(options, (server) => {
      const { say } = callerOf(server, name, vouch);
      return playBothGames(async (text) => (await say(text)).text);
    }),
  );

test(
  "Twilio's signature covers the port and the query, and its TwiML is ours",
  withServer(options, async (server) => {
    const body = 'From=whatsapp%3A%2B1555&Body=challenge+r%C3%A9+%26+d+&a=&Z=1';
    const post = (url) =>
      server.post('/twilio?x=%20y', body, { 'Content-Type': FORM, ...twilioSigns(url, body) });
    assert.equal((await post(`${PUBLIC_URL}:443/twilio?x=%20y`)).status, 200);
    assert.equal((await post(`${PUBLIC_URL}/twilio`)).status, 403);

    const { say } = callerOf(server, 'twilio');
    await say('hangman: _&_<_>_');
    const { text, raw } = await say('1');
    const expected = new twilio.twiml.MessagingResponse();
    expected.message(text);
    assert.equal(raw, expected.toString());
    assert.match(text, /^[A-Z] ?& ?_ ?< ?_ ?> ?_/);
  }),
);
