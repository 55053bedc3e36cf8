// Requests on either side of the limits on headers and on JSON.
import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { test } from 'node:test';
import { newFile, withServer } from './support/hangbot.mjs';

const options = { args: ['--dictionary', newFile('words.txt', 'otter\nzebra')] };
const HEADER_BYTES = 16384;
const COOKIE_BYTES = 8192;
const FIELDS = 100;
const OWN_FIELDS = 3;

const x = (count) => 'x'.repeat(count);
const headers = (count) => 'A: b\r\n'.repeat(count);
const body = '{"text":"hangman 5"}';

/** A new visitor's first move, whose response has the longest headers of any move. */
function move({ query = '', extra = '', trailers }) {
  const head = `POST /api/message${query} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n${extra}`;
  if (trailers === undefined) return `${head}Content-Length: ${body.length}\r\n\r\n${body}`;
  const chunks = `${body.length.toString(16)}\r\n${body}\r\n0\r\n`;
  return `${head}Transfer-Encoding: chunked\r\n\r\n${chunks}${trailers}\r\n`;
}
const spareBytes = (parts) => HEADER_BYTES - (move(parts).length - body.length);

/** The first response's status, or 0 if there is none. */
function statusOf(server, text) {
  return new Promise((resolve) => {
    const socket = connect(new URL(server.url).port, '127.0.0.1');
    socket.on('error', () => {}).on('close', () => resolve(0));
    socket.once('data', (data) => {
      resolve(Number(data.toString().split(' ')[1]));
      socket.destroy();
    });
    socket.write(text);
  });
}

const messagesPlayed = async (server) =>
  Number(/^hangbot_messages_total (\d+)/m.exec((await server.get('/metrics')).text)[1]);

const padding = (size) => ({ extra: `A: ${x(size)}\r\n` });
const query = (size) => ({ query: `?${x(size)}` });
const cookie = (size) => ({ extra: `Cookie: a=${x(size - 2)}\r\n` });
const bytes = { step: 97, end: 35000 };
const fields = { step: 1, end: 700, limit: FIELDS - OWN_FIELDS };
const shapes = {
  'a long header': { ...bytes, limit: spareBytes(padding(0)), make: padding },
  'a long query': { ...bytes, limit: spareBytes(query(0)), make: query },
  'a long cookie': { ...bytes, limit: COOKIE_BYTES, make: cookie },
  'a long trailer': {
    ...bytes,
    limit: spareBytes({ trailers: 'A: \r\n' }) + '14\r\n\r\n0\r\n\r\n'.length,
    make: (size) => ({ trailers: `A: ${x(size)}\r\n` }),
  },
  'many headers': { ...fields, make: (count) => ({ extra: headers(count) }) },
  'many cookies': {
    ...fields,
    make: (count) => ({
      extra: `Cookie: ${Array(count - 1)
        .fill('a=b')
        .join('; ')}\r\n`,
    }),
  },
  'many query fields': {
    ...fields,
    make: (count) => ({ query: `?${Array(count).fill('a=b').join('&')}` }),
  },
};

for (const [name, { limit, step, end, make }] of Object.entries(shapes))
  test(
    `a move with ${name} is answered up to the limit, and refused unplayed beyond it`,
    withServer(options, async (server) => {
      const sizes = [limit, limit + 1];
      for (let size = limit - 20; size < end; size += step) sizes.push(size);
      const wrong = [];
      for (const size of sizes) {
        const status = await statusOf(server, move(make(size)));
        if (!(size <= limit ? [200] : [431]).includes(status)) wrong.push(`${size}: ${status}`);
      }
      assert.deepEqual(wrong, []);
      assert.equal(await messagesPlayed(server), sizes.filter((size) => size <= limit).length);
    }),
  );

test(
  'headers that overfill the connection move nothing',
  withServer(options, async (server) => {
    for (let size = 35000; size < 38000; size += 197)
      for (const make of [padding, query, cookie])
        assert.ok([0, 414, 431].includes(await statusOf(server, move(make(size)))));
    assert.equal(await messagesPlayed(server), 0);
  }),
);

test(
  'a move at every limit at once is answered, even with more requests behind it',
  withServer(options, async (server) => {
    const extra = cookie(COOKIE_BYTES).extra + headers(FIELDS - OWN_FIELDS - 3);
    const query = `?${x(spareBytes({ query: '?', extra }))}`;
    const next = 'GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n';
    assert.equal(await statusOf(server, move({ query, extra }) + next.repeat(1000)), 200);
  }),
);

test(
  'JSON may hold 3,000 values, and commas in a string are none',
  withServer(options, async (server) => {
    const send = (values) =>
      server.postJson('/webhook', {
        userkey: 'ann',
        msg: 'board',
        text: '",[{'.repeat(5000),
        list: Array(values - 5).fill(0),
      });
    assert.equal((await send(3000)).status, 200);
    const refused = await send(3001);
    assert.deepEqual(
      [refused.status, refused.text],
      [413, 'The JSON has more than 3000 values.\n'],
    );
  }),
);
