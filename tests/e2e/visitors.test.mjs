// The limit on what one address may ask of the page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sql, tinyDictionary } from '../stress/support.mjs';
import { run, withServer } from './support/hangbot.mjs';

async function countAdmitted(server, visitors, text, from = () => '') {
  let admitted = 0;
  for (let visitor = 0; visitor < visitors; visitor++) {
    const headers = { 'X-Forwarded-For': from(visitor) };
    const { status } = await server.postJson('/api/message', { text, turn: 0 }, headers);
    assert.ok([200, 429].includes(status));
    admitted += status === 200;
  }
  return admitted;
}

const cookieOf = (visitor) => ({ Cookie: `hangbot=${String(visitor).padStart(32, '0')}` });
const atRate = (rate, ...more) => ({ args: [...tinyDictionary, '--rate-limit', rate, ...more] });
const rowsIn = (server, table) => Number(sql(server.db, `SELECT count(*) FROM ${table}`));

/** How many requests are answered before the first 429, which must come. */
async function countUntilRefused(send, most) {
  for (let sent = 0; sent < most; sent++) {
    const { status, headers, text } = await send(sent);
    if (status === 429 && headers['retry-after']) return sent;
    assert.equal(status, 200, text);
  }
  assert.fail(`none of ${most} was refused`);
}

test(
  'a school of 300 behind one address loads the page, chats and plays',
  withServer(atRate('120'), async (server) => {
    for (let pupil = 0; pupil < 300; pupil++) {
      const responses = await Promise.all(
        ['game', 'text', 'winrate'].map((path) => server.get(`/api/${path}`, cookieOf(pupil))),
      );
      for (const text of ['hello', 'rules', 'challenge otter\nzebra', '5'])
        responses.push(await server.postJson('/api/message', { text }, cookieOf(pupil)));
      assert.deepEqual([...new Set(responses.map(({ status }) => status))], [200]);
    }
  }),
);

for (const text of ['5', 'forget me', 'results daily', 'challenge otter\nzebra'])
  test(
    `new visitors who send ${JSON.stringify(text)} are charged for, whatever cookie or address they claim`,
    withServer(atRate('1'), async (server) => {
      assert.equal(await countAdmitted(server, 10, text, (visitor) => `192.0.2.${visitor}`), 4);
      const invented = await server.postJson('/api/message', { text, turn: 0 }, cookieOf(1));
      assert.equal(invented.status, 429);
      for (const table of ['conversations', 'deliveries', 'challenges', 'results'])
        assert.ok(rowsIn(server, table) <= 4, table);
    }),
  );

const longList = `challenge otter\n${'zebra\n'.repeat(100)}`.padEnd(32000);

test(
  'a stock of real cookies shares one allowance, in which a long list costs as 226 messages',
  withServer(atRate('2'), async (server) => {
    const send = (visitor, text) => server.postJson('/api/message', { text }, cookieOf(visitor));
    for (let visitor = 0; visitor < 8; visitor++)
      assert.equal((await send(visitor, '5')).status, 200);
    // After a restart each player would be let through once, but the address has only 600.
    await server.crashAndRestart();
    const set = await countUntilRefused((visitor) => send(visitor, longList), 8);
    assert.ok(set >= 2);
    assert.equal(rowsIn(server, 'challenges'), set);
  }),
);

test(
  "a long list takes more of a player's own allowance, on the webhook too",
  withServer(atRate('60'), async (server) => {
    const send = () => server.postForm('/webhook', { userkey: 'ann', msg: longList });
    assert.ok((await countUntilRefused(send, 10)) >= 2);
  }),
);

for (const [name, fewest, send] of [
  ['/api/list', 2, (server, from) => server.post('/api/list', longList, from)],
  ['/api/text', 30, (server, from) => server.get('/api/text', from)],
  ['/api/game', 300, (server, from) => server.get('/api/game', from)],
  ['/api/winrate', 300, (server, from) => server.get('/api/winrate', from)],
])
  test(
    `${name} is limited by address, and by its cost`,
    withServer(atRate('1', '--trusted-proxies', '127.0.0.1'), async (server) => {
      assert.ok((await countUntilRefused(() => send(server), 3 * fewest)) >= fewest);
      assert.equal((await send(server, { 'X-Forwarded-For': '192.0.2.1' })).status, 200);
      assert.equal(await countAdmitted(server, 1, '5'), 1);
    }),
  );

test(
  'a large body is charged for before it is parsed',
  withServer(atRate('1'), async (server) => {
    const send = (body) =>
      server.post('/api/message', body, { 'Content-Type': 'application/json' });
    const broken = '['.padEnd(200000);
    assert.deepEqual([(await send(broken)).status, (await send(broken)).status], [400, 429]);
    assert.equal((await send('{"text":"5"}')).status, 200);
  }),
);

test(
  'behind trusted proxies, one caller shuts out nobody else',
  withServer(
    {
      args: [...tinyDictionary, '--rate-limit', '1', '--trusted-proxies', '127.0.0.1, 10.0.0.0/8'],
    },
    async (server) => {
      for (const [from, admitted] of [
        [(visitor) => `198.51.100.${visitor}, 192.0.2.1, 10.1.2.${visitor}`, 4],
        [() => '192.0.2.1', 0],
        [(visitor) => `2001:db8::${visitor}`, 4],
        [(visitor) => `192.0.2.${visitor + 2}`, 10],
      ])
        assert.equal(await countAdmitted(server, 10, '5', from), admitted);
    },
  ),
);

test('a list of proxies that is not one is refused', async () => {
  for (const list of ['nginx', '10.0.0.0/33', '10.0.0.0/', '::1/-1']) {
    const { status, stderr } = await run(['serve', '--trusted-proxies', list]);
    assert.equal(status, 2, list);
    assert.match(stderr, /--trusted-proxies must be/);
  }
});
