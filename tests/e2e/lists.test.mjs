import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, newFile, root, run, withServer } from './support/hangbot.mjs';

const sample = (name) => join(root, 'tests/e2e/lists', name);
const bare = (words) => words.split(' ').map((word) => [word]);
const three = bare('badger heron crumpet');
const clued = [
  ['badger', 'digs at night'],
  ['heron', 'wades in rivers'],
  ['crumpet', 'eaten with butter'],
];

for (const [command, entries, warning] of [
  [
    'category-first.csv',
    [
      ['badger', '', 'animals'],
      ['heron', '', 'animals'],
      ['crumpet', '', 'food'],
    ],
  ],
  [
    'header-not-word.csv',
    [
      ['badger', '', 'animals'],
      ['crumpet', '', 'food'],
    ],
  ],
  ['class-list.csv', [['badger', 'digs at night, mostly'], clued[1]]],
  ['anki-multiline.txt', clued.slice(0, 2)],
  ['word-colon-hint.txt', clued],
  ['word-dash-hint.txt', clued],
  [
    'word-brackets-hint.txt',
    [
      ['badger', 'animal'],
      ['heron', 'bird'],
      ['crumpet', 'food'],
    ],
  ],
  ['numbered.txt', three],
  ['space-counts.txt', three],
  ['hunspell.dic', three],
  ['one-line.csv', bare('badger heron crumpet lantern')],
  [
    'one-line-long-spaces.txt',
    bare(
      'badger heron crumpet lantern pebble windmill harbour thimble walnut compass meadow kettle',
    ),
  ],
  ['column-per-level.csv', bare('cup badger rhythm hen lantern sphinx')],
  [
    'category-first-no-header.csv --column 2',
    [['haste makes waste'], ['look before you leap'], ['orkney']],
  ],
])
  test(`words ${command}`, async () => {
    const [name, ...options] = command.split(' ');
    const { status, stdout, stderr } = await run(['words', sample(name), ...options]);
    const lines = entries.map(
      ([word, clue = '', category = '']) => `${word}\t${clue}\t${category}\n`,
    );
    assert.deepEqual([status, stdout], [0, lines.join('')]);
    const [report, ...warnings] = stderr.trimEnd().split('\n');
    assert.match(
      report,
      new RegExp(`: ${entries.length} entries from .*: "${entries[0][0]}", "${entries[1][0]}"`),
    );
    assert.match(warnings.join('\n'), warning ?? /^$/);
  });

for (const [command, expected, cause] of [
  ['by-category.json', 1, /JSON; save it as CSV/],
  ['words.kvtml', 1, /XML; save it as CSV/],
  ['category-first-no-header.csv', 1, /first column repeats.*--column/],
  ['windows-1251.txt --alphabet ru', 1, /not UTF-8.*WINDOWS-1251/],
  ['header-only.csv', 1, /only a header/],
  ['cyrillic.txt', 1, /alphabet: барсук/],
  ['windows-1251.txt --encoding cp1251', 1, /alphabet: барсук/],
  ['class-list.csv --column verb', 1, /no such column.*2 \("Spelling"\).*--column/],
  ['class-list.csv --column 0', 2, /--column must be/],
  ['class-list.csv --encoding runes', 2, /unknown --encoding 'runes'/],
  ['class-list.csv another.csv', 2, /give one file/],
])
  test(`words ${command} is refused`, async () => {
    const [name, ...options] = command.split(' ');
    const { status, stdout, stderr } = await run(['words', sample(name), ...options]);
    assert.deepEqual([status, stdout], [expected, '']);
    assert.match(stderr, cause);
  });

const polish = (word) => Buffer.from(`pl,en\n${word},x\n`, 'latin1');
const options = ['--column', 'PL', '--encoding', 'cp1250'];

test('every command that reads a list takes --column and --encoding', async () => {
  const list = newFile('list.csv', polish('\xb3\xf3d\x9f'));
  for (const command of [
    ['play', '--db', 'play.db'],
    ['winrate'],
    ['solve', '____'],
    ['plan', '--unweighted'],
  ]) {
    const { status, stderr } = await run([...command, '--dictionary', list, ...options]);
    assert.equal(status, 0, stderr);
    assert.match(stderr, /1 entry from column 1 \("pl"\): "lodz"\n/);
  }
});

const secrets = newFile('secrets.csv', polish('kot'));

test(
  'SIGHUP reads the secrets by the same --column and --encoding',
  withServer(
    { args: ['--dictionary', newFile('words.txt', 'ox'), '--secrets', secrets, ...options] },
    async (server) => {
      writeFileSync(secrets, polish('\xbf\xf3\xb3w'));
      server.process.child.kill('SIGHUP');
      await eventually(() => server.log.includes('reloaded the secrets: 1'), 20);
      await server.say('ann', 'play');
      assert.equal((await server.say('ann', 'give up')).game.secret, 'ZOLW');
    },
  ),
);
