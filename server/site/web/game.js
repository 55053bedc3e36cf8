// A game in play, of either kind. What varies in height comes last, so that no control moves.
import { canMend, hideAnswer, setUpAnswer, showAnswer } from './answer.js';
import { showBoard, spell } from './board.js';
import { showRaceLink } from './challenges.js';
import {
  askFirst,
  byId,
  copyField,
  element,
  enable,
  inputById,
  keepInPlace,
  onClick,
  onSubmit,
  withStrong,
} from './dom.js';
import { mayTypeOn, setUpKeys, showKeys } from './keys.js';
import { showPicture } from './picture.js';
import { openResults } from './results.js';
import { levelName, t, translate } from './text.js';

/** @type {Bot} */
let bot;
/** @type {Game} */
let shown;
/** That game as it was last drawn. */
let drawn = '';
/** The secret of a challenge at which the name was asked for. */
let namedAt = '';

/** @param {Game} game */
const isGivenUp = ({ state, lives, board }) =>
  state === 'bot_won' && lives > 0 && board.includes('_');

/** @param {Bot} given */
export function setUpGame(given) {
  bot = given;
  setUpKeys();
  setUpAnswer(bot);
  for (const id of ['undo', 'rematch', 'define']) onClick(byId(id), () => bot.send(`/${id}`));
  onClick(byId('hint'), () => bot.move('/hint'));
  onClick(
    byId('give-up'),
    async () =>
      (await askFirst(t('Giving up loses this game.'), t('Give up'))) && bot.move('/give up'),
  );
  onClick(byId('again'), () =>
    shown.mode === 'player_guesses' && !shown.challenge?.is_daily
      ? bot.send('/again')
      : bot.choose(true),
  );
  onClick(byId('todays'), () => bot.start('/daily'));
  onClick(byId('new-game'), () => bot.choose(true));
  onClick(byId('see-results'), () => openResults(shown.challenge?.code ?? 'daily'));
  onSubmit('solve-form', async (word) => (await bot.move(`/guess ${word}`))?.is_move);
  onSubmit(
    'word-form',
    async (word) => (await bot.send(`/my word was ${word}`))?.awaits_word === false,
  );
}

/** @param {Game} game @returns {[string, string]} */
function titleOf({ mode, strategy, level, topic, challenge }) {
  if (mode === 'bot_guesses') return [t('The bot guesses'), translate(strategy ?? '')];
  if (!challenge)
    return [t('You guess'), [levelName(level ?? ''), topic].filter(Boolean).join(', ')];
  if (challenge.is_past) return [t('An earlier daily word'), ''];
  if (challenge.is_daily) return [t('Daily word'), t('the same for everyone')];
  if (challenge.is_race) return [t('Race'), t('fewest misses win')];
  return [
    t('Challenge'),
    challenge.size > 1 ? t('%s of %s', challenge.place, challenge.size) : t('one word'),
  ];
}

/** What stands beside the lives: its label, and its text if there is any. @param {Game} game */
function factOf({ mode, missed, category, hint_cost, state }) {
  if (mode === 'bot_guesses') return [t('It has missed'), [...missed].join(' ') || t('none yet')];
  const isOnOffer = state === 'playing' && hint_cost === 0;
  return [t('Category'), category ?? (isOnOffer ? t('ask for a hint') : '')];
}

/** @param {Game} game */
function showFacts(game) {
  const isBots = game.mode === 'bot_guesses';
  const [title, detail] = titleOf(game);
  byId('game').dataset.mode = game.mode;
  byId('game-title').replaceChildren(`${title} `, element('small', {}, detail));
  byId('lives-label').textContent = isBots ? t("The bot's lives") : t('Lives');
  byId('lives').replaceChildren(
    ...(isGivenUp(game)
      ? [t('Given up')]
      : withStrong(t('%s of %s', game.lives, game.max_lives), `${game.lives}`)),
  );
  const [label, fact] = factOf(game);
  byId('fact-label').textContent = fact && label;
  byId('fact').textContent = fact;
  byId('clue').hidden = !game.clue;
  byId('clue').replaceChildren(element('span', {}, t('Clue'), ' '), game.clue ?? '');
  byId('wrong-words').hidden = game.wrong_words.length === 0;
  byId('wrong-words').textContent = t('Not %s.', game.wrong_words.join(', '));
  byId('hint').textContent = game.hint_cost ? t('Hint, for a life') : t('Hint, free');
}

