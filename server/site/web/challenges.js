// Setting a challenge from a word or a list, and the visitor's open challenges.
import { readList } from './api.js';
import { askFirst, button, byId, copyField, element, inputById, onClick } from './dom.js';
import { linkTo } from './links.js';
import { closeResults, openResults } from './results.js';
import { isEnglish, locale, t, tn } from './text.js';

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
      link ? copyField(t('Send this link to race a friend'), link) : '',
    );
}

/** @param {...string} sentences */
const say = (...sentences) => (byId('challenge-status').textContent = sentences.join(' ').trim());

/** The reader's notes are in English, so other languages get the gist. @param {List} list */
function problemsOf({ count, skipped, notes }) {
  if (skipped && count === 0 && /^[ -@]*$/.test(skipped.text))
    return [t('“%s” has no letter to guess.', skipped.text)];
  if (isEnglish()) return notes.map(({ text }) => `${text[0].toUpperCase()}${text.slice(1)}.`);
  if (count === 0 && !skipped)
    return notes.map(() => t("That list can't be read. Put one word on each line."));
  return [
    skipped
      ? tn(
          '%s line cannot be played: “%s”.',
          '%s lines cannot be played, such as “%s”.',
          skipped.count,
          skipped.text,
        )
      : '',
    notes.length > (skipped ? 1 : 0)
      ? t('Some of that list was unclear. Check how it was read.')
      : '',
  ];
}

/** @param {List} list @param {string} failure */
function showList(list, failure) {
  const { entries, count, most, notes } = list;
  const excess =
    count > most ? t("That's %s words, and a challenge holds up to %s.", count, most) : '';
  warning = [failure, excess, ...problemsOf(list)].filter(Boolean).join(' ');
  say(
    entries.length > 1 && !excess ? tn('I read %s word.', 'I read %s words.', count) : '',
    warning,
  );
  byId('column-line').hidden &&= !notes.some(({ option }) => option === 'column');
  byId('preview').hidden = entries.length === 0;
  byId('preview').replaceChildren(
    ...entries.map(({ capitals, clue }) =>
      element('li', {}, element('strong', {}, capitals), ` ${clue}`),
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
    language: bot.language(),
  };
  /** @type {List} */
  let list = { entries: [], count: 0, most: 0, notes: [] };
  let failure = '';
  try {
    if (source) list = await readList(source, options);
  } catch (error) {
    failure = /** @type {Error} */ (error).message;
  }
  if (reading === readings) showList(list, failure);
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
    return byId('challenge-status').textContent || say(t('Type a word first.'));
  if (warning && warning !== seen)
    return say(warning, t('To go on as it is, press Get link again.'));
  const rows = entries.map(({ word, spelling, clue, category }) =>
    rowOf([spelling || word, clue, category]),
  );
  const answer = await bot.ask(['/challenge', 'word\tclue\tcategory', ...rows].join('\n'));
  if (!answer?.code) return say(answer?.note ?? '');
  /** @type {HTMLFormElement} */ (byId('challenge-form')).reset();
  byId('column-line').hidden = true;
  await read();
  say(seen, t('Send this link to whoever is to play.'));
  byId('new-link').replaceChildren(copyField(t('Challenge link'), linkTo(answer.code)));
  await listChallenges();
}

/** @param {string} code */
async function remove(code) {
  if (
    !(await askFirst(t('Its link will stop working, and its results will be gone.'), t('Remove')))
  )
    return;
  await bot.ask(`/remove ${code}`);
  closeResults(code);
  byId('new-link').replaceChildren();
  say(t('Removed.'));
  await listChallenges();
}

/** @param {OwnChallenge} challenge */
function itemOf({ code, size, expires, is_race }) {
  const day = new Date(expires * 1000).toLocaleDateString(locale(), {
    day: 'numeric',
    month: 'short',
  });
  const title = is_race ? t('A race') : tn('%s word', '%s words', size);
  /** @param {string} label @param {() => unknown} action */
  const act = (label, action) =>
    button({ class: 'quiet', 'aria-label': `${label}: ${code}` }, action, label);
  return element(
    'li',
    {},
    element('p', {}, element('strong', {}, title), ' ', t('%s, until %s', code, day)),
    act(t('Results'), () => openResults(code)),
    act(t('Link'), () =>
      byId('new-link').replaceChildren(copyField(t('Challenge link'), linkTo(code))),
    ),
    act(t('Remove'), () => remove(code)),
  );
}

function showOwn() {
  byId('own-challenges').hidden = own.length === 0;
  byId('own-challenges').replaceChildren(...own.map(itemOf));
  showRaceLink();
}

export async function listChallenges() {
  own = (await bot.ask('/challenges'))?.challenges ?? own;
  showOwn();
}

/** Draws them in a new language, whose alphabet may read the list differently. */
export function labelChallenges() {
  for (const id of ['race-link', 'new-link']) byId(id).replaceChildren();
  showOwn();
  read();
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
