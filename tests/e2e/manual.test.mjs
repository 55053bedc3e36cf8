// The manual names every variable that the links read.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, succeed } from './support/hangbot.mjs';

const read = (...path) => readFileSync(join(root, ...path), 'utf8');
const variablesIn = (text) => new Set(text.match(/\bHANGBOT_[A-Z_]+/g));
const sources = readdirSync(join(root, 'server/links')).map((name) => read('server/links', name));

for (const page of ['docs/operating.md', 'docs/hangbot.1'])
  test(`${page} names the links' variables`, () => {
    const used = [...variablesIn(sources.join('\n'))];
    const named = variablesIn(read(page));
    assert.ok(used.includes('HANGBOT_CA_FILE'));
    assert.deepEqual(
      used.filter((name) => !named.has(name)),
      [],
    );
  });

test('serve --help says what turns on each link', async () => {
  const named = variablesIn(await succeed(['serve', '--help']));
  for (const name of ['TELEGRAM_TOKEN', 'DISCORD_TOKEN', 'XMPP_JID', 'IRC_URL'])
    assert.ok(named.has(`HANGBOT_${name}`), name);
});

test("the manual page, the API's description and the changelog give the program's version", async () => {
  const [, version, release] = /^hangbot ((\d+\.\d+)\.\d+)\n/.exec(await succeed(['--version']));
  assert.equal(/"Hangbot ([\d.]+)"/.exec(read('docs/hangbot.1'))[1], version);
  assert.equal(JSON.parse(read('docs/openapi.json')).info.version, version);
  assert.equal(/^## ([\d.]+)$/m.exec(read('docs/changelog.md'))[1], release);
});
