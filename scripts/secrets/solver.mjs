import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inProject, readLines } from './files.mjs';

/**
 * Plays the greedy strategy on each secret, with lives enough to finish every game.
 * @param {string[]} secrets
 * @returns {Map<string, number>} each one's misses
 */
export function countMisses(secrets) {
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
