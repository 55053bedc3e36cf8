// Picks the sense of a word that most people would think of.
import { readLabelled } from './files.mjs';
import { isThing, synsetOf, weightOf } from './wordnet.mjs';

/** @typedef {import('./wordnet.mjs').Sense} Sense */

/** Someone who is asked for a word tends to pick a thing, though prose has more verbs. */
const THING_FACTOR = 3;
/** Glosses of senses that are old, local or a specialist's. */
const OUT_OF_THE_WAY = /^\((?!of |used |usually |often |sometimes )|archaic|obsolete|\bslang\b/;
/** WordNet often puts the wood before the tree, and the meat before the animal. */
const BY_PRODUCT = /\b(wood|flesh|fur|pelt|meat) of\b/;

const fields = new Map(
  [...readLabelled('sources/meanings-fields.txt')].map(([category, label]) => [
    category.replaceAll('_', ' '),
    label.split(' '),
  ]),
);

/** @param {Sense[]} senses @param {string} category @returns {Sense[]} all, if none agrees */
export function agreeingWith(senses, category) {
  const agreeing = senses.filter((sense) => fields.get(category)?.includes(synsetOf(sense).field));
  return agreeing.length > 0 ? agreeing : senses;
}

/** @template T @param {T[]} items @param {(item: T, i: number) => number} score @returns {T} */
function best(items, score) {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

/** @param {Sense} sense @param {number} rank in WordNet's order, from 0 */
function prominence(sense, rank) {
  const { gloss, links, words } = synsetOf(sense);
  const isSideLine = OUT_OF_THE_WAY.test(gloss) || BY_PRODUCT.test(gloss);
  // A synset's first word is the usual name for it.
  const factor = (isSideLine ? 0.4 : 1) * (words[0] === sense.word ? 1.5 : 1);
  return factor * (1 + sense.uses) * Math.sqrt(links / (rank + 1));
}

/**
 * WordNet orders senses by their use in the tagged texts, which says little where they had none.
 * There, a sense with many links to others is likely to be well known.
 * @param {Sense[]} senses of one part of speech
 */
const foremost = (senses) => (senses[0].uses > 1 ? senses[0] : best(senses, prominence));

/** @param {Sense[]} senses @returns {Sense} */
export function usualSense(senses) {
  /** @param {Sense} sense */
  const peersOf = (sense) => senses.filter(({ part }) => part === sense.part);
  const rivals = senses.filter((sense) => sense === foremost(peersOf(sense)));
  return best(rivals, (sense) => weightOf(peersOf(sense)) * (isThing(sense) ? THING_FACTOR : 1));
}
