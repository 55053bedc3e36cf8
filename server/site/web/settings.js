// The visitor's settings and record.
import { byId, element, inputById, selectById } from './dom.js';
import { formatCount, t } from './text.js';

const LIVES_MAX = 20;
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** The choices on their way to the server. Until it has them all, what it says is out of date. */
let unsent = 0;

/**
 * Where storage is blocked, a setting lasts for this visit only.
 * @param {string} key
 * @param {string} [value]
 */
function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function showTheme() {
  const { value } = selectById('theme');
  document.documentElement.dataset.theme = value || (prefersDark.matches ? 'dark' : 'light');
}

/** @param {Bot} bot @param {State} state @param {() => void} redraw */
export function setUpSettings(bot, { languages }, redraw) {
  const flower = inputById('flower-choice');
  flower.checked = remembered('hangbot-gentle') === 'true';
  flower.addEventListener('change', () => {
    remembered('hangbot-gentle', `${flower.checked}`);
    redraw();
  });
  /** @param {string} name @param {string} value */
  async function set(name, value) {
    unsent++;
    await bot.ask(`/set ${name} ${value}`);
    unsent--;
    redraw();
  }
  const lives = selectById('lives-choice');
  lives.append(...Array.from({ length: LIVES_MAX }, (_, index) => new Option(`${index + 1}`)));
  lives.addEventListener('change', () => set('lives', lives.value));
  const language = selectById('language');
  language.append(
    ...Object.entries(languages).map(([code, name]) =>
      element('option', { value: code, lang: code }, name),
    ),
  );
  language.addEventListener('change', () => set('language', language.value));
  byId('language-line').hidden = language.length < 2;
}

/** @param {string} title @param {State['stats'][Mode]} record */
const recordRow = (title, { played, won, streak, best_streak }) =>
  element(
    'tr',
    {},
    element('th', { scope: 'row' }, title),
    ...[played, won, streak, best_streak].map((count) => element('td', {}, formatCount(count))),
  );

/** @param {State} state */
export function showSettings({ game, language, settings, stats }) {
  const isOn = game?.state === 'playing';
  if (!unsent) {
    selectById('lives-choice').value = settings.lives ?? 'usual';
    selectById('language').value = language;
  }
  for (const id of ['lives-choice', 'language']) selectById(id).disabled = isOn;
  byId('lives-help').textContent = !isOn
    ? t('The lives are for both games, and for the challenges that you set.')
    : byId('language-line').hidden
      ? t('Lives can be changed between games.')
      : t('The language and the lives can be changed between games.');
  byId('record').replaceChildren(
    recordRow(t('You guess'), stats.player_guesses),
    recordRow(t('Bot guesses'), stats.bot_guesses),
  );
}

// This waits for nothing from the server.
selectById('theme').value = remembered('hangbot-theme') ?? '';
byId('theme').addEventListener('change', () => {
  remembered('hangbot-theme', selectById('theme').value);
  showTheme();
});
prefersDark.addEventListener('change', showTheme);
showTheme();
