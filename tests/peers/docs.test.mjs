// Runs the request that each gateway's page gives to try, and the architecture page's command.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launch, newFolder, program, root, withServer } from '../e2e/support/hangbot.mjs';

const folder = join(root, 'docs/gateways');
const withoutRoute = ['irc.md', 'xmpp.md'];

for (const name of readdirSync(folder).filter((name) => /^[a-z]+\.md$/.test(name))) {
  if (withoutRoute.includes(name)) continue;
  const blocks = readFileSync(join(folder, name), 'utf8').matchAll(/^```sh\n([^]*?)\n```/gm);
  const scripts = [...blocks].map((match) => match[1]);
  // A page starts with its link, which would call the real service. Only a route's trial is run.
  const at = scripts.findIndex((script) => script.includes('http://127.0.0.1:8080'));
  const [start, request] = [scripts[at - 1], scripts[at]];
  assert.doesNotMatch(start, /HANGBOT_(TELEGRAM_TOKEN|DISCORD_TOKEN|XMPP|IRC)/);
  const cwd = newFolder();
  const command = [
    'bash',
    '-ec',
    `cd ${cwd}; ${start.replace('scripts/run', `exec ${program} "$@"`)}`,
    'bash',
  ];
  test(
    name,
    withServer({ command }, async (server) => {
      const { stdout } = await launch(
        'bash',
        ['-ec', request.replace('http://127.0.0.1:8080', server.url)],
        { cwd },
      ).ended;
      assert.match(stdout, /I count 5 letters.*How about E\?/);
    }),
  );
}

test('a chat command is one function and one row, as the architecture page shows', async () => {
  const [, code, row] = /```c\n([^]*?)\/\* and in verbs.def: \*\/(.*)/.exec(
    readFileSync(join(root, 'docs/architecture.md'), 'utf8'),
  );
  const copy = newFolder();
  // With the objects too, only the file that changes is compiled.
  const parts = 'Makefile core data db scripts server build/flags build/core build/db build/server';
  execFileSync('cp', ['-a', '--parents', ...parts.split(' '), copy], { cwd: root });
  const verbs = join(copy, 'server/chat/verbs.c');
  const table = 'static const verb_row rows[] = {';
  writeFileSync(verbs, readFileSync(verbs, 'utf8').replace(table, code + table));
  appendFileSync(join(copy, 'server/chat/verbs.def'), `${row}\n`);
  for (const language of ['fr', 'de', 'es'])
    appendFileSync(
      join(copy, 'data', language, 'sentences.po'),
      '\nmsgid "Lives left: %d."\nmsgstr "%d"\n',
    );
  execFileSync('make', { cwd: copy });
  await withServer({ command: [join(copy, 'build/hangbot')] }, async (server) => {
    await server.say('ann', 'hangman 5');
    await server.say('ann', 'no');
    assert.match((await server.say('ann', 'lives')).reply, /^Lives left: 12\./);
  })();
});
