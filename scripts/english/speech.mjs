// Reads the words and word pairs of CMU Sphinx's language model, a bit-packed little-endian trie.
import { readFileSync } from 'node:fs';
import { readLines } from '../secrets/files.mjs';

/**
 * @typedef {object} Spoken
 * @property {number} chance of the word
 * @property {number} backoff scales the chance of a next word that is not among its `followers`
 * @property {Map<string, number>} followers each one's chance of coming next
 */

export const END = '</s>';

const FOLDER = '/usr/share/pocketsphinx/model/en-us';
const COUNTS_AT = 20;
const TABLES_AT = 36;
const TABLES_SIZE = 3 * 65536 * 4;
const WORD_SIZE = 12;
const PAIR_BITS = 70;
const TRIPLE_BITS = 33;

/** @param {number} count @param {number} bits of each record */
const packedSize = (count, bits) => Math.ceil(((count + 1) * bits) / 8) + 8;

/** @returns {Map<string, Spoken>} */
export function readSpeech() {
  const file = readFileSync(`${FOLDER}/en-us.lm.bin`);
  const [words, pairs, triples] = [0, 4, 8].map((at) => file.readUInt32LE(COUNTS_AT + at));
  const wordsAt = TABLES_AT + TABLES_SIZE;
  const pairsAt = wordsAt + (words + 1) * WORD_SIZE;
  const textAt = pairsAt + packedSize(pairs, PAIR_BITS) + packedSize(triples, TRIPLE_BITS) + 4;
  const spellings = file.toString('latin1', textAt).split('\0', words);

  /** @param {number} at */
  const chanceAt = (at) => 1.0001 ** file.readFloatLE(at);
  /** @param {number} pair @param {number} from @param {number} bits */
  const field = (pair, from, bits) => {
    const bit = pair * PAIR_BITS + from;
    return (file.readUInt32LE(pairsAt + (bit >>> 3)) >>> (bit % 8)) & (2 ** bits - 1);
  };
  /** @param {number} word */
  const firstPair = (word) => file.readUInt32LE(wordsAt + word * WORD_SIZE + 8);

  const spoken = spellings.map((_, word) => ({
    chance: chanceAt(wordsAt + word * WORD_SIZE),
    backoff: chanceAt(wordsAt + word * WORD_SIZE + 4),
    followers: new Map(),
  }));
  // The file lists the words that come before each word.
  for (const [word, spelling] of spellings.entries())
    for (let pair = firstPair(word); pair < firstPair(word + 1); pair++)
      spoken[field(pair, 0, 17)].followers.set(
        spelling,
        chanceAt(TABLES_AT + 4 * field(pair, 33, 16)),
      );
  return new Map(spellings.map((spelling, word) => [spelling, spoken[word]]));
}

/** The words of the pronouncing dictionary, of which many are surnames. */
export const readPronounced = () =>
  readLines(`${FOLDER}/cmudict-en-us.dict`).map((line) => line.split(/[ (]/)[0]);
