// The list that is typed or chosen, and what the server reads in it.
import { readList } from './api.js';
import { button, byId, element, inputById, onClick } from './dom.js';
import { t, tn } from './text.js';

const PAUSE_MS = 400;
/** @type {List} */
const NOTHING = { entries: [], count: 0, most: 0, notes: [] };

/** @type {Bot} */
let bot;
let readings = 0;
let timer = 0;
/** @type {File | undefined} */
let file;
let encoding = '';
let warning = '';

/** All that the visitor has been shown to be amiss with the list. */
export const shownWarning = () => warning;

/** @param {...string} sentences */
export const say = (...sentences) =>
  (byId('challenge-status').textContent = sentences.filter(Boolean).join(' '));

/** @param {List} list */
function problemOf({ problem = '', count, most }) {
  return count > most
    ? t("That's %s words, and a challenge holds up to %s.", count, most)
    : problem;
}

/** @param {string} id @param {HTMLElement[]} items */
function fill(id, items) {
  byId(id).hidden = items.length === 0;
  byId(id).replaceChildren(...items);
}

/**
 * The offer stays after a choice, since only the preview shows whether it was right.
 * @param {string[]} names
 */
function showEncodings(names) {
  /** @param {string} name */
  function choose(name) {
    encoding = name;
    read();
  }
  if (!encoding)
    fill(
      'encodings',
      names.map((name) => button({ value: name }, () => choose(name), t('Read as %s', name))),
    );
  for (const each of byId('encodings').querySelectorAll('button'))
    each.setAttribute('aria-pressed', `${each.value === encoding}`);
}

/** @param {List} list */
function show(list) {
  const { entries, count, most, notes, title = '', set_aside = [], encodings = [] } = list;
  const problem = problemOf(list);
  const asides = set_aside.map(({ line, text, cause }) =>
    t('Line %s, “%s”, is set aside: %s', line, text, cause),
  );
  const unlisted = (list.set_aside_count ?? 0) - asides.length;
  if (unlisted > 0) asides.push(t('And %s more.', unlisted));
  warning = [problem, ...asides].join('');
  say(
    entries.length > 1 && count <= most ? tn('I read %s word.', 'I read %s words.', count) : '',
    problem,
  );
  inputById('list-title').placeholder = title;
  byId('title-line').hidden = entries.length < 2 && !inputById('list-title').value;
  byId('column-line').hidden &&= !notes.some(({ option }) => option === 'column');
  showEncodings(encodings);
  fill(
    'set-aside',
    asides.map((text) => element('li', {}, text)),
  );
  fill(
    'preview',
    entries.map(({ capitals, clue }) =>
      element('li', {}, element('strong', {}, capitals), ` ${clue}`),
    ),
  );
}

/**
 * A browser may refuse to read a file that has changed since it was chosen.
 * @param {File} chosen
 */
const bytesOf = (chosen) =>
  chosen.arrayBuffer().then(
    (bytes) => new Blob([bytes]),
    () => Promise.reject(new Error(t('That file has changed. Choose it again.'))),
  );

/** Has the server read the list, and shows it. Gives the entries that can be set. */
export async function read() {
  clearTimeout(timer);
  const reading = ++readings;
  byId('file-name').textContent = file?.name ?? '';
  const options = {
    column: inputById('column').value,
    language: bot.language(),
    encoding,
  };
  let list = NOTHING;
  try {
    const source = file ? await bytesOf(file) : inputById('list').value.trimEnd();
    if (source) list = await readList(source, options);
  } catch (error) {
    list = { ...NOTHING, problem: /** @type {Error} */ (error).message };
  }
  if (reading === readings) show(list);
  return list.count <= list.most ? list.entries : [];
}

/** Puts a list in the form, in place of whatever was there. */
export function load(text = '', title = '') {
  [file, encoding] = [undefined, ''];
  inputById('list').value = text;
  inputById('list-title').value = title;
  inputById('column').value = '';
  byId('column-line').hidden = true;
  return read();
}

/** @param {Bot} given */
export function setUpPreview(given) {
  bot = given;
  const picker = inputById('list-file');
  onClick(byId('pick-file'), () => picker.click());
  picker.addEventListener('change', () => {
    [file, encoding] = [picker.files?.[0], ''];
    // An emptied picker reports the same file again, once it has been corrected.
    picker.value = inputById('list').value = '';
    read();
  });
  for (const id of ['list', 'column'])
    byId(id).addEventListener('input', () => {
      if (id === 'list') [file, encoding] = [undefined, ''];
      clearTimeout(timer);
      timer = setTimeout(read, PAUSE_MS);
    });
}
