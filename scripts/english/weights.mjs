// How likely a person is to pick each word, alone or in a phrase. docs/data.md gives the reasons.
import { readData } from '../secrets/files.mjs';
import { END, readPronounced, readSpeech } from './speech.mjs';
import { isWord, readNouns, readScowl } from './written.mjs';

/**
 * @typedef {object} Entry
 * @property {string} word
 * @property {number} alone its chance as the whole board
 * @property {number} among its chance as a word of a phrase
 * @property {number} backoff scales the chance of a next word that has no lift of its own
 * @property {number} ending scales its chance as a phrase's last word
 * @property {Map<string, number>} lifts scale the chances of the words that often come next
 */

/** The weight of a word up to each of SCOWL's sizes. */
const SIZE_WEIGHTS = [
  [20, 6],
  [35, 3],
  [50, 1],
  [60, 0.4],
  [70, 0.15],
  [80, 0.03],
];
const WEIGHT = { pronounced: 0.1, apostrophe: 0.1, noun: 2, thing: 6 };
/** A word of popular.txt that is an entry by itself, and one that is only part of a phrase. */
const POPULAR = { whole: 12, part: 6 };
const ALONE = { speech: 0.7, power: 0.7, cap: 3e-5 };
const AMONG = { speech: 0.92, power: 0.9, nounPower: 0.3 };
const PAIRS = { worth: 5e-8, endingPower: 0.5, compound: 3e-7, compoundMost: 0.2 };

/** @param {number | undefined} size */
const weightOfSize = (size) => SIZE_WEIGHTS.find(([most]) => size <= most)?.[1] ?? 0;

/**
 * Mixes two weighings of the words, each scaled to sum to its share.
 * @param {number[]} first @param {number} share of the first @param {number[]} second
 */
function mix(first, share, second) {
  const [one, other] = [first, second].map((all) => all.reduce((sum, each) => sum + each));
  return first.map((_, i) => (share * first[i]) / one + ((1 - share) * second[i]) / other);
}

/** @param {Map<string, Entry>} entries @param {ReturnType<typeof readSpeech>} speech */
function addSpokenPairs(entries, speech) {
  for (const [word, { chance, backoff, followers }] of speech) {
    const entry = entries.get(word);
    if (!entry) continue;
    entry.backoff = backoff;
    for (const [next, after] of followers) {
      const lift = after / speech.get(next).chance;
      const worth = chance * after * Math.abs(Math.log(lift / backoff));
      if (entries.has(next) && worth > PAIRS.worth) entry.lifts.set(next, lift);
    }
    const ending = followers.has(END) ? followers.get(END) / speech.get(END).chance : backoff;
    entry.ending = ending ** PAIRS.endingPower;
  }
}

/** Each compound gets the same chance. @param {Map<string, Entry>} entries @param {string[][]} nouns */
function addCompounds(entries, nouns) {
  for (const words of nouns)
    for (let i = 1; i < words.length; i++) {
      const [first, next] = [entries.get(words[i - 1]), entries.get(words[i])];
      if (!first || !next) continue;
      const least = Math.min(PAIRS.compound / first.among, PAIRS.compoundMost) / next.among;
      first.lifts.set(next.word, (first.lifts.get(next.word) ?? first.backoff) + least);
    }
}

/** @returns {Entry[]} */
export function weighWords() {
  const speech = readSpeech();
  const scowl = readScowl();
  const pronounced = new Set(readPronounced());
  const nouns = readNouns();
  const popular = readData('solver/popular.txt').map((entry) => entry.split(' '));
  const popularWeights = new Map(popular.flat().map((word) => [word, POPULAR.part]));
  for (const words of popular) if (words.length === 1) popularWeights.set(words[0], POPULAR.whole);
  const kinds = new Map(
    nouns
      .filter(({ words }) => words.length === 1)
      .map(({ words, isThing }) => [words[0], isThing ? WEIGHT.thing : WEIGHT.noun]),
  );
  const words = [
    ...new Set([
      ...speech.keys(),
      ...scowl.words.keys(),
      ...scowl.names.keys(),
      ...pronounced,
      ...popularWeights.keys(),
    ]),
  ]
    .filter(isWord)
    .sort();

  const written = words.map(
    (word) =>
      Math.max(
        weightOfSize(scowl.words.get(word)),
        weightOfSize(scowl.names.get(word)),
        popularWeights.get(word) ?? 0,
        pronounced.has(word) ? WEIGHT.pronounced : 0,
      ) * (word.includes("'") ? WEIGHT.apostrophe : 1),
  );
  const spoken = words.map((word) => speech.get(word)?.chance ?? 0);
  /** @param {number[]} weights @param {number} power */
  const favourNouns = (weights, power) =>
    weights.map((weight, i) => weight * (kinds.get(words[i]) ?? 1) ** power);
  const alone = mix(
    favourNouns(
      spoken.map((chance) => Math.min(chance, ALONE.cap) ** ALONE.power),
      1,
    ),
    ALONE.speech,
    favourNouns(written, 1),
  );
  const among = mix(
    favourNouns(
      spoken.map((chance) => chance ** AMONG.power),
      AMONG.nounPower,
    ),
    AMONG.speech,
    favourNouns(written, 1),
  );

  const entries = new Map(
    words.map((word, i) => [
      word,
      { word, alone: alone[i], among: among[i], backoff: 1, ending: 1, lifts: new Map() },
    ]),
  );
  addSpokenPairs(entries, speech);
  addCompounds(entries, [...nouns.map(({ words }) => words), ...popular]);
  return [...entries.values()];
}
