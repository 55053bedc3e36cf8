// A list gives the same as a file, as a paste and as an upload, and its setter sees what was read.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { root, run, Server } from './support/hangbot.mjs';
import { smallLists } from './support/word-lists.mjs';

const folder = join(root, 'tests/e2e/lists/layouts');
const server = new Server({ env: smallLists(), args: ['--languages', 'fr,de'] });
before(() => server.start());
after(() => server.stop());

let setters = 0;
async function paste(text, language = 'en') {
  const setter = `setter${setters++}`;
  const answer = await server.say(setter, text, { language });
  if (!answer.code) return answer;
  const { results } = await server.say(setter, `/results ${answer.code}`, { language });
  return { ...answer, secrets: results.secrets.map(({ secret, clue }) => [secret, clue ?? '']) };
}
const upload = async (body, query = {}) =>
  JSON.parse((await server.post(`/api/list?${new URLSearchParams(query)}`, body)).text);
const wordsOf = (entries) => entries.map(([word]) => word).join(' ');

// The file, its words or null if it is refused, its first clue, and its language.
const FILES = [
  ['accent-pairs.txt', 'PÊCHE PÉCHÉ OU OÙ CŒUR', '', 'fr'],
  ['accent-pairs.txt', 'PÊCHE PÉCHÉ OU OÙ CŒUR', ''],
  ['anki-columns.txt', 'BADGER HERON WREN', 'digs at night'],
  ['anki-html.txt', 'BADGER HERON', 'digs at night striped'],
  ['bracketed-word.txt', null],
  ['category-first.csv', null],
  ['code-list.py', null],
  ['extra-bar-columns.txt', 'LOUTRE HIBOU RENARD', 'otter', 'fr'],
  [
    'false-repeat-warning.csv',
    'BAT HERON OTTER WREN BADGER VOLE STOAT NEWT TOAD',
    'flies at night',
  ],
  ['garbled-accent.txt', 'DACHS EULE REH', 'badger', 'de'],
  ['heading-among-words.txt', 'HOT BIG EASY WET', 'cold'],
  ['heading-as-first-word.txt', 'QUESTION SCHOOL BOOK', 'you ask it'],
  ['innocent-words.txt', 'BLUE TIT WHALE CUL-DE-SAC', 'a garden bird'],
  ['innocent-words.txt', 'BLUE TIT WHALE CUL-DE-SAC', 'a garden bird', 'fr'],
  ['language-header.csv', 'BLAIREAU LOUTRE HIBOU', 'badger', 'fr'],
  ['markdown-bold.md', 'ERODE DELTA SILT', 'to wear away'],
  ['markdown-heading-terms.md', null],
  ['markdown-table.md', 'BADGER HERON', 'digs at night'],
  ['one-short-line.txt', 'ÉLÈVE, CŒUR, HIBOU', '', 'fr'],
  ['own-separator.txt', null],
  ['pasted-csv.txt', 'BADGER WADE GREY', ''],
  ['second-column.csv', 'BADGER HERON', 'It dug all night.'],
  ['sections-with-clues.txt', 'HERON WREN ROBIN CRUMPET SCONE', 'wades in rivers'],
  ['title-lines.txt', 'BADGER HERON CRUMPET VIOLIN', ''],
  ['word-grid.txt', 'BADGER HERON OTTER WREN VOLE CRUMPET SCONE MUFFIN BAGEL TOAST', ''],
  ['word-notes.txt', null, '', 'de'],
];

for (const [name, words, clue, language = 'en'] of FILES)
  test(`${name} gives the same by all three ways in, in ${language}`, async () => {
    const path = join(folder, name);
    const file = await run(['words', '--language', language, path]);
    const uploaded = await upload(readFileSync(path), { language });
    const pasted = await paste(`challenge\n${readFileSync(path, 'utf8')}`, language);
    const entries = uploaded.entries.map(({ capitals, clue }) => [capitals, clue]);
    for (const { cause } of uploaded.set_aside) assert.ok(pasted.reply.includes(cause));
    if (words === null) {
      assert.deepEqual([file.status, file.stdout, entries, pasted.secrets], [1, '', [], undefined]);
      return assert.ok(pasted.reply.startsWith(uploaded.problem), pasted.reply);
    }
    assert.deepEqual([wordsOf(entries), entries[0][1]], [words, clue]);
    assert.deepEqual(pasted.secrets, entries);
    assert.ok(pasted.reply.includes(entries.map(([word]) => word).join(', ')), pasted.reply);
    const rows = file.stdout
      .split('\n')
      .slice(0, -1)
      .map((row) => row.split('\t'));
    assert.deepEqual(
      rows.map(([word, clue, , spelling = word]) => [spelling.toUpperCase(), clue]),
      entries,
    );
  });

