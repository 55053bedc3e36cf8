import { isInflected } from './base-forms.mjs';
import { broadCategoryOf } from './broad-categories.mjs';
import { categoryOf, familiarWords } from './categories.mjs';
import { readData, readLabelled } from './files.mjs';
import { readSizes } from './scowl.mjs';
import { countMisses } from './solver.mjs';
import { isMarkedOffensive, sensesOf, totalUses } from './wordnet.mjs';

const COMMON_SIZE = 20;
const EASY_MOST_MISSES = 3;
const MODERATE_MOST_MISSES = 4;
const MODERATE_FEWEST_USES = 4;

const sizes = readSizes();
const dictionary = new Set(readData('solver/british-english.txt'));
const blocked = new Set(readData('en/blocklist.txt'));
const excluded = readLabelled('sources/secrets-excluded.txt');

/** @param {string} word */
const isPermitted = (word) =>
  /^[a-z]{4,14}$/.test(word) && dictionary.has(word) && !blocked.has(word) && !excluded.has(word);

/** @param {string} word */
const isPlainWord = (word) =>
  sensesOf(word).some(({ part }) => part !== 'adv') &&
  !isInflected(word) &&
  !sensesOf(word).some(isMarkedOffensive);

/** @param {string} word short ones need more misses, or they would crowd out the rest */
const fewestMissesForHard = (word) => ({ 4: 8, 5: 6 })[word.length] ?? MODERATE_MOST_MISSES + 1;

/** @param {string} word @param {number} misses @returns {string | undefined} if any level fits */
function levelOf(word, misses) {
  if (misses >= fewestMissesForHard(word)) return 'hard';
  if (misses > MODERATE_MOST_MISSES) return undefined;
  const isFamiliar = familiarWords.has(word);
  if (!isFamiliar && sizes.get(word) > COMMON_SIZE) return undefined;
  if (misses <= EASY_MOST_MISSES && categoryOf(word)) return 'easy';
  // SCOWL's small sizes lean towards computing, so ordinary prose must bear them out.
  return isFamiliar || totalUses(sensesOf(word)) >= MODERATE_FEWEST_USES ? 'moderate' : undefined;
}

/** @returns {import('./main.mjs').Secret[]} */
export function chooseWords() {
  const candidates = new Set([...familiarWords, ...[...sizes.keys()].filter(isPlainWord)]);
  return [...countMisses([...candidates].filter(isPermitted))]
    .map(([text, misses]) => ({ text, level: levelOf(text, misses) }))
    .filter(({ level }) => level)
    .map(({ text, level }) => ({
      text,
      level,
      category: categoryOf(text) || broadCategoryOf(text),
    }));
}