/**
 * A new clue is said with the reply too, since its place above the board may be out of view.
 * @param {Game} game
 * @param {State} state
 * @param {boolean} isClueNew
 */
function showWords(game, { note, verdict }, isClueNew) {
  byId('verdict').textContent = verdict ?? t('Pick a letter.');
  // Someone who cannot see the page hears the position with each reply.
  const position = ` ${verdict ?? ''} ${t('Board: %s. Lives: %s.', spell(game.board), game.lives)}`;
  const words = isClueNew ? `${note}\n${game.clue}` : note;
  byId('status').replaceChildren(words, element('span', { class: 'unseen' }, position));
}

/** @param {Game} game @param {State} state */
async function showShareLine({ challenge, state }, { share }) {
  byId('share-line').replaceChildren();
  const line =
    challenge?.is_daily && state !== 'playing' && (share ?? (await bot.ask('/share'))?.share);
  if (line) byId('share-line').replaceChildren(copyField(t('The line to share'), line));
}

/** @param {State} state @param {Game} game */
function showControls({ awaits_word, has_hint, has_meaning, rematch, settings }, game) {
  const isOn = game.state === 'playing';
  const isBots = game.mode === 'bot_guesses';
  const { challenge } = game;
  // The form stays until the next secret, since the keys would jump if it went.
  const secret = challenge?.code ? `${challenge.code} ${challenge.place}` : '';
  if (!settings.name) namedAt = secret;
  if (!isOn) inputById('solution').value = '';
  byId('game').classList.toggle('over', !isOn);
  const isShown = {
    keys: !isBots,
    moves: isOn || isBots,
    'solve-form': isOn && !isBots,
    hint: !isBots,
    undo: isBots,
    mend: isBots,
    'word-form': awaits_word,
    'name-form': secret && secret === namedAt,
    after: !isOn,
    rematch,
    define: has_meaning,
    'see-results': challenge,
    'todays-line': challenge?.is_past,
  };
  for (const [id, is] of Object.entries(isShown)) byId(id).hidden = !is;
  enable('hint', has_hint);
  enable('give-up', isOn);
  enable('mend', canMend(game));
  enable('undo', game.guessed !== '' && !isGivenUp(game));
  byId('again').textContent =
    challenge && challenge.place < challenge.size ? t('Next word') : t('Again');
  byId('rematch').textContent = t('Rematch with the %s', translate(rematch ?? ''));
}

/** Has the game drawn afresh, though it has not changed. */
export function forgetGame() {
  drawn = '';
  hideAnswer();
}

/** @param {State} state @param {Game} game @param {State} [news] */
export function showGame(state, game, news) {
  const hasChanged = JSON.stringify(game) !== drawn;
  const goesOn = shown?.state === 'playing' && shown.board.length === game.board.length;
  const isClueNew = goesOn && !shown.clue && Boolean(game.clue);
  [shown, drawn] = [game, JSON.stringify(game)];
  if (hasChanged) {
    // A clue, or another row of misses, would push the controls down.
    if (goesOn) keepInPlace(byId('board'), () => showFacts(game));
    else showFacts(game);
    showKeys(bot, state.alphabet, game);
    if (canMend(game)) showAnswer(game, state);
    else {
      hideAnswer();
      showBoard(game.secret ?? game.board, { known: game.board });
    }
  }
  if (news || hasChanged) showWords(game, news ?? state, isClueNew);
  showPicture(game);
  showControls(state, game);
  showRaceLink(game.challenge?.code ?? '');
  if (hasChanged) showShareLine(game, state);
  // If the reply is all that a button brings, it must be seen. After a move the keys stay put.
  if (news && !hasChanged && byId('stage').contains(document.activeElement))
    byId('status').scrollIntoView({ block: 'nearest' });
}

/**
 * Keeps the keyboard's focus on something that can be seen, and off Again while a word is typed.
 * @param {boolean} isNewView
 */
export function focusGame(isNewView) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (!isNewView && focused.offsetParent && !['game-title', 'stage'].includes(focused.id)) return;
  const next = !byId('word-form').hidden
    ? 'word'
    : shown.state === 'playing' || mayTypeOn()
      ? 'game-title'
      : 'again';
  byId(next).focus({ preventScroll: !isNewView });
}
