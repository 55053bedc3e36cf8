// Sends messages, and shows the state that comes back. The rules are the server's.
import { fetchState, postMessage } from './api.js';
import {
  followPrivateLink,
  labelChallenges,
  listChallenges,
  setUpChallenges,
} from './challenges.js';
import { clearChat, logExchange, logTyped, setUpChat, showProposal } from './chat.js';
import { askFirst, byId, guardDoubleClicks, takeLabel } from './dom.js';
import { turnFlowerOn } from './flower.js';
import { focusGame, forgetGame, setUpGame, showGame } from './game.js';
import { useLanguage } from './language.js';
import { readLink } from './links.js';
import { setUpPlayer, showPlayer } from './player.js';
import { enqueue, hasFailed, isWaiting } from './requests.js';
import { hideSpoilers, openResults, refreshResults, setUpResults } from './results.js';
import { setUpSettings, showSettings } from './settings.js';
import { labelStart, setUpStart, showStart } from './start.js';
import { pageLanguage, t } from './text.js';
import { showThinking } from './thinking.js';
import { loadFigures } from './winrate.js';

/** @type {State} */
let state;
let isChoosing = false;
/** @type {Set<string>} the messages that are on their way */
const pending = new Set();
/** The message that was posted last, until its reply comes. */
let unanswered = '';

/** @param {State} [news] a reply whose words are to be shown; by default those there are kept */
function show(news) {
  const wasChoosing = !byId('start').hidden;
  const hadFocus = byId('stage').contains(document.activeElement);
  isChoosing ||= !state.game;
  byId('start').hidden = !isChoosing;
  byId('game').hidden = isChoosing;
  showStart(state, isChoosing ? news : undefined);
  if (state.game) showGame(state, state.game, isChoosing ? undefined : news);
  showThinking(isChoosing ? null : state.thinking, state.game);
  showSettings(state);
  showProposal(bot, state);
  hideSpoilers(state.game);
  showPlayer(state);
  if (hadFocus && isChoosing && !wasChoosing) byId('ask-title').focus();
  else if (hadFocus && !isChoosing) focusGame(wasChoosing);
}

/** Draws afresh whatever `show` leaves alone. */
function label() {
  labelStart(bot, state);
  labelChallenges();
  forgetGame();
  refreshResults();
  loadFigures(refresh);
}

/**
 * A game that has ended keeps its language until it is put away, or another is chosen.
 * @param {State} next
 */
function languageOf(next) {
  const isKept =
    !isChoosing &&
    next.game?.language === pageLanguage() &&
    next.settings.language === state.settings.language;
  return isKept ? pageLanguage() : next.language;
}

/** @param {State} next */
async function take(next) {
  const hasNewLanguage = await useLanguage(languageOf(next));
  state = next;
  if (hasNewLanguage) {
    label();
    clearChat();
  }
  return next;
}

/** @param {Game | null} game */
const isCurrent = (game) => JSON.stringify(game) === JSON.stringify(state.game);

/**
 * A move whose reply was lost makes the next one late, which must not seem to be its cause.
 * @param {string} text
 * @param {number} [turn]
 * @param {boolean} [isLengths]
 */
async function post(text, turn, isLengths) {
  const followsLoss = unanswered !== '' && unanswered !== text;
  unanswered = text;
  const next = await postMessage(text, turn, isLengths);
  unanswered = '';
  if (!followsLoss || turn === undefined || next.is_move || isCurrent(next.game)) return next;
  const note = t("Your earlier move did arrive, and this is its result. The last wasn't played.");
  return { ...next, note, chat: `${note}\n${(await fetchState()).chat}` };
}

/**
 * Sends a message once those before it have been answered, for the turn that has come by then.
 * @param {string} text
 * @param {boolean} [isLengths]
 */
const exchange = (text, isLengths) =>
  enqueue(async () => take(await post(text, state.turn, isLengths)));

/** An impatient second tap must not buy a second hint. @param {string} text */
const isOnItsWay = (text) => pending.has(text) && !hasFailed();

/** @param {string | HTMLElement | null} sent @param {State} next @param {Game | null} before */
async function showReply(sent, next, before) {
  const hasMoved = next.is_move || !isCurrent(before);
  if (next.code) await listChallenges();
  if (hasMoved) isChoosing = false;
  logExchange(sent, next);
  show(next);
}

/** A challenge keeps its place, so only another game is lost by leaving it. */
const hasGameToLose = () => state.game?.state === 'playing' && !state.game.challenge;

const mayEndGame = async () =>
  !hasGameToLose() || askFirst(t('This ends the game that you have on.'), t('End it'));

/** A daily word that has been played begins nothing. @param {string} text */
async function mayStart(text) {
  const daily = text === '/daily' && hasGameToLose() ? await bot.ask('/results daily') : null;
  return Boolean(daily?.results?.own.played) || mayEndGame();
}

/** A race that is made while a game is on waits to be played. @param {string} text */
async function startGame(text) {
  const next = await exchange(text);
  if (!next?.code || next.game?.challenge?.code === next.code) return next;
  const race = await exchange(`/play ${next.code}`);
  return race && { ...race, code: next.code };
}

