// Model-written likenesses of teachers' lists.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, run } from './support/hangbot.mjs';

const read = (name, alphabet = 'en') =>
  run(['words', join(root, 'tests/e2e/lists/layouts', name), '--alphabet', alphabet]);

for (const [name, entries, alphabet] of [
  ['heading-as-first-word.txt', 'question/you ask it|school/you learn here|book/you read it'],
  ['heading-among-words.txt', 'hot/cold|big/small|easy/hard|wet/dry'],
  ['second-column.csv', 'badger/It dug all night.|heron/It stood in the river.'],
  ['title-lines.txt', 'badger|heron|crumpet|violin'],
  ['word-grid.txt', 'badger|heron|otter|wren|vole|crumpet|scone|muffin|bagel|toast'],
  [
    'sections-with-clues.txt',
    'heron/wades in rivers/BIRDS|wren/tiny and loud/BIRDS|robin/has a red breast/BIRDS|crumpet/full of holes/FOOD|scone/eaten with jam/FOOD',
  ],
  ['language-header.csv', 'blaireau/badger|loutre/otter|hibou/owl', 'fr'],
  ['language-header.csv', 'badger/blaireau|otter/loutre|owl/hibou', 'en'],
  ['pasted-csv.txt', 'badger|wade|grey'],
  ['markdown-table.md', 'badger/digs at night|heron/wades in rivers'],
  ['markdown-bold.md', 'erode/to wear away|delta/land at a river mouth|silt/fine mud'],
  ['anki-columns.txt', 'badger/digs at night|heron/wades in rivers|wren/tiny bird'],
  ['anki-html.txt', 'badger/digs at night striped|heron/wades in rivers'],
  ['extra-bar-columns.txt', 'loutre/otter|hibou/owl|renard/fox', 'fr'],
  ['garbled-accent.txt', 'dachs/badger|eule/owl|reh/deer', 'de'],
  ['innocent-words.txt', 'blue tit/a garden bird|whale/Moby Dick was one|cul-de-sac/a dead end'],
])
  test(`${name} is read in ${alphabet ?? 'en'}`, async () => {
    const lines = (await read(name, alphabet)).stdout.trimEnd().split('\n');
    assert.equal(lines.map((line) => line.trimEnd().replaceAll('\t', '/')).join('|'), entries);
  });

for (const [name, expected, said, alphabet] of [
  ['one-short-line.txt', 0, /Is it three words\?/, 'fr'],
  ['false-repeat-warning.csv', 0, /9 entries/],
  ['garbled-accent.txt', 0, /garbled/, 'de'],
  ['category-first.csv', 1, /first column repeats/],
  ['own-separator.txt', 1, /mark/],
  ['bracketed-word.txt', 1, /mark/],
  ['word-notes.txt', 1, /mark/, 'de'],
  ['code-list.py', 1, /mark/],
  ['markdown-heading-terms.md', 1, /words are headings/],
  ['excel-windows.csv', 1, /not UTF-8.*WINDOWS-1252/, 'fr'],
  ['mac-roman.csv', 1, /not UTF-8/],
  ['utf16-no-bom.txt', 1, /not UTF-8/, 'ru'],
])
  test(`${name} is ${expected ? 'refused' : 'remarked on'}`, async () => {
    const { status, stderr } = await read(name, alphabet);
    assert.equal(status, expected);
    assert.match(stderr, said);
  });
