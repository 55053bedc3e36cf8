// Choosing a game.
import {
  button,
  byId,
  copyField,
  element,
  inputById,
  onClick,
  onSubmit,
  selectById,
} from './dom.js';
import { levelName, t, tn, translate } from './text.js';

const LENGTHS = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** @param {string} level */
const noteOn = (level) =>
  ({
    easy: t('A familiar word'),
    moderate: t('A common word'),
    hard: t('A tricky word'),
    evil: t('It dodges'),
  })[level] ?? '';

/**
 * The advice goes under the field, so that nothing above it moves.
 * @param {Bot} bot
 * @param {string} typed
 */
async function startWithShape(bot, typed) {
  const next = await bot.startWithLengths(typed);
  byId('shape-advice').hidden = !next || next.is_move;
  byId('shape-advice').scrollIntoView({ block: 'nearest' });
  return next?.is_move;
}

/** @param {Bot} bot @param {string} level */
async function play(bot, level) {
  const wish = `${level} ${selectById('topic').value}`.trim();
  return bot.start(`/${inputById('race').checked ? 'race' : 'play'} ${wish}`);
}

/** @param {Bot} bot */
export function setUpStart(bot) {
  onSubmit('shape-form', (typed) => startWithShape(bot, typed));
  byId('opponent').addEventListener('change', () => bot.ask(`/${selectById('opponent').value}`));
  onClick(byId('daily'), () => bot.start('/daily'));
  onClick(byId('resume'), () => bot.choose(false));
}

/** Draws what changes only with the language. @param {Bot} bot @param {State} state */
export async function labelStart(bot, { choices }) {
  byId('start-note').hidden = true;
  byId('lengths').replaceChildren(
    ...LENGTHS.map((length) =>
      button(
        { 'aria-label': tn('%s letter', '%s letters', length) },
        () => bot.start(`/new ${length}`),
        `${length}`,
      ),
    ),
  );
  byId('opponent').replaceChildren(
    ...choices.opponents.map((name) => new Option(translate(name), name)),
  );
  byId('levels').replaceChildren(
    ...Object.keys(choices.levels).map((level) =>
      button(
        {},
        () => play(bot, level),
        element('strong', {}, levelName(level)),
        element('span', { class: 'level-lives', id: `lives-at-${level}` }),
        element('span', {}, noteOn(level)),
      ),
    ),
  );
  const usual = [new Option(t('any word'), ''), new Option(t('a phrase'), 'phrase')];
  byId('topic').replaceChildren(...usual);
  const topics = (await bot.ask('/topics'))?.topics ?? [];
  if (usual[0].isConnected) byId('topic').append(...topics.map((name) => new Option(name)));
}

/** @param {State} state @param {State} [news] */
export function showStart({ game, strategy, choices, settings, daily_streak }, news) {
  byId('resume-line').hidden = game?.state !== 'playing';
  const opponent = selectById('opponent');
  opponent.value = strategy;
  if (!opponent.value) opponent.append(new Option(translate(strategy), strategy, false, true));
  opponent.title = t('It guesses %s.', choices.strategies[strategy]);
  for (const [level, usual] of Object.entries(choices.levels))
    byId(`lives-at-${level}`).textContent = tn(
      '%s life',
      '%s lives',
      Number(settings.lives ?? usual),
    );
  byId('daily').textContent = daily_streak
    ? `${t('Daily word')} · ${daily_streak}`
    : t('Daily word');
  if (!news && !byId('start').hidden) return;
  byId('shape-advice').hidden = true;
  const note = news?.note;
  byId('start-note').hidden = !note;
  byId('start-note').replaceChildren(
    element('p', {}, note ?? ''),
    news?.share ? copyField(t('The line to share'), news.share) : '',
  );
  if (note && byId('stage').contains(document.activeElement))
    byId('start-note').scrollIntoView({ block: 'nearest' });
}
