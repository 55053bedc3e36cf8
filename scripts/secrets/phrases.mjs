import { readData } from './files.mjs';
import { countMisses } from './solver.mjs';

const EASY_MOST_MISSES = 2;
const HARD_FEWEST_MISSES = 5;

/** @param {number} misses */
function levelOf(misses) {
  if (misses <= EASY_MOST_MISSES) return 'easy';
  return misses < HARD_FEWEST_MISSES ? 'moderate' : 'hard';
}

/** @returns {import('./main.mjs').Secret[]} */
export function choosePhrases() {
  const rows = readData('sources/phrases.tsv').map((line) => line.split('\t'));
  const misses = countMisses(rows.map(([text]) => text));
  return rows.map(([text, category]) => {
    if (!misses.has(text))
      throw new Error(`data/sources/phrases.tsv: "${text}" is not plain lower case`);
    return { text, level: levelOf(misses.get(text)), category };
  });
}
