import { irregularForms, sensesOf } from './wordnet.mjs';

/**
 * Each is a suffix, the endings that it may have replaced, and the base's part of speech.
 * @type {[RegExp, string[], string][]}
 */
const INFLECTIONS = [
  [/(?<!s)s$/, [''], 'noun'],
  [/(?<!s)s$/, [''], 'verb'],
  [/es$/, [''], 'noun'],
  [/ies$/, ['y'], 'noun'],
  [/(ed|ing)$/, ['', 'e'], 'verb'],
  [/ed$/, ['', 'e'], 'noun'],
  [/(er|est)$/, ['', 'e'], 'adj'],
  [/(ly|ness)$/, ['', 'le', 'l'], 'adj'],
  [/i(ly|ness)$/, ['y'], 'adj'],
  [/ally$/, [''], 'adj'],
];

/**
 * The endings that grammar adds, in the same form. WordNet lists the doubled consonants.
 * @type {typeof INFLECTIONS}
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

/**
 * Whether a word is just another with an ending: "cats", "baked", "wider", "sadly", "sadness".
 * @param {string} word
 */
export const isInflected = (word) =>
  irregularForms.has(word) ||
  INFLECTIONS.some(
    ([suffix, endings, basePart]) =>
      suffix.test(word) &&
      endings.some((ending) =>
        sensesOf(word.replace(suffix, ending)).some(({ part }) => part === basePart),
      ),
  );
