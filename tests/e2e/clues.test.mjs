import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from './support/hangbot.mjs';

const wordsOf = (text) =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/\p{L}+/gu);

/** Whether the clue's word holds the secret's, starts like it, or shares five letters with it. */
const givesAway = (word, secret) =>
  word.includes(secret) ||
  word.startsWith(secret.slice(0, 4)) ||
  (word.length > 3 && secret.endsWith(word)) ||
  [...secret.slice(4)].some((_, i) => word.includes(secret.slice(i, i + 5)));

for (const language of ['fr', 'de', 'es'])
  test(`every secret in ${language} has a short clue that does not give it away`, () => {
    const lines = readFileSync(join(root, 'data', language, 'secrets.tsv'), 'utf8');
    for (const line of lines.trimEnd().split('\n')) {
      const [secret, , , clue] = line.split('\t');
      assert.ok(clue?.length <= 60 && clue, line);
      // A phrase's little words, such as articles, tell nothing.
      const parts = wordsOf(secret).filter((part) => part.length > 3 || !secret.includes(' '));
      for (const part of parts)
        assert.ok(!wordsOf(clue).some((word) => givesAway(word, part)), line);
    }
  });
