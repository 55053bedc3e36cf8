// Reads WordNet 3.0's database files, whose format is in the manual page wndb(5).
import { readLines } from './files.mjs';

/**
 * @typedef {object} Synset one meaning, shared by its synonyms
 * @property {string[]} words as written, so a name has its capital
 * @property {string[]} parents the more general meanings
 * @property {string[]} usages marks such as "obscenity"
 *
 * @typedef {object} Sense one meaning of one word
 * @property {string} id its synset's key
 * @property {string} part of speech
 * @property {number} uses how often it occurs in WordNet's sense-tagged texts
 */

const PARTS = ['noun', 'verb', 'adj', 'adv'];
const PART_BY_DIGIT = { 1: 'noun', 2: 'verb', 3: 'adj', 4: 'adv', 5: 'adj' };

/** @param {string} name of a database file, whose indented lines are the licence */
const readRows = (name) =>
  readLines(`/usr/share/wordnet/${name}`)
    .filter((line) => !line.startsWith(' '))
    .map((line) => line.split(' | ')[0].trim().split(' '));

function readSynsets() {
  /** @type {Map<string, Synset>} */
  const synsets = new Map();
  for (const part of PARTS) {
    for (const [offset, , , hexCount, ...fields] of readRows(`data.${part}`)) {
      const words = fields.splice(0, 2 * parseInt(hexCount, 16)).filter((_, i) => i % 2 === 0);
      const targets = (symbol) => fields.filter((_, i) => fields[i - 1] === symbol);
      synsets.set(`${part}:${offset}`, {
        words: words.map((word) => word.replace(/\(\w+\)$/, '')),
        parents: targets('@').map((target) => `${part}:${target}`),
        usages: targets(';u').map((target) => `noun:${target}`),
      });
    }
  }
  return synsets;
}

function readSenses() {
  const uses = new Map();
  for (const [key, number, count] of readRows('cntlist.rev')) {
    const [word, code] = key.split('%');
    uses.set(`${word} ${PART_BY_DIGIT[code[0]]} ${number}`, Number(count));
  }
  /** @type {Map<string, Sense[]>} */
  const senses = new Map();
  for (const part of PARTS) {
    for (const [word, , count, ...fields] of readRows(`index.${part}`)) {
      const found = fields.slice(-count).map((offset, i) => ({
        id: `${part}:${offset}`,
        part,
        uses: uses.get(`${word} ${part} ${i + 1}`) ?? 0,
      }));
      senses.set(word, [...(senses.get(word) ?? []), ...found]);
    }
  }
  return senses;
}

const synsets = readSynsets();
const senses = readSenses();

/** Forms such as "geese" and "swum", which no suffix rule finds. */
export const irregularForms = new Set(
  ['noun', 'verb', 'adj']
    .flatMap((part) => readRows(`${part}.exc`))
    .filter(([form, ...bases]) => !bases.includes(form))
    .map(([form]) => form),
);

/** @param {string} word @returns {Sense[]} its senses, other than as a name */
export const sensesOf = (word) =>
  (senses.get(word) ?? []).filter(({ id }) => synsets.get(id).words.includes(word));

/** @param {Sense[]} some */
export const totalUses = (some) => some.reduce((sum, { uses }) => sum + uses, 0);

/** @param {string} id */
export const parentsOf = (id) => synsets.get(id).parents;

/** @param {string} name such as `dog.1`, the first sense of that noun @returns {string} its key */
export function nounId(name) {
  const [word, number] = name.split('.');
  const sense = senses.get(word)?.[number - 1];
  if (sense?.part !== 'noun') throw new Error(`WordNet has no noun ${name}`);
  return sense.id;
}

const OFFENSIVE = ['obscenity.2', 'ethnic_slur.1', 'disparagement.1'].map(nounId);

/** @param {string} word @returns {boolean} whether any of its senses is marked as offensive */
export const hasOffensiveSense = (word) =>
  sensesOf(word).some(({ id }) => synsets.get(id).usages.some((mark) => OFFENSIVE.includes(mark)));
