import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build, launch, newFolder, root } from '../e2e/support/hangbot.mjs';

test('a client of 1.0 builds from the header and the archive alone, and runs', async () => {
  const cwd = newFolder();
  copyFileSync(join(root, 'core/hangman.h'), join(cwd, 'hangman.h'));
  const flags = ['-std=c17', '-Wall', '-Wextra', '-Werror', '-I.', '-o', 'client'];
  const inputs = [join(root, 'tests/release-1.0/client.c'), join(build, 'libhangman.a')];
  const compiled = await launch('cc', [...flags, ...inputs, '-lutf8proc', '-lm'], { cwd }).ended;
  assert.equal(compiled.status, 0, compiled.stderr);
  const { status, stdout, stderr } = await launch(join(cwd, 'client'), []).ended;
  assert.deepEqual({ status, stdout, stderr }, { status: 0, stdout: 'ok\n', stderr: '' });
});
