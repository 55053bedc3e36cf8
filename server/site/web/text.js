// Sentences and numbers in the page's language. scripts/page-sentences lists the calls of t and tn.

/** @type {Catalogue} */
export const ENGLISH = { language: 'en', plural_forms: '', sentences: {} };
let catalogue = ENGLISH;

/** @param {Catalogue} next */
export const setCatalogue = (next) => (catalogue = next);
export const pageLanguage = () => catalogue.language;
export const isEnglish = () => catalogue.language === 'en';
export const locale = () => (isEnglish() ? 'en-GB' : catalogue.language);

/** @param {string} english */
export const translate = (english) => catalogue.sentences[english]?.[0] ?? english;

/**
 * @param {string} format with %s for each value in turn, or %2$s for the second
 * @param {(string | number)[]} values
 */
function fill(format, values) {
  let next = 0;
  return format.replace(/%(?:(\d)\$)?s/g, (_, place) => {
    const value = values[place ? place - 1 : next++];
    return typeof value === 'number' ? formatCount(value) : value;
  });
}

/** @param {string} english @param {...(string | number)} values */
export const t = (english, ...values) => fill(translate(english), values);

/**
 * The count is the first value.
 * @param {string} one
 * @param {string} other
 * @param {number} count
 * @param {...(string | number)} values
 */
export function tn(one, other, count, ...values) {
  const form = Number(catalogue.plural_forms[count < 100 ? count : 100 + (count % 100)]);
  return fill(catalogue.sentences[one]?.[form] ?? (count === 1 ? one : other), [count, ...values]);
}

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString(locale());

/**
 * Never rounds up to 100%.
 * @param {number} share from 0 to 1
 * @param {number} decimals
 */
export function formatShare(share, decimals) {
  const shown = share === 1 ? 1 : Math.min(share, 1 - 10 ** -(decimals + 2));
  const minimumFractionDigits = share === 1 ? 0 : decimals;
  return shown.toLocaleString(locale(), { style: 'percent', minimumFractionDigits });
}

/** @param {string} level */
export const levelName = (level) =>
  ({ easy: t('easy'), moderate: t('moderate'), hard: t('hard'), evil: t('evil') })[level] ?? level;
