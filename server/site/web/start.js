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

const LENGTHS = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

/** @type {Record<string, string>} */
const LEVEL_NOTES = {
  easy: 'A familiar word',
  moderate: 'A common word',
  hard: 'A tricky word',
  evil: 'It dodges',
};

/**
 * Lengths or blanks, or else null: the word itself never leaves the page, and nor does anything
 * that could be read as another message.
 * @param {string} typed
 */
function shapeOf(typed) {
  const text = typed.normalize().replace(/^[\s/]*hangman[\s:]*/i, '');
  const lengths = text.replace(/\s\p{L}{2,}\.?$/u, '');
  if (/\d/.test(text)) return /\p{L}|\b0+\b/u.test(lengths) ? null : lengths;
  const blanks = text.replace(/[æœ]/gi, '__').replace(/\p{L}/gu, '_');
  return /_|^[-* ]{2,}$/.test(blanks) ? blanks : null;
}

/** @param {Bot} bot @param {string} typed */
async function startWithShape(bot, typed) {
  const shape = shapeOf(typed);
  const refusal = "The bot can't play that. Give each word's length, like 5 or 3 5.";
  return shape ? (await bot.start(`/new ${shape}`, refusal))?.is_move : bot.sayAtStart(refusal);
}

/** @param {Bot} bot @param {string} level */
async function play(bot, level) {
  const wish = `${level} ${selectById('topic').value}`.trim();
  if (!inputById('race').checked) return bot.start(`/play ${wish}`);
  const made = await bot.send(`/race ${wish}`);
  const isStarted = made?.game?.challenge?.code === made?.code;
  return made?.code && !isStarted ? bot.start(`/play ${made.code}`) : made;
}

/** @param {Bot} bot @param {State} state */
export function setUpStart(bot, { choices }) {
  byId('lengths').append(
    ...LENGTHS.map((length) =>
      button({ 'aria-label': `${length} letters` }, () => bot.start(`/new ${length}`), `${length}`),
    ),
  );
  onSubmit('shape-form', (typed) => startWithShape(bot, typed));
  const opponent = selectById('opponent');
  opponent.append(...Object.keys(choices.strategies).map((name) => new Option(name)));
  opponent.addEventListener('change', () => bot.ask(`/${opponent.value}`));

  byId('levels').append(
    ...Object.keys(choices.levels).map((level) =>
      button(
        {},
        () => play(bot, level),
        element('strong', {}, level),
        element('span', { class: 'level-lives', id: `lives-at-${level}` }),
        element('span', {}, LEVEL_NOTES[level] ?? ''),
      ),
    ),
  );
  bot
    .ask('/topics')
    .then((answer) =>
      byId('topic').append(...(answer?.topics ?? []).map((name) => new Option(name))),
    );
  onClick(byId('daily'), () => bot.start('/daily'));
  onClick(byId('resume'), () => bot.choose(false));
}

/** @param {State} state @param {State} [news] */
export function showStart({ game, strategy, choices, settings, daily_streak }, news) {
  byId('resume-line').hidden = game?.state !== 'playing';
  selectById('opponent').value = strategy;
  byId('opponent').title = `It guesses ${choices.strategies[strategy]}.`;
  for (const [level, usual] of Object.entries(choices.levels)) {
    const lives = Number(settings.lives ?? usual);
    byId(`lives-at-${level}`).textContent = `${lives} ${lives === 1 ? 'life' : 'lives'}`;
  }
  byId('daily').textContent = daily_streak ? `Daily word · ${daily_streak}` : 'Daily word';
  if (!news && !byId('start').hidden) return;
  const note = news?.summary
    .replace(news.verdict ?? '', '')
    .replace(news.share ?? '', '')
    .trim();
  byId('start-note').hidden = !note;
  byId('start-note').replaceChildren(
    element('p', {}, note ?? ''),
    news?.share ? copyField('The line to share', news.share) : '',
  );
}
