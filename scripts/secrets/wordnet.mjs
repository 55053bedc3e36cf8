// Reads WordNet 3.0's database files, whose format is in the manual page wndb(5).
import { readLines } from './files.mjs';

/**
 * @typedef {object} Synset one meaning, shared by its synonyms
 * @property {string[]} words as written, so a name has its capital
 * @property {string} field its broad class, such as `noun.animal`
 * @property {string} gloss its definition, and then any examples
 * @property {number} links how many pointers it has to other synsets
 * @property {boolean} isInstance whether it is one person, place or thing
 * @property {string[]} usages marks such as "obscenity"
 *
 * @typedef {object} Sense one meaning of one word
 * @property {string} word in lower case
 * @property {string} id its synset's key
 * @property {string} part of speech
 * @property {number} uses how often it occurs in WordNet's sense-tagged texts
 */

const PARTS = ['noun', 'verb', 'adj', 'adv'];
/** @type {Record<string, string>} */
const PART_BY_DIGIT = { 1: 'noun', 2: 'verb', 3: 'adj', 4: 'adv', 5: 'adj' };

/** In the order of their numbers, which the manual page lexnames(5) gives. */
const FIELDS = `adj.all adj.pert adv.all noun.tops noun.act noun.animal noun.artifact noun.attribute
  noun.body noun.cognition noun.communication noun.event noun.feeling noun.food noun.group
  noun.location noun.motive noun.object noun.person noun.phenomenon noun.plant noun.possession
  noun.process noun.quantity noun.relation noun.shape noun.state noun.substance noun.time verb.body
  verb.change verb.cognition verb.communication verb.competition verb.consumption verb.contact
  verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social verb.stative
  verb.weather adj.ppl`.split(/\s+/);

/** @param {string} name of a database file, whose indented lines are the licence */
const readEntries = (name) =>
  readLines(`/usr/share/wordnet/${name}`).filter((line) => !line.startsWith(' '));

/** @param {string} entry */
const columnsOf = (entry) => entry.split(' | ')[0].trim().split(' ');

/** @param {string} name of a database file */
const readRows = (name) => readEntries(name).map(columnsOf);

function readSynsets() {
  /** @type {Map<string, Synset>} */
  const synsets = new Map();
  for (const part of PARTS) {
    for (const entry of readEntries(`data.${part}`)) {
      const [offset, field, , hexCount, ...fields] = columnsOf(entry);
      const words = fields.splice(0, 2 * parseInt(hexCount, 16)).filter((_, i) => i % 2 === 0);
      /** @param {string} symbol */
      const targets = (symbol) => fields.filter((_, i) => fields[i - 1] === symbol);
      synsets.set(`${part}:${offset}`, {
        words: words.map((word) => word.replace(/\(\w+\)$/, '')),
        field: FIELDS[Number(field)],
        gloss: entry.split(' | ')[1].trim(),
        links: Number(fields[0]),
        isInstance: targets('@i').length > 0,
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
        word,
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

function readIrregularForms() {
  /** @type {Map<string, { base: string, part: string }[]>} */
  const forms = new Map();
  for (const part of ['noun', 'verb', 'adj']) {
    for (const [form, ...bases] of readRows(`${part}.exc`)) {
      if (bases.includes(form)) continue;
      forms.set(form, [...(forms.get(form) ?? []), ...bases.map((base) => ({ base, part }))]);
    }
  }
  return forms;
}

/** The bases of forms such as "geese" and "swum", which no suffix rule finds. */
export const irregularForms = readIrregularForms();

/** Every entry of two or more words, with spaces between them. */
export const compounds = [...senses.keys()]
  .filter((entry) => /^[a-z]+([_-][a-z]+)+$/.test(entry))
  .map((entry) => entry.replaceAll('_', ' '));

export const glosses = [...synsets.values()].map(({ gloss }) => gloss);

/** @param {Sense} sense */
export const synsetOf = ({ id }) => synsets.get(id);

/** @param {Sense} sense @returns {boolean} whether it can be seen and touched */
export const isThing = (sense) =>
  /^noun\.(animal|artifact|body|food|object|plant|substance)$/.test(synsetOf(sense).field);

/** @param {string} text a word or phrase @returns {Sense[]} its senses with just these capitals */
export function sensesOf(text) {
  const entry = text.replaceAll(' ', '_');
  const all = senses.get(entry.toLowerCase()) ?? [];
  return all.filter((sense) => synsetOf(sense).words.includes(entry));
}

/** @param {Sense[]} some */
export const totalUses = (some) => some.reduce((sum, { uses }) => sum + uses, 0);

/** @param {Sense[]} some each counts for one more than its uses, since most were never tagged */
export const weightOf = (some) => totalUses(some) + some.length;

/** @param {string} name such as `dog.1`, the first sense of that noun @returns {string} its key */
function nounId(name) {
  const [word, number] = name.split('.');
  const sense = senses.get(word)?.[Number(number) - 1];
  if (sense?.part !== 'noun') throw new Error(`WordNet has no noun ${name}`);
  return sense.id;
}

const OFFENSIVE = ['obscenity.2', 'ethnic_slur.1', 'disparagement.1'].map(nounId);

/** @param {Sense} sense */
export const isMarkedOffensive = (sense) =>
  synsetOf(sense).usages.some((mark) => OFFENSIVE.includes(mark));
