import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from './support/hangbot.mjs';

test('each function of hangman.h has a comment above it', () => {
  const header = readFileSync(join(root, 'core/hangman.h'), 'utf8');
  const functions = [...header.matchAll(/^(.*)\n\w[\w *]*\b(hm_\w+)\(/gm)];
  assert.ok(functions.length > 60);
  const bare = functions.filter(([, above]) => !above.endsWith('*/')).map(([, , name]) => name);
  assert.deepEqual(bare, []);
});
