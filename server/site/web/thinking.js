// What the bot knows, beside the board.
import { bar, byId, element, withStrong } from './dom.js';
import { formatCount, formatShare, t, tn } from './text.js';

const LETTERS_SHOWN = 6;

/**
 * The likeliest letters, and always the one that the bot has asked for.
 * @param {Record<string, number>} chances
 * @param {string} question
 */
function chanceRows(chances, question) {
  return Object.entries(chances)
    .sort(([, one], [, other]) => other - one)
    .filter(([letter, chance], rank) => letter === question || (rank < LETTERS_SHOWN && chance > 0))
    .map(([letter, chance]) =>
      element(
        'tr',
        { class: letter === question ? 'asked' : '' },
        element('th', { scope: 'row' }, letter),
        element('td', {}, bar(chance)),
        element('td', {}, formatShare(chance, 0)),
      ),
    );
}

/** @param {Reading[]} readings @param {boolean} isPhrase */
function readingItems(readings, isPhrase) {
  return readings.map(({ place, word, chance }) => {
    const text = `${word ?? t('unknown')} ${formatShare(chance, 0)}`;
    return isPhrase ? `${place}: ${text}` : text;
  });
}

/** @param {Thinking} thinking */
function describeOdds({ in_dictionary, win_percent }) {
  if (!in_dictionary) return t('No word in its dictionary fits your answers, but it plays on.');
  if (win_percent === null) return t('It is too early to work out its odds.');
  return t('Its odds: it wins %s of the words that fit.', formatShare(win_percent / 100, 1));
}

/**
 * @param {Thinking | null} thinking
 * @param {Game | null} game
 */
export function showThinking(thinking, game) {
  byId('thinking').hidden = !thinking;
  if (!thinking) return;
  const { fitting, readings, chances } = thinking;
  const isPhrase = readings.some(({ place }) => place > 1);
  const examples = readings.length ? readingItems(readings, isPhrase) : thinking.examples;
  const sentence = tn('%s word still fits', '%s words still fit', fitting);
  byId('fitting').replaceChildren(...withStrong(sentence, formatCount(fitting)));
  byId('examples').hidden = examples.length === 0;
  byId('examples').replaceChildren(...examples.map((word) => element('li', {}, word)));
  byId('chances').replaceChildren(...chanceRows(chances, game?.question ?? ''));
  byId('odds').textContent = describeOdds(thinking);
}
