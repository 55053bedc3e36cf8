// Reads the length field. The word itself never leaves the page, and nor does anything that could
// be read as another message.
import { locale, t } from './text.js';

/** Case and accents don't count. @param {string} list @param {string} word */
const placeIn = (list, word) =>
  list.split(' ').findIndex((each) => !each.localeCompare(word, locale(), { sensitivity: 'base' }));

/** @param {string} word */
function inDigits(word) {
  const numbers = t(
    'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty',
  );
  return `${placeIn(numbers, word) + 1 || word}`;
}

/** The lengths in "5 and 4" or "two words, of 3 and 5 letters", or null. @param {string} text */
function lengthsIn(text) {
  const fillers = t('a and has is it its letter letters long my of plus s the then with');
  const parts = text.match(/[\p{L}\d]+(-\d+)*/gu) ?? [];
  const lengths = [];
  let count = 0;
  for (const [place, part] of parts.entries()) {
    if (/^[1-9]\d*(-\d+)*$/.test(part)) lengths.push(part);
    else if (placeIn(t('word words'), part) >= 0) {
      if (/^\d+$/.test(parts[place - 1])) count += Number(lengths.pop());
    } else if (placeIn(fillers, part) < 0) return null;
  }
  return count && count !== lengths.length ? null : lengths.join(' ') || null;
}

/** Lengths or blanks, or else null. @param {string} typed */
export function shapeOf(typed) {
  const text = typed
    .normalize()
    .replace(/^[\s/]*(hangman|galgen|pendu|ahorcado)\b[\s:]*(?=\S)/i, '');
  const digits = text.replace(/\p{L}+-\p{L}+/gu, inDigits).replace(/\p{L}+/gu, inDigits);
  // "twenty one" is not two lengths.
  if (!/\d/.test(text) && /20\D+\d/.test(digits)) return null;
  if (/\d/.test(digits)) return /\p{L}|\b0+\b/u.test(digits) ? lengthsIn(digits) : digits;
  const blanks = text.replace(/[æœ]/gi, '__').replace(/\p{L}/gu, '_');
  return /_|^[-* ]{2,}$/.test(blanks) ? blanks : null;
}