// A message is always UTF-8, so these cannot be pasted.
for (const [name, language, encoding, first] of [
  ['excel-windows.csv', 'fr', 'WINDOWS-1252', 'ÉLÈVE'],
  ['mac-roman.csv', 'en', 'MACINTOSH', 'CAFÉ'],
])
  test(`${name} is refused until its encoding is named`, async () => {
    const path = join(folder, name);
    const file = await run(['words', '--language', language, path]);
    assert.equal(file.status, 1);
    assert.match(file.stderr, /not UTF-8.* --encoding WINDOWS-1252 for a Windows spreadsheet/);
    const refused = await upload(readFileSync(path), { language });
    assert.match(refused.problem, language === 'fr' ? /pas en UTF-8/ : /isn't UTF-8/);
    assert.ok(refused.encodings.includes(encoding));
    const read = await upload(readFileSync(path), { language, encoding });
    assert.equal(read.entries[0].capitals, first);
  });

test("a refusal names the encoding of the list's alphabet", async () => {
  const path = join(folder, 'utf16-no-bom.txt');
  const file = await run(['words', '--alphabet', 'ru', path]);
  assert.equal(file.status, 1);
  assert.match(file.stderr, /--encoding WINDOWS-1251 .* --encoding UTF-16/);
  assert.ok((await upload(readFileSync(path))).encodings.includes('UTF-16LE'));
  assert.equal((await server.post('/api/list?encoding=EBCDIC-US', 'otter')).status, 400);
});

test('what is beside the command is a title, unless it is like the next line', async () => {
  for (const [text, title, words] of [
    ['Week 1\notter\nheron', 'Week 1', 'OTTER HERON'],
    ['Animals\notter\nheron', 'Animals', 'OTTER HERON'],
    ['River words\nOtter\nHeron', 'River words', 'OTTER HERON'],
    ['animals\notter: swims\nheron: wades', 'animals', 'OTTER HERON'],
    ['Week 1: rivers\notter: swims\nheron: wades', 'Week 1: rivers', 'OTTER HERON'],
    ['#1, rivers\nword\tclue\n"otter"\t""\n"heron"\t""', '#1, rivers', 'OTTER HERON'],
    ['Week 1\ncolumn: 2\nx,otter\nx,heron', 'Week 1', 'OTTER HERON'],
    ['column 2\nx,otter\nx,heron', undefined, 'OTTER HERON'],
    ['otter\nheron', undefined, 'OTTER HERON'],
    ['otter clue: swims\nheron', undefined, 'OTTER HERON'],
    ['\notter: swims\nheron\nwren: sings', undefined, 'OTTER HERON WREN'],
    ['column: a pillar\narch: a curve', undefined, 'COLUMN ARCH'],
  ])
    for (const command of ['challenge', '/challenge']) {
      const { reply, secrets } = await paste(`${command} ${text}`);
      assert.deepEqual(
        [/Its title is "(.*?)"/.exec(reply)?.[1], wordsOf(secrets ?? [])],
        [title, words],
        `${command} ${text}: ${reply}`,
      );
    }
});

test("one bad line costs that line, and is quoted with its cause in the setter's language", async () => {
  const list = 'loutre\nбарсук\nhibou\nmerde\nrenard\nchat';
  const { set_aside, count } = await upload(list, { language: 'fr' });
  assert.equal(count, 4);
  assert.deepEqual(set_aside, [
    { line: 2, text: 'барсук', cause: "Une lettre n'est pas dans mon alphabet." },
    { line: 4, text: 'merde', cause: 'Je préfère éviter ce mot-là. Essaies-en un autre.' },
  ]);
  const { reply, secrets } = await paste(`challenge\n${list}`, 'fr');
  assert.equal(wordsOf(secrets), 'LOUTRE HIBOU RENARD CHAT');
  assert.match(reply, /барсук.*mon alphabet\.\n.*merde.*éviter/);
});

test('a long list shows its first twenty words, and the reply still has its code', async () => {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const short = await paste(`challenge\n${letters.map((each) => `z${each}z`).join('\n')}`);
  assert.match(short.reply, /ZSZ, ZTZ, and 6 more\./);
  const long = letters.flatMap((each) => [
    each + 'é'.repeat(70),
    each + 'è'.repeat(71),
    each + 'я'.repeat(70),
  ]);
  const { reply, code } = await paste(`challenge\n${long.join('\n')}`);
  assert.match(reply, /I set aside \d+ more lines/);
  assert.ok(reply.includes(`play ${code}`));
});

test("a challenge's finished board is as it was spelt, in English too", async () => {
  const { code } = await paste('challenge\ncœur brûlé\notter');
  assert.equal((await server.say('pupil', `play ${code}`)).game.board, '_____ _____');
  const { game, reply } = await server.say('pupil', 'guess coeur brule');
  assert.deepEqual([game.board, game.secret], ['CŒUR BRÛLÉ', 'CŒUR BRÛLÉ']);
  assert.match(reply, /C Œ U R \/ B R Û L É/);
});

test('a line with commas is never one secret in silence', async () => {
  const line = readFileSync(join(folder, 'one-short-line.txt'), 'utf8');
  const { problem: text } = await upload(line, { language: 'fr' });
  assert.doesNotMatch(text, /That's/);
  for (const gap of [' ', '\n'])
    assert.ok((await paste(`challenge${gap}${line}`, 'fr')).reply.includes(text.slice(0, 20)));
});

test('a clue that is blocked is quoted by the word that stopped it', async () => {
  const { set_aside } = await upload('otter: swims\nheron: a shit bird\nwren: sings');
  assert.deepEqual(
    set_aside.map(({ line, text }) => [line, text]),
    [[2, 'heron: … shit …']],
  );
});

test("a week's words on the command's line are a list, and a phrase stays one secret", async () => {
  for (const [text, language, words] of [
    ['challenge Week 1: cat, dog', 'en', ['CAT', 'DOG']],
    ['défi Semaine 1 : chat, chien', 'fr', ['CHAT', 'CHIEN']],
    ['challenge Woche 1: Katze, Hund', 'de', ['KATZE', 'HUND']],
    ['challenge ready, steady, go', 'en', ['READY, STEADY, GO']],
    ['challenge Apollo 13: up, up', 'en', ['APOLLO 13: UP, UP']],
    ['challenge Week 1 clue: short, busy', 'en', ['WEEK 1']],
  ]) {
    const { secrets } = await paste(text, language);
    assert.deepEqual(
      secrets.map(([word]) => word),
      words,
    );
  }
});
