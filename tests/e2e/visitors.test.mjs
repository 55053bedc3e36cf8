// The limit on new visitors to the page.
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

test(
  'a class of 300 behind one address gets in',
  withServer({ args: [...tinyDictionary, '--rate-limit', '120'] }, async (server) =>
    assert.equal(await countAdmitted(server, 300, '5'), 300),
  ),
);

test(
  'only a visitor who is stored is charged for, and a stranger cannot name its own address',
  withServer({ args: [...tinyDictionary, '--rate-limit', '1'] }, async (server) => {
    for (const text of ['hello', 'rules']) assert.equal(await countAdmitted(server, 20, text), 20);
    assert.equal(await countAdmitted(server, 10, '5', (visitor) => `192.0.2.${visitor}`), 4);
    assert.equal(
      sql(server.db, 'SELECT count(*) FROM conversations; SELECT count(*) FROM deliveries'),
      '4\n4',
    );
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