/** @type {Bot} */
const bot = {
  language: () => state.language,
  turn: () => state.turn,

  async send(text, { isTyped = false, waitsItsTurn = isTyped, label = takeLabel() } = {}) {
    const { turn, game } = state;
    const key = `${turn} ${text}`;
    if (isOnItsWay(key)) return null;
    pending.add(key);
    const sent = isTyped ? logTyped(text) : label;
    // A message is meant for the position on the screen, and the server ignores it if that has
    // passed. One that waits its turn may go later, unless it could be taken for an answer.
    const mayGoNow = () =>
      isCurrent(game) || (waitsItsTurn && !game?.question && !state.game?.question);
    const next = await enqueue(async () => take(await post(text, mayGoNow() ? state.turn : turn)));
    pending.delete(key);
    if (next) await showReply(sent, next, game);
    return next;
  },

  async move(text, letter) {
    const label = takeLabel();
    if (isOnItsWay(text)) return null;
    pending.add(text);
    const isLate = () =>
      state.game?.state !== 'playing' || (letter && state.game.guessed.includes(letter));
    const next = await enqueue(async () => (isLate() ? null : take(await post(text, state.turn))));
    pending.delete(text);
    if (next) await showReply(letter ?? label, next, state.game);
    return next;
  },

  async ask(text, turn) {
    const next = await enqueue(async () => {
      const answer = await post(text, turn);
      // Its words are not for show. Those about the game stay, unless the game has moved on.
      if (!isCurrent(answer.game)) await catchUp(await fetchState());
      else
        await take(answer.language === state.language ? { ...answer, note: state.note } : answer);
      return answer;
    });
    if (next) show();
    return next;
  },

  async start(text) {
    const label = takeLabel();
    if (!(await mayStart(text))) return null;
    const next = await startGame(text);
    if (next) await showReply(label, next, state.game);
    // Going back to a challenge that is on is no move.
    if (next?.game?.state === 'playing' && text === '/daily' && next.game.challenge?.is_daily)
      bot.choose(false);
    return next;
  },

  async startWithLengths(text) {
    takeLabel();
    if (!(await mayEndGame())) return null;
    const before = state.game;
    const next = await exchange(text, true);
    if (next && (next.is_move || !isCurrent(before))) await showReply(text, next, before);
    return next;
  },

  choose(wantsToChoose) {
    isChoosing = wantsToChoose;
    show();
    if (languageOf(state) !== pageLanguage()) enqueue(() => take(state)).then(() => show());
  },

  sayAtStart(text) {
    isChoosing = true;
    show({ ...state, note: text, share: undefined });
    byId('start-note').scrollIntoView({ block: 'nearest' });
  },
};

/** The link stays in the address until it has been followed, so that a reload tries again. */
async function followLink() {
  const link = readLink(location.hash);
  if (!link) return followPrivateLink();
  if (link.hasFlower) turnFlowerOn();
  // In a tab that was open already, the page is wherever it was left.
  byId('stage').focus({ preventScroll: true });
  scrollTo(0, 0);
  const answer = link.code ? await bot.ask(`/results ${link.code}`) : state;
  if (!answer) return;
  const results = link.code ? answer.results : undefined;
  const isOn = state.game?.challenge?.code === link.code && state.game.state === 'playing';
  if (!results) {
    bot.sayAtStart(t("That link's challenge has expired, or part of the link is missing."));
  } else if (isOn) {
    isChoosing = false;
    show({ ...state, note: t('Your game resumes where you left it.') });
  } else if (results.own.played === results.secrets.length) {
    bot.sayAtStart(t("You've played that challenge. Its results are below."));
    await openResults(link.code);
    showPlayer(state);
  } else if (!(await bot.start(`/play ${link.code}`))) {
    return bot.sayAtStart(t('The link is kept. To play it, reload this page.'));
  }
  history.replaceState(null, '', location.pathname);
}

/**
 * The chat and the board move on together, so that both ask the same question.
 * @param {State} next
 */
async function catchUp(next) {
  const hasMoved = !isCurrent(next.game);
  await take(next);
  if (hasMoved) logExchange(null, next);
  show(hasMoved ? next : undefined);
}

/** Another tab may have played on. A failure can wait until the player does something. */
async function refresh() {
  if (document.hidden || isWaiting() || !state) return;
  const before = state;
  const next = await fetchState().catch(() => null);
  if (!next || state !== before || isWaiting()) return;
  await enqueue(() => catchUp(next));
}

/** @param {State} first */
async function begin(first) {
  state = first;
  isChoosing = Boolean(readLink(location.hash));
  setUpStart(bot);
  setUpGame(bot);
  setUpSettings(bot, state, () => show());
  setUpPlayer(bot);
  setUpResults(bot);
  setUpChat(bot);
  logExchange(null, state);
  setUpChallenges(bot);
  label();
  document.documentElement.classList.remove('untranslated');
  // A race's link stands above the keys, so it must be known before they are drawn.
  const mayBeRace = Boolean(state.game?.challenge?.code);
  if (mayBeRace) await listChallenges();
  show(first);
  if (!mayBeRace && state.turn > 0) listChallenges();
  addEventListener('hashchange', followLink);
  addEventListener('focus', refresh);
  document.addEventListener('visibilitychange', refresh);
  await followLink();
}

/** The browser's language serves for a failure, until the conversation's is known. */
async function load() {
  await useLanguage(document.documentElement.lang.split('-')[0]);
  const first = await fetchState();
  await useLanguage(first.language);
  return first;
}

guardDoubleClicks();
enqueue(load).then((first) => first && begin(first));
