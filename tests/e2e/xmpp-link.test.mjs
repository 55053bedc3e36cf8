// The XMPP link's settings, and servers that misbehave. Games are in tests/peers/xmpp.test.mjs.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { eventually, freePort, run, Server } from './support/hangbot.mjs';

const settings = (port) => ({
  HANGBOT_XMPP_JID: 'hangbot@localhost',
  HANGBOT_XMPP_PASSWORD: 'open-sesame-7',
  HANGBOT_XMPP_SERVER: `127.0.0.1:${port}`,
});
const OPENING =
  "<stream:stream xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams' id='1' version='1.0'>";
const features = (feature) => `${OPENING}<stream:features>${feature}</stream:features>`;

/** Links a Hangbot to a server that gives these answers in turn, and then falls silent. */
async function withAnswers(answers, body) {
  const heard = [];
  const standIn = createServer((socket) => {
    const left = [...answers];
    socket.on('error', () => {});
    socket.on('data', (bytes) => {
      heard.push(bytes.toString('latin1'));
      if (left.length > 0) socket.write(left.shift());
    });
  });
  await once(standIn.listen(0, '127.0.0.1').unref(), 'listening');
  const bot = await new Server({ env: settings(standIn.address().port) }).start();
  try {
    await body(bot, heard);
    assert.match((await bot.say('ann', 'play')).reply, /letters/);
  } finally {
    await bot.stop();
    standIn.close();
  }
}

test('a wrong setting is named, and the server does not start', async () => {
  const good = settings(await freePort());
  for (const [name, value] of [
    ['HANGBOT_XMPP_JID', 'localhost'],
    ['HANGBOT_XMPP_PASSWORD', ''],
    ['HANGBOT_XMPP_SERVER', '127.0.0.1'],
    ['HANGBOT_XMPP_SERVER', '127.0.0.1:70000'],
    ['HANGBOT_XMPP_ROOMS', 'games@rooms.localhost,lobby'],
  ]) {
    const { status, stderr } = await run(['serve', '--listen', '127.0.0.1:0'], {
      env: { ...good, [name]: value },
    });
    assert.notEqual(status, 0);
    assert.ok(stderr.includes(name), stderr);
  }
});

test('a server that is down is named', async () => {
  const bot = await new Server({ env: settings(await freePort()) }).start();
  await eventually(() => /xmpp: cannot log in.*HANGBOT_XMPP_SERVER/.test(bot.log), 20);
  await bot.stop();
});

test('the password never goes to a server without TLS', () => {
  const plain =
    "<mechanisms xmlns='urn:ietf:params:xml:ns:xmpp-sasl'><mechanism>PLAIN</mechanism></mechanisms>";
  return withAnswers([features(plain)], async (bot, heard) => {
    await eventually(() => bot.log.includes('offers no TLS'), 20);
    assert.doesNotMatch(heard.join(''), /<auth|sesame/);
  });
});

test('an endless stanza is cut off', () =>
  withAnswers([`${OPENING}<message>${`<body>${'x'.repeat(1000)}</body>`.repeat(5000)}`], (bot) =>
    eventually(() => bot.log.includes('too large a stanza'), 20),
  ));

test('what is not XML ends the connection, and the link tries again', () =>
  withAnswers(['HTTP/1.1 400 <<\r\n\r\n'], (bot, heard) =>
    eventually(() => heard.filter((text) => text.includes('<stream:stream')).length > 1, 20),
  ));

test('a stalled TLS handshake does not hold up a stop', { timeout: 20_000 }, () => {
  const tls = "xmlns='urn:ietf:params:xml:ns:xmpp-tls'";
  return withAnswers([features(`<starttls ${tls}/>`), `<proceed ${tls}/>`], (bot, heard) =>
    eventually(() => heard.length > 2, 20),
  );
});
