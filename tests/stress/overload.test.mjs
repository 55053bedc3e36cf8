import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { test } from 'node:test';
import { program, withServer } from '../e2e/support/hangbot.mjs';
import { diskWith, tinyDictionary } from './support.mjs';

const under = (limit) => ['sh', '-c', `ulimit ${limit} && exec "$@"`, 'sh', program];

async function openSockets(server, count, opening) {
  const sockets = [];
  while (sockets.length < count) {
    const socket = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
    await once(socket, 'connect');
    socket.resume().write(opening);
    sockets.push(socket);
  }
  return sockets;
}

test(
  'a full queue refuses new messages, and plays those that it took',
  withServer(
    { args: [...tinyDictionary, '--max-batch', '8'], env: diskWith({ DISK_SYNC_MS: '60' }) },
    async (server) => {
      const statuses = await Promise.all(
        Array.from({ length: 1900 }, async (_, userkey) => {
          const { status, headers, text } = await server.postForm('/webhook', {
            userkey,
            msg: '5',
          });
          if (status !== 200)
            assert.deepEqual(
              [status, headers['retry-after'], /overloaded/.test(text)],
              [503, '2', true],
            );
          return status;
        }),
      );
      const played = statuses.filter((status) => status === 200).length;
      assert.ok(played > 0 && played < statuses.length);
      assert.match(
        (await server.get('/metrics')).text,
        new RegExp(`^hangbot_moves_total ${played}$`, 'm'),
      );
    },
  ),
);

test(
  'connections that say nothing make way for players',
  withServer({ args: tinyDictionary, command: under('-n 128') }, async (server) => {
    const sockets = await openSockets(server, 300, 'POST /web');
    assert.ok((await server.say('ann', '5')).game);
    assert.ok(
      sockets.some((socket) => !socket.destroyed),
      'the player was served before they had all timed out',
    );
    for (const socket of sockets) socket.destroy();
  }),
);

test(
  'large bodies are refused under a cap on memory, while players are served',
  withServer({ args: tinyDictionary, command: under('-d 120000') }, async (server) => {
    const opening = `POST /webhook HTTP/1.1\r\nHost: localhost\r\nContent-Length: 260000\r\n\r\n${'x'.repeat(259000)}`;
    const sockets = await openSockets(server, 700, opening);
    assert.ok((await server.say('ann', '5')).game);
    const large = await server.postForm('/webhook', {
      userkey: 'bob',
      msg: '5',
      padding: 'x'.repeat(250000),
    });
    assert.deepEqual(
      [large.status, large.text],
      [503, 'Try again shortly: there is no room for a body of this size.\n'],
    );
    for (const socket of sockets) socket.destroy();
  }),
);
