import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from './support/hangbot.mjs';
import { playMessages } from './support/messages.mjs';

const folder = join(root, 'tests/e2e/messages');

for (const name of readdirSync(folder).filter((name) => name.endsWith('.tsv')))
  test(`${name}: no message makes a wrong move, and 95% do as labelled`, async () => {
    const rows = await playMessages(join(folder, name));
    const failed = rows.filter((row) => !row.holds);
    assert.deepEqual(
      failed.filter((row) => row.move !== 'same'),
      [],
    );
    assert.ok(failed.length <= rows.length * 0.05, JSON.stringify(failed, null, 1));
  });
