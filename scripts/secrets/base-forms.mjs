import { irregularForms, sensesOf } from './wordnet.mjs';

/** Each is a suffix, the endings that it may have replaced, and the base's part of speech. */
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
