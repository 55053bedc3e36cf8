import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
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
  .map(([text, level, category]) => ({ text, level, category }));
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

test('every line is a secret, a level and a category', () => {
  const format = /^[a-z][a-z ',-]{2,35}\t(easy|moderate|hard)\t[a-z][a-z ,]{2,30}$/;
  assertNone(lines, (line) => !format.test(line));
});

test('every level has plenty of words and phrases', () => {
  for (const wanted of ['easy', 'moderate', 'hard']) {
    const count = (some) => some.filter(({ level }) => level === wanted).length;
    assert.ok(count(words) >= 1000, `${count(words)} ${wanted} words`);
    assert.ok(count(phrases) >= 60, `${count(phrases)} ${wanted} phrases`);
  }
  assert.ok(phrases.length >= 240);
});

test('no secret is listed twice', () => {
  const seen = new Set();
  assertNone(secrets, ({ text }) => seen.has(text) || !seen.add(text));
});

test('every word is a lower-case entry of the dictionary', () => {
  const dictionary = new Set(linesOf('solver/british-english.txt'));
  assertNone(words, ({ text }) => !dictionary.has(text));
});

test('the phrases are those of their source file', () => {
  const shipped = phrases.map(({ text, category }) => `${text}\t${category}`);
  assert.deepEqual(shipped.sort(), entriesOf('sources/phrases.tsv').sort());
});

test('the block list is one lower-case word a line', () => {
  const blocked = entriesOf('en/blocklist.txt');
  assert.ok(blocked.length >= 300);
  assertNone(blocked, (word) => !/^[a-z]+$/.test(word));
});

test('no secret, category or meaning holds a blocked word', () => {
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

test('no easy secret has a mere part of speech for its category', () => {
  const partOfSpeech = /^(noun|verb|adjective|adverb)\b/;
  assertNone(secrets, ({ level, category }) => level === 'easy' && partOfSpeech.test(category));
});

test('no category gives its secret away', () => {
  assertNone(
    secrets,
    ({ text, category }) =>
      category.includes(text) ||
      category.split(' ').some((part) => part.length > 3 && text.includes(part)),
  );
});

test('every topic has at least 20 secrets', () => {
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

test('every secret word and every inflection has a meaning', () => {
  assertNone([...words.map(({ text }) => text), ...meanings.keys()], (word) => !meaningOf(word));
});

test("a secret's meaning agrees with its category", () => {
  assert.match(meaningOf('turkey'), /bird/);
  assert.match(meaningOf('cricket'), /game/);
  assert.match(meaningOf('orange'), /fruit/);
  assert.match(meaningOf('recorder'), /wind instrument/);
});
