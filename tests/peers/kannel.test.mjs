// Plays by SMS through a real Kannel, on the configuration that the docs give.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { env, playBothGames, SECRET } from '../e2e/support/gateways.mjs';
import {
  eventually,
  freePort,
  launch,
  newFile,
  root,
  withServer,
} from '../e2e/support/hangbot.mjs';

const dial = (port) =>
  eventually(
    () =>
      new Promise((resolve) => {
        const socket = connect(port, '127.0.0.1', () => resolve(socket)).on('error', () =>
          resolve(null),
        );
      }),
  );

/** A long reply comes as numbered segments, one to a line. A short one has no mark at its end. */
function replyIn(received) {
  const segments = [...received.matchAll(/ udh \S+%(..)%(..) data (.*)\n/g)].sort(
    (one, other) => one[2] - other[2],
  );
  if (segments.length === 0)
    return (
      /(How about .\?|win!.*|(lives left|Missed: .*)\.)\n$/.test(received) && {
        text: received.trimEnd(),
        segments: 1,
      }
    );
  const text = segments
    .map((segment) => decodeURIComponent(segment[3].replaceAll('+', ' ')))
    .join('');
  return segments.length === Number(segments[0][1]) && { text, segments: segments.length };
}

function phoneOn(socket) {
  let received = '';
  socket.setEncoding('utf8').on('data', (text) => (received += text));
  return (text) => {
    received = '';
    socket.write(`447700900123 100 text ${text}\n`);
    return eventually(() => replyIn(received), 60);
  };
}

/** A test's body that gets the socket of Kannel's fake phone network. */
const withKannel = (args, body) =>
  withServer({ env, args }, async (server) => {
    const ports = { 13000: await freePort(), 13001: await freePort(), 13010: await freePort() };
    const settings = readFileSync(join(root, 'docs/gateways/kannel.conf'), 'utf8')
      .replace(/130\d\d/g, (port) => ports[port])
      .replace('TOKEN@127.0.0.1:8080', `${SECRET}@${new URL(server.url).host}`);
    const file = newFile('kannel.conf', settings);
    const boxes = [launch('/usr/sbin/bearerbox', [file])];
    let socket;
    try {
      (await dial(ports[13001])).destroy();
      boxes.push(launch('/usr/sbin/smsbox', [file]));
      await eventually(() => boxes[1].output.stderr.includes('Connected to bearerbox'));
      socket = await dial(ports[13010]);
      await body(socket);
    } finally {
      socket?.destroy();
      for (const { child } of boxes) child.kill('SIGKILL');
      await Promise.all(boxes.map(({ ended }) => ended));
    }
  });

test(
  'both games by SMS',
  withKannel(['--secrets', newFile('secrets.txt', 'maze')], async (socket) => {
    const send = phoneOn(socket);
    await playBothGames(async (text) => {
      const reply = await send(text);
      assert.ok(
        reply.segments === 1 || reply.text.includes('win!'),
        'an ordinary turn takes one segment',
      );
      return reply.text;
    });
  }),
);

test(
  'Cyrillic reaches the phone',
  withKannel(['--alphabet', 'ru', '--secrets', newFile('secrets.txt', 'жук')], async (socket) => {
    await phoneOn(socket)('play');
    let received = '';
    socket.on('data', (text) => (received += text));
    socket.write('447700900123 100 text ж\n');
    // Ж is U+0416.
    await eventually(() => received.includes('%04%16'), 60);
    assert.doesNotMatch(received, /%3F%3F|\?\?/);
  }),
);
