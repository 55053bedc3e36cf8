// SCOWL sorts words into sizes of dictionary: the smaller the size, the commoner the word.
import { readLines } from './files.mjs';

const SIZES = [10, 20, 35];

/** @returns {Map<string, number>} each British word's size; names and abbreviations are apart */
export function readSizes() {
  const sizes = new Map();
  for (const size of SIZES) {
    for (const spelling of ['english', 'british']) {
      for (const word of readLines(`/usr/share/dict/scowl/${spelling}-words.${size}`)) {
        if (!sizes.has(word)) sizes.set(word, size);
      }
    }
  }
  return sizes;
}
