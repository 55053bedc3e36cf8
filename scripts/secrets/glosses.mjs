// Turns WordNet's glosses into short meanings that are fit for a classroom.
import { readData } from './files.mjs';
import { isMarkedOffensive, synsetOf } from './wordnet.mjs';

const MOST_CHARACTERS = 160;
/** Further clauses are mostly asides, so they are kept only while the meaning is short. */
const ENOUGH_CHARACTERS = 100;
/** The longest start of a clause that ends before a joining word, and has room for three dots. */
const CLEAN_CUT = /^.{0,156}[^,](?=,? (and|but|or|that|which|where|who|with|having|in|by|of|to) )/;

const RUDE = '(offensive|derogatory|disparaging|pejorative|obscene|vulgar|insulting|abusive)';
/** WordNet marks only some of its insults and drug slang. The glosses give others away. */
const UNFIT = [
  new RegExp(`\\b${RUDE} (\\w+ )?(term|name|slang|reference|epithet)|\\((\\w+ )*${RUDE}`),
  /\bterms? of (abuse|disparagement|contempt|address for a disrespectful)/,
  /\bused (disparagingly|pejoratively|offensively)|\bethnic slur/,
  /street name|slang term for a woman|mentally irregular|subnormal intelligence/,
  /uncivilized people|effeminate|promiscuous|\blust\b|\blewd/,
];

const blocked = new Set(readData('en/blocklist.txt'));

/** @param {string} text */
export const holdsBlockedWord = (text) =>
  text
    .toLowerCase()
    .split(/[^a-z]+/)
    .some((word) => blocked.has(word));

/** @param {string} clause @returns {string} without its asides, and then its end, if too long */
function shorten(clause) {
  if (clause.length <= MOST_CHARACTERS) return clause;
  const plain = clause.replace(/ ?\(([^()]|\([^()]*\))*\)/g, '').trim();
  if (plain.length <= MOST_CHARACTERS) return plain;
  return `${CLEAN_CUT.exec(plain)[0]}...`;
}

/** @param {string} gloss @returns {string[]} what stands between its semicolons, less examples */
const clausesOf = (gloss) =>
  gloss
    .replace(/ ?\([^()]*"[^()]*\)/g, '')
    .replace(/(\(|\be\.g\.,?|\bas in( the \w+)?)? ?".*/, '')
    .replaceAll('`', "'")
    .replaceAll('horny', 'hard') // Innocent in a beetle's wings, but on the block list.
    .replace(/\s+/g, ' ')
    .split(/;(?![^(]*\))/)
    .map((clause) => clause.replace(/^ |[ ,:]+$/g, ''))
    .filter((clause) => clause && !clause.startsWith('-'))
    .filter((clause) => clause.split('(').length === clause.split(')').length);

/** @param {import('./wordnet.mjs').Sense} sense @returns {string} empty if it may not be shown */
export function meaningOf(sense) {
  const { gloss } = synsetOf(sense);
  const [first, ...others] = clausesOf(gloss);
  const isUnfit = isMarkedOffensive(sense) || UNFIT.some((sign) => sign.test(gloss.split('"')[0]));
  if (isUnfit || !first || holdsBlockedWord(first)) return '';
  let meaning = shorten(first);
  for (const clause of others) {
    const longer = `${meaning}; ${clause}`;
    if (longer.length > ENOUGH_CHARACTERS || holdsBlockedWord(clause)) break;
    meaning = longer;
  }
  return meaning;
}
