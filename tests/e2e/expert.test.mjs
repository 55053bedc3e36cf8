import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newFile, newFolder, playedWords, root, run, succeed } from './support/hangbot.mjs';

const lostIn = (games) => games.filter(({ won }) => !won).map(({ word }) => word);

test('with 13 lives the expert loses no everyday word, and few others', async () => {
  const everyday = new Set(
    readFileSync(join(root, 'data/solver/everyday.txt'), 'utf8').trimEnd().split('\n'),
  );
  assert.equal(everyday.size, 39141);
  const games = await playedWords(['--strategy', 'expert']);
  const lost = lostIn(games);
  assert.deepEqual(
    lost.filter((word) => everyday.has(word)),
    [],
  );
  assert.deepEqual(
    lost.filter((word) => word.match(/[a-z]/g).length >= 5),
    [],
  );
  assert.ok(lost.length <= 184, `${lost.length} lost`);
  const meanMisses = games.reduce((sum, { misses }) => sum + misses, 0) / games.length;
  assert.ok(meanMisses <= 2.05, `${meanMisses} misses`);
});

test('with 6 lives, for which no plan is shipped, the expert makes its own', async () => {
  const { results } = JSON.parse(
    await succeed(['winrate', '--strategy', 'expert', '--lives', '6', '--json']),
  );
  assert.ok(results[0].lost <= 6850, `${results[0].lost} lost`);
});

// With one life, A saves one word and O saves two.
const trap = newFile('trap.txt', 'ba\nca\nda\nox\nso\n');
const ONE_LIFE = ['--dictionary', trap, '--lives', '1'];

test('solve plans for the list and lives that it is given', async () => {
  assert.match(
    await succeed(['solve', '__', '--strategy', 'greedy', ...ONE_LIFE]),
    /^Next guess: A/,
  );
  assert.match(
    await succeed(['solve', '__', '--strategy', 'expert', ...ONE_LIFE]),
    /^Next guess: O/,
  );
});

test('plan prints or saves the steps, and puts everyday words first', async () => {
  const printed = await succeed(['plan', '--unweighted', ...ONE_LIFE]);
  assert.match(printed, /^hangbot plan 1\ndictionary [0-9a-f]{16}\nlives 1\nsteps 1\n__ - o\n$/);
  const path = join(newFolder(), 'plan.txt');
  assert.equal(await succeed(['plan', '--unweighted', '--output', path, ...ONE_LIFE]), '');
  assert.equal(readFileSync(path, 'utf8'), printed);
  assert.doesNotMatch(
    await succeed(['plan', '--everyday', newFile('e.txt', 'ca'), ...ONE_LIFE]),
    /^__ - o$/m,
  );
});

test('a shipped plan in another alphabet is what the quick search makes', async () => {
  const shipped = readFileSync(join(root, 'data/solver/plan-es.txt'), 'utf8');
  assert.match(shipped, /ñ/);
  assert.equal(await succeed(['plan', '--quick', '--language', 'es']), shipped);
});

test('plan says what is wrong with its options', async () => {
  for (const [args, status, message] of [
    [['--breadth', '27'], 2, /--breadth must be/],
    [['--everyday', trap, '--unweighted'], 2, /not both/],
    [['--quick', '--breadth', '2'], 2, /--quick takes neither/],
    [['--output', trap], 2, /would overwrite/],
    [['--everyday', 'nowhere.txt'], 1, /nowhere.txt: No such file/],
    [['--output', '/dev/full'], 1, /cannot write \/dev\/full/],
  ]) {
    const result = await run(['plan', ...ONE_LIFE, ...args]);
    assert.equal(result.status, status, args.join(' '));
    assert.match(result.stderr, message);
  }
});

test(
  'a list of words that are all alike is planned within the budget',
  { timeout: 120_000 },
  async () => {
    const letters = [...'abcdefghijklmnopqrstuvwxyz'];
    const words = letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c)));
    const games = await playedWords(['--dictionary', newFile('all.txt', words.join('\n'))]);
    const lostBy = (name) => lostIn(games.filter(({ strategy }) => strategy === name)).length;
    assert.ok(lostBy('expert') <= lostBy('greedy'));
  },
);
