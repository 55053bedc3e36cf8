// Runs the request that each gateway's page gives to try.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launch, newFolder, program, root, withServer } from '../e2e/support/hangbot.mjs';

const folder = join(root, 'docs/gateways');

for (const name of readdirSync(folder).filter((name) => /^[a-z]+\.md$/.test(name))) {
  const blocks = readFileSync(join(folder, name), 'utf8').matchAll(/^```sh\n([^]*?)\n```/gm);
  const [start, request] = [...blocks].map((match) => match[1]);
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
