import { readLabelled } from './files.mjs';
import { nounId, parentsOf, sensesOf, totalUses } from './wordnet.mjs';

const NONE = 'none';
const USUAL_SHARE = 0.7;

const roots = new Map(
  [...readLabelled('sources/secrets-category-roots.txt')].map(([name, label]) => [
    nounId(name),
    label,
  ]),
);
const overrides = readLabelled('sources/secrets-categories.txt');

/** Words picked out as familiar: SCOWL ranks "giraffe" no higher than "emphysema". */
export const familiarWords = new Set(
  [...overrides].filter(([, label]) => label !== NONE).map(([word]) => word),
);

/** @param {string} id @returns {string} the label of the nearest root at or above a synset */
export function labelOf(id) {
  for (let ids = [id]; ids.length > 0; ids = ids.flatMap(parentsOf)) {
    const root = ids.find((candidate) => roots.has(candidate));
    if (root) return roots.get(root);
  }
  return NONE;
}

/**
 * The first sense's label, if it covers most uses of the word. Of a word that the tagged texts
 * lack, it must cover half the senses.
 * @param {string} word
 */
function usualLabel(word) {
  const senses = sensesOf(word);
  if (senses.length === 0) return NONE;
  const label = labelOf(senses[0].id);
  const agreeing = senses.filter(({ id }) => labelOf(id) === label);
  const isUsual =
    totalUses(senses) > 0
      ? totalUses(agreeing) >= USUAL_SHARE * totalUses(senses)
      : 2 * agreeing.length >= senses.length;
  return isUsual ? label : NONE;
}

/** @param {string} word @param {string} label such as "bird", which tells too much of "bluebird" */
export const givesAway = (word, label) =>
  label.includes(word) || label.split(' ').some((part) => part.length > 3 && word.includes(part));

/** @param {string} word @returns {string} empty if there is no safe category */
export function categoryOf(word) {
  const label = overrides.get(word) ?? usualLabel(word);
  return label === NONE || givesAway(word, label) ? '' : label;
}
