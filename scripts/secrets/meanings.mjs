// Writes data/meanings.tsv. Run it through scripts/make-secrets.
import { writeFileSync } from 'node:fs';
import { possibleBases } from './base-forms.mjs';
import { inProject, readData } from './files.mjs';
import { holdsBlockedWord, meaningOf } from './glosses.mjs';
import { readSizes } from './scowl.mjs';
import { agreeingWith, usualSense } from './senses.mjs';
import { compounds, glosses, sensesOf, synsetOf, totalUses, weightOf } from './wordnet.mjs';

/**
 * @typedef {import('./wordnet.mjs').Sense} Sense
 * @typedef {{ base: string, senses: Sense[] }} Inflection a base, in one part of speech
 */

/** "glasses" and "wedding" have meanings of their own, if they have this share of their base's use. */
const PLURAL_SHARE = 0.5;
const OTHER_FORM_SHARE = 0.15;
/** WordNet has shorter words mostly as symbols: "he" is helium. */
const FEWEST_LETTERS = 3;

/** @param {string} text */
const fold = (text) => text.normalize('NFD').replace(/\p{M}/gu, '');

const spellings = new Set(readData('solver/british-english.txt').map(fold));
/** The secrets' categories. A title says nothing of what its words mean. */
const categories = new Map(
  readData('en/secrets.tsv')
    .map((line) => line.split('\t'))
    .filter(([, , category]) => category !== 'film' && category !== 'character')
    .map(([text, , category]) => [text, category]),
);
/** @param {string} word */
const isPlace = (word) => ['city', 'country'].includes(categories.get(word));
const overrides = new Map(
  readData('sources/meanings-overrides.txt').flatMap((line) => {
    const [, words, sign, text] = /^(.+?) ([~=])(?: (.+))?$/.exec(line);
    return words.split(', ').map((word) => [word, { sign, text: text ?? '' }]);
  }),
);

/** @param {string} word @returns {Sense[]} as a name, unless it is one of several people's */
function nameSenses(word) {
  const name = word.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  const senses = name.split(' ').every((part) => spellings.has(part)) ? sensesOf(name) : [];
  /** @param {Sense} sense */
  const isSomebody = (sense) =>
    synsetOf(sense).isInstance && synsetOf(sense).field === 'noun.person';
  return senses.length > 1 ? senses.filter((sense) => !isSomebody(sense)) : senses;
}

/** @param {string} word @returns {Sense[]} those that may be shown, as a word or else as a name */
function ownSenses(word) {
  if (holdsBlockedWord(word) || overrides.get(word)?.text === '') return [];
  if (word.length < FEWEST_LETTERS && !overrides.has(word)) return [];
  const [plain, named] = [sensesOf(word), nameSenses(word)];
  const isPlain = spellings.has(word) || /[ -]/.test(word);
  const isUsuallyName = isPlain ? totalUses(named) > totalUses(plain) : named.length > 0;
  const isName = categories.has(word) && plain.length > 0 ? isPlace(word) : isUsuallyName;
  return (isName ? named : plain).filter(meaningOf);
}

/** @param {string} word @param {Sense[]} senses to choose among @returns {string} */
function usualMeaning(word, senses) {
  const { sign, text } = overrides.get(word) ?? {};
  const chosen = senses.find((sense) => sign === '~' && synsetOf(sense).gloss.includes(text));
  return meaningOf(chosen ?? usualSense(agreeingWith(senses, categories.get(word) ?? '')));
}

/** @param {string} word @returns {string} empty if it has none but as an inflection */
function ownMeaning(word) {
  const { sign, text } = overrides.get(word) ?? {};
  if (sign === '=') return text;
  const senses = sign
    ? [...sensesOf(word), ...nameSenses(word)].filter(meaningOf)
    : ownSenses(word);
  if (sign && !senses.some((sense) => synsetOf(sense).gloss.includes(text))) {
    throw new Error(`data/sources/meanings-overrides.txt: no sense of "${word}" says "${text}"`);
  }
  return senses.length > 0 ? usualMeaning(word, senses) : '';
}

/** @param {string} word @returns {Inflection | undefined} the likeliest */
function inflectionOf(word) {
  if (!spellings.has(word)) return undefined;
  const found = possibleBases(word)
    .filter(({ base }) => spellings.has(base))
    .map(({ base, part }) => ({ base, senses: ownSenses(base).filter((s) => s.part === part) }))
    .filter(({ senses }) => senses.length > 0)
    .sort((a, b) => weightOf(b.senses) - weightOf(a.senses));
  // "ducks" may be a noun or a verb, and means whichever "duck" usually does.
  const same = found.filter(({ base }) => base === found[0].base);
  return found[0] && { base: found[0].base, senses: same.flatMap(({ senses }) => senses) };
}

/** @param {string} word @param {Inflection} inflection */
function standsAlone(word, { senses }) {
  if (categories.has(word) || overrides.has(word)) return true;
  const own = ownSenses(word);
  if (senses[0].part === 'adj') return own.some(({ part }) => part !== 'adj');
  const isPlural = word.endsWith('s') || senses[0].part === 'noun';
  return isPlural
    ? totalUses(own) > PLURAL_SHARE * totalUses(senses)
    : weightOf(own) > OTHER_FORM_SHARE * weightOf(senses);
}

/** @param {string} word @returns {string[]} its base and its meaning, either of which may be empty */
function entryOf(word) {
  const inflection = inflectionOf(word);
  if (!inflection || standsAlone(word, inflection)) return ['', ownMeaning(word)];
  const { base, senses } = inflection;
  const further = inflectionOf(base);
  const listed = !further || standsAlone(base, further) ? ownMeaning(base) : '';
  const isReworded = overrides.get(base)?.sign === '=' && !/(ed|ing)$/.test(word);
  const meaning = isReworded ? listed : usualMeaning(base, senses);
  return [base, meaning === listed ? '' : meaning];
}

/** The compounds of everyday words that the tagged texts or WordNet's own glosses use. */
function commonCompounds() {
  const sizes = readSizes();
  const unused = new Set(compounds);
  for (const gloss of glosses) {
    const words = gloss.split(/[^a-z-]+/);
    for (let start = 0; start < words.length; start++) {
      for (const length of [1, 2, 3]) unused.delete(words.slice(start, start + length).join(' '));
    }
  }
  return compounds.filter(
    (text) =>
      text.split(/[ -]/).every((word) => sizes.has(word)) &&
      (!unused.has(text) || totalUses(sensesOf(text)) > 0),
  );
}

const words = new Set(
  [
    ...spellings,
    ...readData('solver/popular.txt'),
    ...commonCompounds(),
    ...categories.keys(),
    ...overrides.keys(),
  ]
    .map((text) => text.toLowerCase())
    .filter((text) => !text.endsWith("'s") && !holdsBlockedWord(text)),
);
const lines = [...words]
  .map((word) => [word, ...entryOf(word)].join('\t'))
  .filter((line) => !line.endsWith('\t\t'))
  .sort();
writeFileSync(inProject('data/meanings.tsv'), `${lines.join('\n')}\n`);
console.log(`${lines.length} meanings`);
