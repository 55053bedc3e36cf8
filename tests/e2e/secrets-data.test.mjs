import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from './support/hangbot.mjs';

const linesOf = (name) =>
  readFileSync(join(root, 'data', name), 'utf8')
    .split('\n')
    .slice(0, -1);
const entriesOf = (name) => linesOf(name).filter((line) => !line.startsWith('#'));

const lines = linesOf('en/secrets.tsv');
const secrets = lines
  .map((line) => line.split('\t'))
  .map(([text, level, category, clue]) => ({ text, level, category, clue }));
const words = secrets.filter(({ text }) => !text.includes(' '));
const phrases = secrets.filter(({ text }) => text.includes(' '));
const topics = linesOf('en/topics.txt').map((line) => line.split('\t'));
const meaningLines = linesOf('meanings.tsv');
const meanings = new Map(
  meaningLines.map((line) => line.split('\t')).map(([word, base, text]) => [word, { base, text }]),
);
const meaningOf = (word) =>
  meanings.get(word)?.text || meanings.get(meanings.get(word)?.base)?.text;

const SMS_KEYWORDS =
  'stop stopall unsubscribe cancel end quit revoke optout start yes unstop help info';
const CHAT = `rules commands board why odds undo again new stats statistics fix classic greedy
  expert rematch play easy moderate medium hard evil phrase guess hint clue challenge top
  leaderboard hangman menu exit hi hello hey thanks cheers please sorry lol haha ok okay yeah no
  nope what wow oops cool nice great good bye goodbye hmm`;
const CHAT_PHRASES = [
  'give up',
  'i give up',
  'forget me',
  'how to play',
  'thank you',
  'good morning',
  'well done',
  'good luck',
];

/** A failure lists every secret at fault. */
const assertNone = (some, isAtFault) => assert.deepEqual(some.filter(isAtFault), []);

test('every line is a secret, a level, a category and a clue', () => {
  const format = /^[a-z][a-z ',-]{2,35}\t(easy|moderate|hard)\t[a-z][a-z ,]{2,30}\t[ -~]{5,80}$/;
  assertNone(lines, (line) => !format.test(line));
});

test('every level has plenty of words and phrases', () => {
  for (const wanted of ['easy', 'moderate', 'hard']) {
    const count = (some) => some.filter(({ level }) => level === wanted).length;
    assert.ok(count(words) >= 400, `${count(words)} ${wanted} words`);
    assert.ok(count(phrases) >= 60, `${count(phrases)} ${wanted} phrases`);
  }
  assert.ok(words.length >= 2000 && phrases.length >= 300);
});

test('no secret is listed twice', () => {
  const seen = new Set();
  assertNone(secrets, ({ text }) => seen.has(text) || !seen.add(text));
});

test('every rating of familiarity is of a secret', () => {
  const texts = new Set(secrets.map(({ text }) => text));
  const ratings = entriesOf('sources/familiarity.tsv').map((line) => line.split('\t'));
  assertNone(ratings, ([text, rating]) => !texts.has(text) || !['2', '3'].includes(rating));
});

test('the block list is one lower-case word a line, or a phrase that it spares', () => {
  const blocked = entriesOf('en/blocklist.txt');
  assert.ok(blocked.length >= 300);
  assertNone(blocked, (word) => !/^([a-z]+|\+[a-z]+([ -][a-z]+)+)$/.test(word));
});

test('no secret, category, clue or meaning holds a blocked word', () => {
  const blocked = new Set(entriesOf('en/blocklist.txt'));
  const wordsIn = (line) => line.toLowerCase().split(/[^a-z]+/);
  assertNone([...lines, ...meaningLines], (line) =>
    wordsIn(line).some((word) => blocked.has(word)),
  );
});

test('no secret is an SMS keyword, a command or stock chat', () => {
  const reserved = new Set([...`${SMS_KEYWORDS} ${CHAT}`.split(/\s+/), ...CHAT_PHRASES]);
  assertNone(secrets, ({ text }) => reserved.has(text));
  assertNone(phrases, ({ text }) => /^(play|guess|challenge|fix|new|hangman|is it)\b/.test(text));
});

const plainWordsOf = (text) =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/\p{L}+/gu) ?? [];

for (const code of readdirSync(join(root, 'data'))) {
  if (!existsSync(join(root, 'data', code, 'secrets.tsv'))) continue;
  test(`every secret of ${code} has a clue that does not name it`, () => {
    const spaced = (text) => ` ${plainWordsOf(text).join(' ')} `;
    const rows = linesOf(`${code}/secrets.tsv`).map((line) => line.split('\t'));
    assertNone(rows, ([text, , , clue]) => !clue || spaced(clue).includes(spaced(text)));
  });
}

test('no clue has a long word of its secret, or a word that holds the secret', () => {
  const small = new Set(['than', 'that', 'what', 'when', 'where', 'with', 'your', 'from']);
  assertNone(secrets, ({ text, clue }) =>
    plainWordsOf(text)
      .filter((part) => part.length > 3 && !small.has(part))
      .some((part) => clue.toLowerCase().includes(part)),
  );
});

test('no category holds its secret', () => {
  assertNone(words, ({ text, category }) => category.includes(text));
});

test('every category is a topic, and every topic has at least 20 secrets', () => {
  assert.ok(topics.length >= 25);
  assertNone(secrets, ({ category }) => !topics.some(([named]) => named === category));
  const count = (wanted) => secrets.filter(({ category }) => category === wanted).length;
  assertNone(topics, ([category]) => count(category) < 20);
});

test('each name of a topic is one word, and means nothing else', () => {
  assertNone(topics, (fields) => fields.length !== 3);
  const taken = new Set(`${SMS_KEYWORDS} ${CHAT}`.split(/\s+/));
  const names = topics.flatMap(([, name, others]) => [name, ...others.split(' ')]);
  assertNone(names, (name) => !/^[a-z]+$/.test(name) || taken.has(name) || !taken.add(name));
});

test('the meanings are short, plain ASCII and in byte order', () => {
  assertNone(meaningLines, (line) => !/^[ -~]+\t[ -~]*\t[ -~]{0,160}$/.test(line));
  assertNone(meaningLines, (line, i) => i > 0 && line <= meaningLines[i - 1]);
  assert.equal(meanings.size, meaningLines.length);
  assert.ok(meaningLines.join('\n').length < 4e6);
});

test('no meaning has an example, an open bracket or a loose end', () => {
  const count = (text, mark) => text.split(mark).length;
  assertNone(
    [...meanings.values()],
    ({ text }) => /"|[ ,;:]$/.test(text) || count(text, '(') !== count(text, ')'),
  );
});

test('every inflection has a meaning', () => {
  assertNone([...meanings.keys()], (word) => !meaningOf(word));
});

test("a secret's meaning agrees with its category", () => {
  assert.match(meaningOf('turkey'), /bird/);
  assert.match(meaningOf('cricket'), /game/);
  assert.match(meaningOf('orange'), /fruit/);
  assert.match(meaningOf('recorder'), /wind instrument/);
});
