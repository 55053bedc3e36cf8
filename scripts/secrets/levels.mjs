// Sorts data/en/secrets.tsv and rewrites its levels. Run it through scripts/make-secrets.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inProject, readData, readLines } from './files.mjs';

/** Each step down in familiarity counts as this many misses. */
const MISSES_PER_STEP = 2;
/** The highest scores of an easy secret and of a moderate one. */
const MOST = { word: { easy: 3, moderate: 6 }, phrase: { easy: 3, moderate: 5 } };

/**
 * Plays the greedy strategy on each secret, with lives enough to finish every game.
 * @param {string[]} secrets
 * @returns {Map<string, number>} each one's misses
 */
function countMisses(secrets) {
  const folder = mkdtempSync(join(tmpdir(), 'hangbot-secrets-'));
  const [words, games] = [join(folder, 'words.txt'), join(folder, 'games.csv')];
  try {
    writeFileSync(words, secrets.join('\n'));
    const options = ['--strategy', 'greedy', '--lives', '26', '--words', words, '--csv', games];
    execFileSync(inProject('build/hangbot'), ['winrate', ...options]);
    return new Map(readLines(games).slice(1).map(parseGame));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @param {string} row @returns {[string, number]} */
function parseGame(row) {
  const [, secret, misses] = /^"?(.+?)"?,greedy,\d,(\d+),[a-z]*$/.exec(row);
  return [secret, Number(misses)];
}

/** @param {string} name a file in data/ */
const readRows = (name) => readData(name).map((line) => line.split('\t'));

const rows = readRows('en/secrets.tsv');
const misses = countMisses(rows.map(([secret]) => secret));
const steps = new Map(
  readRows('sources/familiarity.tsv').map(([secret, rating]) => [secret, Number(rating) - 1]),
);

/** @param {string} secret */
function levelOf(secret) {
  if (!misses.has(secret)) throw new Error(`data/en/secrets.tsv: "${secret}" cannot be played`);
  const score = misses.get(secret) + MISSES_PER_STEP * (steps.get(secret) ?? 0);
  const { easy, moderate } = secret.includes(' ') ? MOST.phrase : MOST.word;
  if (score > moderate) return 'hard';
  return score > easy ? 'moderate' : 'easy';
}

const lines = rows.map(([secret, , ...rest]) => [secret, levelOf(secret), ...rest].join('\t'));
writeFileSync(inProject('data/en/secrets.tsv'), `${lines.sort().join('\n')}\n`);
console.log(`${lines.length} secrets`);
