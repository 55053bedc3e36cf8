import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build, launch, newFile, root } from './support/hangbot.mjs';

test('each function of hangman.h has a comment above it', () => {
  const header = readFileSync(join(root, 'core/hangman.h'), 'utf8');
  const functions = [...header.matchAll(/^(.*)\n\w[\w *]*\b(hm_\w+)\(/gm)];
  assert.ok(functions.length > 60);
  const bare = functions.filter(([, above]) => !above.endsWith('*/')).map(([, , name]) => name);
  assert.deepEqual(bare, []);
});

test('only a program that learns English links it', async () => {
  async function sizeWith(statement) {
    const source = newFile(
      'client.c',
      `#include "hangman.h"\nint main(void) { hm_solver *solver = hm_solver_new(0); ${statement}; }`,
    );
    // The archive may have been built with the sanitizers.
    const flags = ['-I', join(root, 'core'), '-Wl,--unresolved-symbols=ignore-all'];
    const args = [...flags, '-o', `${source}.out`, source, join(build, 'libhangman.a')];
    const { status, stderr } = await launch('cc', args).ended;
    assert.equal(status, 0, stderr);
    return statSync(`${source}.out`).size;
  }
  const plays = await sizeWith('hm_play(solver, hm_strategy_named("psychic"), 13, "cat")');
  const learns = await sizeWith('hm_solver_learn_english(solver, HM_ALL_ENGLISH)');
  assert.ok(plays < statSync(join(build, 'english.bin')).size / 2 && plays < learns / 2);
});
