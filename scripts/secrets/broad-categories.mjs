// Categories for the secrets that categories.mjs leaves without one. They play no part in levels.
import { givesAway } from './categories.mjs';
import { readLabelled } from './files.mjs';
import { isThing, sensesOf, synsetOf, weightOf } from './wordnet.mjs';

/** @typedef {import('./wordnet.mjs').Sense} Sense */

const FIELD_SHARE = 0.8;
const PART_SHARE = 0.15;

/** @type {Record<string, string>} */
export const PART_NAMES = { noun: 'noun', verb: 'verb', adj: 'adjective', adv: 'adverb' };

/** The fields of WordNet that a player would recognise. @type {Record<string, string>} */
export const FIELD_NAMES = {
  'noun.act': 'action',
  'noun.artifact': 'object',
  'noun.attribute': 'quality',
  'noun.cognition': 'thinking',
  'noun.communication': 'communication',
  'noun.feeling': 'feeling',
  'noun.location': 'place',
  'verb.change': 'change',
  'verb.cognition': 'thinking',
  'verb.communication': 'communication',
  'verb.emotion': 'feeling',
  'verb.motion': 'movement',
};

const overrides = readLabelled('sources/secrets-broad-categories.txt');

/**
 * The names that each cover some share of a word's use.
 * @param {string} word
 * @param {number} share
 * @param {(sense: Sense) => string | undefined} nameOf
 */
function namesCovering(word, share, nameOf) {
  const senses = sensesOf(word);
  return [...new Set(senses.map(nameOf))].filter(
    (name) =>
      weightOf(senses.filter((sense) => nameOf(sense) === name)) >= share * weightOf(senses),
  );
}

/** @param {string} word @returns {string} such as "noun or verb" */
function partsOfSpeech(word) {
  const names = namesCovering(word, PART_SHARE, ({ part }) => PART_NAMES[part]);
  // Prose mostly has "watch" as a verb, but a player thinks as readily of the thing.
  const [first] = sensesOf(word);
  if (isThing(first) && first.uses > 0 && !names.includes('noun')) names.unshift('noun');
  return names.join(', ').replace(/, (?=\w+$)/, ' or ');
}

/** @param {string} word */
export function broadCategoryOf(word) {
  const [field] = namesCovering(word, FIELD_SHARE, (sense) => FIELD_NAMES[synsetOf(sense).field]);
  const label = overrides.get(word) ?? field ?? 'none';
  return label === 'none' || givesAway(word, label) ? partsOfSpeech(word) : label;
}
