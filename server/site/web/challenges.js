// Setting a challenge from a word or a list, and the visitor's open challenges.
import { readList } from './api.js';
import { askFirst, button, byId, copyField, element, inputById, onClick } from './dom.js';
import { linkTo } from './links.js';
import { closeResults, openResults } from './results.js';

const PAUSE_MS = 400;

/** @type {Bot} */
let bot;
let readings = 0;
/** The warnings that the visitor has been shown about the list. */
let warning = '';
/** @type {OwnChallenge[]} */
let own = [];
/** The code of the challenge that is being played. */
let playedCode = '';

/** Shows the link beside the game, if that is a race of the visitor's own. */
export function showRaceLink(code = playedCode) {
  playedCode = code;
  const link = own.some((each) => each.is_race && each.code === code) ? linkTo(code) : undefined;
  if (byId('race-link').querySelector('input')?.value !== link)
    byId('race-link').replaceChildren(
      link ? copyField('Send this link to race a friend', link) : '',
    );
}

/** @param {...string} sentences */
const say = (...sentences) => (byId('challenge-status').textContent = sentences.join(' ').trim());

/** @param {List} list */
function warningOf({ count, most, skipped, notes }) {
  if (skipped && count === 0 && /^[ -@]*$/.test(skipped.text))
    return `“${skipped.text}” has no letter to guess.`;
  const problems = notes.map(({ text }) => `${text[0].toUpperCase()}${text.slice(1)}.`);
  if (count > most) problems.unshift(`That's ${count} words, and a challenge holds up to ${most}.`);
  return problems.join(' ');
}

/** @param {List} list */
function showList(list) {
  const { entries, count, most, notes } = list;
  warning = warningOf(list);
  say(entries.length > 1 && count <= most ? `I read ${count} words.` : '', warning);
  byId('column-line').hidden &&= !notes.some(({ option }) => option === 'column');
  byId('preview').hidden = entries.length === 0;
  byId('preview').replaceChildren(
    ...entries.map(({ word, clue }) =>
      element('li', {}, element('strong', {}, word.toUpperCase()), ` ${clue}`),
    ),
  );
}

/** Has the server read what has been typed or chosen, and shows it. Gives entries that can be set. */
async function read() {
  const reading = ++readings;
  const file = inputById('list-file').files?.[0];
  byId('file-name').textContent = file?.name ?? '';
  const source = file ?? inputById('list').value.trim();
  const options = {
    format: file?.name.toLowerCase().split('.').at(-1) ?? '',
    column: inputById('column').value,
  };
  /** @type {List} */
  let list = { entries: [], count: 0, most: 0, notes: [] };
  try {
    if (source) list = await readList(source, options);
  } catch (error) {
    list.notes = [
      { text: /** @type {Error} */ (error).message.replace(/\.\s*$/, ''), option: null },
    ];
  }
  if (reading === readings) showList(list);
  return list.count <= list.most ? list.entries : [];
}

/** @param {string[]} cells */
const rowOf = (cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join('\t');

/** @param {Event} event */
async function create(event) {
  event.preventDefault();
  const seen = warning;
  const entries = await read();
  if (entries.length === 0)
    return byId('challenge-status').textContent || say('Type a word first.');
  if (warning && warning !== seen) return say(warning, 'To go on as it is, press Get link again.');
  const rows = entries.map(({ word, clue, category }) => rowOf([word, clue, category]));
  const answer = await bot.ask(['/challenge', 'word\tclue\tcategory', ...rows].join('\n'));
  if (!answer?.code) return say(answer?.summary.replace(answer.verdict ?? '', '') ?? '');
  /** @type {HTMLFormElement} */ (byId('challenge-form')).reset();
  byId('column-line').hidden = true;
  await read();
  say(seen, 'Send this link to whoever is to play.');
  byId('new-link').replaceChildren(copyField('Challenge link', linkTo(answer.code)));
  await listChallenges();
}

/** @param {string} code */
async function remove(code) {
  if (!(await askFirst('Its link will stop working, and its results will be gone.', 'Remove')))
    return;
  await bot.ask(`/remove ${code}`);
  closeResults(code);
  byId('new-link').replaceChildren();
  say('Removed.');
  await listChallenges();
}

/** @param {OwnChallenge} challenge */
function itemOf({ code, size, expires, is_race }) {
  const day = new Date(expires * 1000).toLocaleDateString('en-GB', {
    day: 'numeric',
    month: 'short',
  });
  const title = is_race ? 'A race' : size === 1 ? '1 word' : `${size} words`;
  /** @param {string} label @param {() => unknown} action */
  const act = (label, action) =>
    button({ class: 'quiet', 'aria-label': `${label}: ${code}` }, action, label);
  return element(
    'li',
    {},
    element('p', {}, element('strong', {}, title), ` ${code}, until ${day}`),
    act('Results', () => openResults(code)),
    act('Link', () => byId('new-link').replaceChildren(copyField('Challenge link', linkTo(code)))),
    act('Remove', () => remove(code)),
  );
}

export async function listChallenges() {
  own = (await bot.ask('/challenges'))?.challenges ?? own;
  byId('own-challenges').hidden = own.length === 0;
  byId('own-challenges').replaceChildren(...own.map(itemOf));
  showRaceLink();
}

/** @param {Bot} given */
export function setUpChallenges(given) {
  bot = given;
  let timer = 0;
  onClick(byId('pick-file'), () => byId('list-file').click());
  byId('challenge-form').addEventListener('input', ({ target }) => {
    if (target === byId('list')) inputById('list-file').value = '';
    if (target === byId('list-file')) inputById('list').value = '';
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_MS);
  });
  byId('challenge-form').addEventListener(
    'submit',
    (event) => (clearTimeout(timer), create(event)),
  );
}
