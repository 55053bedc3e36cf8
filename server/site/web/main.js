// Sends messages, and shows the state that comes back. The rules are the server's.
import { fetchState, postMessage } from './api.js';
import { setUpChallenges } from './challenges.js';
import { logExchange, setUpChat } from './chat.js';
import { askFirst, byId, guardDoubleClicks } from './dom.js';
import { focusGame, setUpGame, showGame } from './game.js';
import { readLink } from './links.js';
import { enqueue, isWaiting } from './requests.js';
import { hideSpoilers, openResults, setUpResults } from './results.js';
import { setUpSettings, showSettings, turnFlowerOn } from './settings.js';
import { setUpStart, showStart } from './start.js';
import { showThinking } from './thinking.js';
import { loadFigures } from './winrate.js';

/** @type {State} */
let state;
let isChoosing = false;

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
  hideSpoilers(state.game);
  if (hadFocus && isChoosing && !wasChoosing) byId('ask-title').focus();
  else if (hadFocus && !isChoosing) focusGame(wasChoosing);
}

/** @param {string} text @param {() => number | undefined} turnOf @returns {Promise<State | null>} */
function exchange(text, turnOf) {
  return enqueue(async () => (state = await postMessage(text, turnOf())));
}

/** @type {Bot} */
const bot = {
  async send(text, { waitsItsTurn = false } = {}) {
    // A tap is meant for the position on the screen, and the server ignores it if that has passed.
    const { turn, game } = state;
    const next = await exchange(text, () => (waitsItsTurn ? state.turn : turn));
    if (!next) return null;
    if (next.is_move || JSON.stringify(next.game) !== JSON.stringify(game)) isChoosing = false;
    logExchange(next.code ? null : text, next);
    show(next);
    return next;
  },

  async guess(letter) {
    // A letter waits its turn, so that fast typing loses none; but none outlives its game.
    const isLate = () => state.game?.state !== 'playing' || state.game.guessed.includes(letter);
    const next = await enqueue(async () =>
      isLate() ? null : (state = await postMessage(`/${letter}`, state.turn)),
    );
    if (!next) return;
    logExchange(letter, next);
    show(next);
  },

  async ask(text) {
    const next = await exchange(text, () => undefined);
    if (next) show();
    return next;
  },

  async start(text) {
    // A challenge keeps its place, so only another kind of game can be lost.
    const isAtStake = state.game?.state === 'playing' && !state.game.challenge;
    if (isAtStake && !(await askFirst('This ends the game that you have on.', 'End it')))
      return null;
    const next = await bot.send(text, { waitsItsTurn: true });
    // Going back to a challenge that is on is no move.
    if (next?.game?.state === 'playing' && text === '/daily' && next.game.challenge?.is_daily)
      bot.choose(false);
    return next;
  },

  choose(wantsToChoose) {
    isChoosing = wantsToChoose;
    show();
  },
};

/** @param {string} text */
function sayAtStart(text) {
  isChoosing = true;
  show({ ...state, summary: text, share: undefined });
}

/** The link stays in the address until the bot has answered, so that a reload tries again. */
async function followLink() {
  const link = readLink(location.hash);
  if (!link) return;
  if (link.hasFlower) turnFlowerOn();
  const answer = link.code ? await bot.ask(`/results ${link.code}`) : state;
  if (!answer) return;
  const results = link.code ? answer.results : undefined;
  const isCurrent = state.game?.challenge?.code === link.code && state.game.state === 'playing';
  if (!results) {
    sayAtStart("That link's challenge has expired, or part of the link is missing.");
  } else if (isCurrent) {
    bot.choose(false);
  } else if (results.own.played === results.secrets.length) {
    sayAtStart("You've played that challenge. Its results are below.");
    await openResults(link.code);
  } else {
    await bot.start(`/play ${link.code}`);
  }
  history.replaceState(null, '', location.pathname);
}

/** Another tab may have played on. A failure can wait until the player does something. */
async function refresh() {
  if (document.hidden || isWaiting() || !state) return;
  const before = state;
  const next = await fetchState().catch(() => null);
  if (!next || state !== before || isWaiting()) return;
  state = next;
  show(next.turn === before.turn ? undefined : next);
}

/** @param {State} first */
async function begin(first) {
  state = first;
  isChoosing = Boolean(readLink(location.hash));
  setUpStart(bot, state);
  setUpGame(bot);
  setUpSettings(bot, () => show());
  setUpResults();
  setUpChat(bot);
  logExchange(null, state);
  show(state);
  setUpChallenges(bot, state);
  addEventListener('hashchange', followLink);
  addEventListener('focus', refresh);
  document.addEventListener('visibilitychange', refresh);
  await followLink();
}

guardDoubleClicks();
enqueue(fetchState).then((first) => first && begin(first));
loadFigures(refresh);
