// The word lists that the solver is measured on.
import { readdirSync, readFileSync } from 'node:fs';
import { seeded } from '../../tests/e2e/support/hangbot.mjs';

/** hm_hash, of core/hash.h. @param {string} word */
function hash(word) {
  let value = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(word))
    value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
  return value ^ (value >> 32n);
}

/**
 * Unseen words are those of Debian's wbritish-large that are a-z throughout and not in the
 * dictionary. The spelling model is tuned on those with an even hash. These are the others.
 * @param {string[]} dictionary folded
 */
export function heldOutWords(dictionary) {
  const known = new Set(dictionary);
  return readFileSync('/usr/share/dict/british-english-large', 'utf8')
    .split('\n')
    .filter((word) => /^[a-z]+$/.test(word) && !known.has(word) && hash(word) % 2n === 1n);
}

/** The entries of KDE's English vocabulary lists, which are only measured on and never copied. */
export function chosenWords() {
  const entries = ['en', 'en_GB']
    .map((language) => `/usr/share/apps/kvtml/${language}`)
    .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
    .flatMap((path) => [
      ...readFileSync(path, 'utf8').matchAll(/<translation id="0"\s*>\s*<text>([A-Za-z' -]+)</g),
    ]);
  return [...new Set(entries.map(([, text]) => text.trim().toLowerCase()))];
}

/**
 * Adds words that join the first half of one word to the second half of another.
 * @param {string[]} words
 * @param {number} factor how many times as long the list becomes
 */
export function enlarged(words, factor) {
  const random = seeded(1);
  const pick = () => words[random(words.length)];
  const all = new Set(words);
  while (all.size < words.length * factor) {
    const [head, tail] = [pick(), pick()];
    all.add(head.slice(0, head.length >> 1) + tail.slice(tail.length >> 1));
  }
  return [...all].sort();
}
