// What SCOWL and WordNet know of words: how common they are, and which are names or things.
import { readdirSync } from 'node:fs';
import { readLines } from '../secrets/files.mjs';

const SCOWL = '/usr/share/dict/scowl';
const LARGEST_SIZE = 80;
const LARGEST_POSSESSIVE = 50;
/** WordNet's files of nouns for animals, artifacts, the body, food, nature, people and plants. */
const THING_FILES = ['05', '06', '08', '13', '17', '18', '19', '20', '27'];

/** @param {string} text */
const fold = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** @param {string} word */
export const isWord = (word) => /^[a-z]+('[a-z]+)*$/.test(word);

/** @returns {Record<'words' | 'names', Map<string, number>>} sizes: the smaller, the commoner */
export function readScowl() {
  const sizes = { words: new Map(), names: new Map() };
  for (const file of readdirSync(SCOWL)) {
    const size = Number(file.split('.')[1]);
    if (size > LARGEST_SIZE) continue;
    const kind = /-(words|contractions)\./.test(file) ? sizes.words : sizes.names;
    for (const word of readLines(`${SCOWL}/${file}`).map(fold))
      if (isWord(word) && (size <= LARGEST_POSSESSIVE || !word.endsWith("'s")))
        kind.set(word, Math.min(size, kind.get(word) ?? size));
  }
  return sizes;
}

/** @param {string} name of a file, whose indented lines are the licence */
const wordnetRows = (name) =>
  readLines(`/usr/share/wordnet/${name}`)
    .filter((line) => !line.startsWith(' '))
    .map((line) => line.trim().split(' '));

/** @returns {{ words: string[], isThing: boolean }[]} the nouns, of one word or several */
export function readNouns() {
  const things = new Set(
    wordnetRows('data.noun')
      .filter(([, file]) => THING_FILES.includes(file))
      .map(([offset]) => offset),
  );
  return wordnetRows('index.noun')
    .map(([noun, , count, ...fields]) => ({
      words: noun.split(/[_-]/),
      isThing: things.has(fields.at(-count)),
    }))
    .filter(({ words }) => words.every(isWord));
}
