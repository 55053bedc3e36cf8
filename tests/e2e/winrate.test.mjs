import assert from 'node:assert/strict';
import { readFileSync, truncateSync } from 'node:fs';
import { test } from 'node:test';
import { newFile, run, succeed } from './support/hangbot.mjs';

test('the report gives the known figures for 13 lives', async () => {
  const report = await succeed(['winrate']);
  assert.match(report, /^103,494 lines, 101,666 distinct words/);
  assert.match(report, /^classic +101,152 +514 +99\.494% +2\.549/m);
  assert.match(report, /^greedy +101,436 +230 +99\.774% +2\.097/m);
  assert.match(report, /^ +1 +26 +#{8}\.{8} +50\.00%/m);
  assert.match(report, /^classic loses, for example: \w/m);
});

test('the JSON gives the known figures for 6 lives', async () => {
  const { words, lives, results } = JSON.parse(
    await succeed(['winrate', '--lives', '6', '--json']),
  );
  assert.deepEqual([words, lives], [101666, 6]);
  assert.deepEqual(
    results.slice(0, 2).map(({ strategy, lost }) => [strategy, lost]),
    [
      ['classic', 13278],
      ['greedy', 7900],
    ],
  );
  for (const { won, win_percent } of results)
    assert.ok(Math.abs(win_percent - (100 * won) / words) < 1e-9);
});

const gamesFrom = (path) => succeed(['winrate', '--dictionary', path, '--csv', '-']);

test('a list gives the same games however it was saved', async () => {
  const clean = await gamesFrom(newFile('a.txt', "cafe\ndon't\nlook, then leap\nzoo\n"));
  const saved = {
    'windows.txt': 'CAFÉ\r\n\r\ndon’t \r\nLook, then leap\r\nzoo',
    'notepad.txt': '\ufeffcafé\r\ndon’t\r\nlook, then leap\r\nzoo\r\n',
    'mac.txt': 'café\rdon’t\rlook, then leap\rzoo\r',
    'sheet.CSV': '\ufeffWord,Count\r\ncafé,1\r\ndon’t,2\r\n"look, then leap",3\r\n,\r\nzoo,4\r\n',
  };
  for (const [name, bytes] of Object.entries(saved))
    assert.equal(await gamesFrom(newFile(name, bytes)), clean, name);
});

test('a word stays text in a spreadsheet', async () => {
  const csv = await gamesFrom(newFile('a.txt', '-sum\nsay "a, b"\n'));
  assert.match(csv, /^'-sum,classic,/m);
  assert.match(csv, /^"say ""a, b""",classic,/m);
});

test('a list that cannot be used is an error that names it, and skipped lines are reported', async () => {
  const list = newFile('a.txt', 'cat\n42\n43\nox\nant\n');
  for (const [args, status, message] of [
    [['--words', 'nowhere.txt'], 1, /nowhere.txt: No such file/],
    [['--words', newFile('e.txt', '')], 1, /e.txt: it is empty/],
    [['--dictionary', newFile('b.bin', Buffer.from([0x7f, 1, 2, 3]))], 1, /b.bin: it is binary/],
    [['--dictionary', list], 0, /skipped 2 lines .* line 2: 42/],
    [['--dictionary', list, '--csv', '/dev/full'], 1, /cannot write \/dev\/full/],
    [['--dictionary', list, '--csv', list], 2, /would overwrite/],
    [['--lives', '0'], 2, /--lives must be/],
  ]) {
    const result = await run(['winrate', ...args]);
    assert.equal(result.status, status, args.join(' '));
    assert.match(result.stderr, message);
  }
  assert.equal(readFileSync(list, 'utf8'), 'cat\n42\n43\nox\nant\n');
});

test('solve gives the next guess and the words that fit', async () => {
  assert.equal(await succeed(['solve', '_AZZ', 'e,s,r']), 'Next guess: J\n1 word fits:\njazz\n');
  assert.match(
    await succeed(['solve', '_________']),
    /^Next guess: E\n[\d,]+ words fit:\n[^]*more \(--all/,
  );
  for (const wrong of [[], ['jazz'], ['_a__', 'a'], ['_a__', '42']])
    assert.equal((await run(['solve', ...wrong])).status, 2, wrong.join(' '));
});

test('a list over the limit is refused, and the refusal states the limit', async () => {
  const list = newFile('huge.txt', 'otter\n');
  truncateSync(list, 257 * 1024 * 1024);
  const { stderr } = await run(['winrate', '--dictionary', list]);
  assert.match(stderr, /it is too large; a list may have up to 256 MiB/);
});

test('each line that is set aside is reported once', async () => {
  const list = newFile('a.txt', 'Week 1\ncat\nb@d\nox\nw@rse\nant\nbee\n');
  const { stderr } = await run(['winrate', '--strategy', 'classic', '--dictionary', list]);
  assert.deepEqual(stderr.match(/Week 1|b@d|w@rse/g), ['b@d', 'Week 1', 'w@rse']);
});
