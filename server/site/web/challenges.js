// Setting a challenge from a word or a list, and the visitor's open challenges.
import { askFirst, button, byId, copyField, element, inputById, onClick } from './dom.js';
import { linkTo, privateLinkTo, takePrivateKey } from './links.js';
import { load, read, say, setUpPreview, shownWarning } from './preview.js';
import { hasFailed } from './requests.js';
import { closeResults, openResults, refreshResults } from './results.js';
import { locale, t, tn } from './text.js';

/** @type {Bot} */
let bot;
/** The code of the challenge whose list is in the form. */
let editedCode = '';
/** Its title, which may be only its first words, and so is not sent back unless it is changed. */
let editedTitle = '';
/**
 * @type {{ text: string, turn: number } | null} the message to make a challenge that has had no
 * answer
 */
let unanswered = null;
let unfinishedPresses = 0;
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

/** @param {string} code @param {string} [key] */
const showLinks = (code, key) =>
  byId('new-link').replaceChildren(
    copyField(t('Challenge link'), linkTo(code)),
    key ? copyField(t('Private link, to manage it. Keep it to yourself'), privateLinkTo(key)) : '',
  );

/** Ignores presses while an earlier one is on its way. @param {() => Promise<unknown>} action */
async function oneAtATime(action) {
  if (unfinishedPresses > 0 && !hasFailed()) return;
  unfinishedPresses++;
  await action().finally(() => unfinishedPresses--);
}

/**
 * The server takes the same text at the same turn for a retry, and makes no second challenge.
 * @param {string} text
 * @returns {Promise<boolean>} whether it was made
 */
async function make(text) {
  if (unanswered?.text !== text) unanswered = { text, turn: bot.turn() };
  const { turn } = unanswered;
  const known = new Set(own.map(({ code }) => code));
  const answer = await bot.ask(text, turn);
  if (!answer) return false;
  unanswered = null;
  await listChallenges();
  const code =
    answer.challenge?.code ??
    answer.code ??
    own.find((each) => !each.is_race && !known.has(each.code))?.code;
  // It was ignored, since something else had moved the conversation on.
  if (!code && answer.turn !== turn) return make(text);
  if (!code) {
    say(answer.note);
    return false;
  }
  // A key is not stored, so the answer to a retry has none.
  showLinks(code, answer.challenge?.key ?? (await bot.ask(`/link ${code}`))?.challenge?.key);
  return true;
}

/** @param {string} code of the challenge to edit, or none for a new one */
function setEdited(code, title = '') {
  [editedCode, editedTitle] = [code, title];
  byId('get-link').hidden = Boolean(code);
  byId('save-list').hidden = byId('cancel-edit').hidden = !code;
}

/** @param {string[]} cells */
const rowOf = (cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join('\t');

async function submit() {
  const seen = shownWarning();
  const entries = await read();
  const status = byId('challenge-status').textContent ?? '';
  if (entries.length === 0) return status || say(t('Type a word first.'));
  if (shownWarning() && shownWarning() !== seen)
    return say(status, t('To go on as it is, press the button again.'));
  const title = inputById('list-title').value;
  const text = [
    `${editedCode ? `/edit ${editedCode}` : '/challenge'} ${title === editedTitle ? '' : title}`.trim(),
    'word\tclue\tcategory',
    ...entries.map(({ word, spelling, clue, category }) =>
      rowOf([spelling || word, clue, category]),
    ),
  ].join('\n');
  if (editedCode) return saveEdit(text);
  if (!(await make(text))) return;
  const asides = [...byId('set-aside').children].map((item) => item.textContent ?? '');
  await load();
  say(seen && status, ...asides, t('Send this link to whoever is to play.'));
}

/** @param {string} text */
async function saveEdit(text) {
  const answer = await bot.ask(text);
  if (!answer?.challenge) return say(answer?.note ?? '');
  showLinks(editedCode);
  setEdited('');
  await Promise.all([load(), listChallenges(), refreshResults()]);
  say(t('Saved. The link is the same.'), answer.note);
}

/** @param {string} code */
async function edit(code) {
  const answer = await bot.ask(`/edit ${code}`);
  if (!answer?.challenge?.text) return say(answer?.note ?? '');
  setEdited(code, answer.challenge.title);
  byId('new-link').replaceChildren();
  byId('list').focus();
  await load(answer.challenge.text, answer.challenge.title);
}

/** @param {string} code */
async function copy(code) {
  if (await make(`/copy ${code}`))
    say(t('This is the link to the copy, which has no results yet.'));
}

/** @param {string} code */
async function close(code) {
  if (!(await askFirst(t('Nobody new can play it. Its results stay.'), t('Close')))) return;
  say((await bot.ask(`/close ${code}`))?.note ?? '');
  await Promise.all([listChallenges(), refreshResults()]);
}

/** @param {string} code */
async function renewKey(code) {
  if (!(await askFirst(t('Its earlier private link will stop working.'), t('New link')))) return;
  const answer = await bot.ask(`/link ${code}`);
  if (answer?.challenge?.key) showLinks(code, answer.challenge.key);
  else say(answer?.note ?? '');
}

/** Makes this browser a manager of the challenge whose private link was opened, if one was. */
export async function followPrivateLink() {
  const key = takePrivateKey();
  if (key === undefined) return;
  const answer = await bot.ask(`/manage ${key}`);
  if (!answer) return;
  if (!answer.challenge)
    return bot.sayAtStart(t('That private link no longer works, or part of it is missing.'));
  await listChallenges();
  await openResults(answer.challenge.code);
}

/** @param {string} code */
async function remove(code) {
  if (
    !(await askFirst(t('Its link will stop working, and its results will be gone.'), t('Remove')))
  )
    return;
  await bot.ask(`/remove ${code}`);
  closeResults(code);
  if (code === editedCode) setEdited('');
  byId('new-link').replaceChildren();
  say(t('Removed.'));
  await listChallenges();
}

/** @param {OwnChallenge} challenge */
function itemOf({ code, size, expires, is_race, title, is_closed }) {
  const day = new Date(expires * 1000).toLocaleDateString(locale(), {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
  });
  const words = tn('%s word', '%s words', size);
  const name = is_race ? t('A race') : title || words;
  /** @param {string} label @param {() => unknown} action */
  const act = (label, action) =>
    button({ class: 'quiet', 'aria-label': `${label}: ${name}, ${code}` }, action, label);
  return element(
    'li',
    {},
    element(
      'p',
      {},
      element('strong', {}, name),
      title && !is_race ? ` ${words}, ` : ' ',
      is_closed ? t('%s, closed', code) : t('%s, until %s', code, day),
    ),
    act(t('Results'), () => openResults(code)),
    act(t('Link'), () => showLinks(code)),
    ...(is_race
      ? []
      : [
          act(t('Edit'), () => edit(code)),
          act(t('Make a copy'), () => oneAtATime(() => copy(code))),
          act(t('Private link'), () => renewKey(code)),
          is_closed ? '' : act(t('Close'), () => close(code)),
        ]),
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
  setUpPreview(bot);
  onClick(byId('cancel-edit'), () => {
    setEdited('');
    load();
    byId('list').focus();
  });
  byId('challenge-form').addEventListener('submit', (event) => {
    event.preventDefault();
    oneAtATime(submit);
  });
}
