import { irregularForms } from './wordnet.mjs';

/**
 * Each is a suffix, the endings that it may have replaced, and the base's part of speech. WordNet
 * lists the doubled consonants.
 * @type {[RegExp, string[], string][]}
 */
const GRAMMAR = [
  [/(?<!s)s$/, [''], 'noun'],
  [/(?<!s)s$/, [''], 'verb'],
  [/(?<=[sxzo]|[cs]h)es$/, [''], 'noun'],
  [/(?<=[sxzo]|[cs]h)es$/, [''], 'verb'],
  [/ies$/, ['y'], 'noun'],
  [/ies$/, ['y'], 'verb'],
  [/men$/, ['man'], 'noun'],
  [/ied$/, ['y'], 'verb'],
  [/(ed|ing)$/, ['e', ''], 'verb'],
  [/i(er|est)$/, ['y'], 'adj'],
  [/(er|est)$/, ['e', ''], 'adj'],
];

/** A short base would have doubled its consonant: "hoped" is not from "hop". */
const DOUBLES = /^[^aeiou]*[aeiou][^aeiouwxy](ed|ing|er|est)$/;

/**
 * What a word may be an inflection of, whether or not that is a word.
 * @param {string} word
 * @returns {{ base: string, part: string }[]}
 */
export const possibleBases = (word) => [
  ...(irregularForms.get(word) ?? []),
  ...GRAMMAR.filter(([suffix]) => suffix.test(word)).flatMap(([suffix, endings, part]) =>
    endings
      .filter((ending) => ending || !DOUBLES.test(word))
      .map((ending) => ({ base: word.replace(suffix, ending), part })),
  ),
];
