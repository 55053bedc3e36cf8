// Sends messages one at a time, and shows the state that comes back. The rules are the server's.
import { fetchState, postMessage } from './api.js';
import { logMessage, setUpChat } from './chat.js';
import { byId, onClick } from './dom.js';
import { focusGame, setUpGame, showGame } from './game.js';
import { setUpPlayer, showPlayer } from './player.js';
import { setUpStart, showStart } from './start.js';
import { showThinking } from './thinking.js';
import { loadFigures } from './winrate.js';

const TRIPLE_CLICK_MS = 200;

/** @type {State} */
let state;
let isChoosing = false;
/** @type {() => void} */
let retry = () => {};
/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

/** @param {string} [status] what to say beside the game; the default keeps what is there */
function show(status) {
  const wasChoosing = !byId('start').hidden;
  const hadFocus =
    byId('start').contains(document.activeElement) || byId('game').contains(document.activeElement);
  isChoosing ||= !state.game;
  byId('start').hidden = !isChoosing;
  byId('game').hidden = isChoosing;
  showStart(state, isChoosing ? status : '');
  if (state.game) showGame(state, state.game, status);
  showThinking(isChoosing ? null : state.thinking, state.game);
  showPlayer(state);
  if (hadFocus && isChoosing && !wasChoosing) byId('ask-title').focus();
  else if (hadFocus && !isChoosing) focusGame(wasChoosing);
}

/**
 * Shows a failure, and tries again when the player asks, until the request gets through.
 * @param {() => Promise<State>} request
 * @returns {Promise<State>}
 */
async function persist(request) {
  for (;;) {
    try {
      const next = await request();
      hideNotice('failure');
      return next;
    } catch (error) {
      byId('failure-text').textContent = /** @type {Error} */ (error).message;
      byId('failure').hidden = false;
      await new Promise((resolve) => (retry = () => resolve(null)));
    }
  }
}

/** @param {string} id */
function hideNotice(id) {
  if (byId(id).contains(document.activeElement))
    byId(isChoosing ? 'ask-title' : 'game-title').focus();
  byId(id).hidden = true;
}

/** @type {Send} */
function send(text, { quietly = false } = {}) {
  // A letter waits its turn, so that fast typing loses none. Anything else is meant for the
  // position that was on the screen, and the server ignores it if that has passed.
  const seenTurn =
    /^[A-Z]$/.test(text) && state.game?.mode === 'player_guesses' ? null : state.turn;
  retry();
  const sent = lastRequest.then(async () => {
    const turn = seenTurn ?? state.turn;
    const next = await persist(() => postMessage(text, turn));
    if (next.turn !== state.turn && !quietly) isChoosing = false;
    state = next;
    logMessage('player', text);
    logMessage('bot', next.reply);
    show(quietly ? undefined : next.summary);
    return next;
  });
  lastRequest = sent;
  return sent;
}

/** @param {boolean} wantsToChoose */
function choose(wantsToChoose) {
  isChoosing = wantsToChoose;
  show();
}

/** A challenge's code travels in the fragment, which reaches no server's log. */
function takeChallenge() {
  const code = /^#play=([\w-]+)$/.exec(location.hash)?.[1];
  byId('invitation').hidden = !code || state.game?.state !== 'playing';
  const accept = () => {
    hideNotice('invitation');
    history.replaceState(null, '', location.pathname);
    send(`play ${code}`);
  };
  byId('accept').onclick = accept;
  if (code && byId('invitation').hidden) accept();
}

/** @param {State} first */
function begin(first) {
  state = first;
  setUpStart(state, send, () => choose(false));
  setUpGame(send, () => choose(true));
  setUpPlayer(state, send, () => show());
  setUpChat(send);
  logMessage(
    'bot',
    state.reply ||
      'Hello! Whatever you do on this page is a message to me, and you can type here too.',
  );
  show(state.summary);
  takeChallenge();
  addEventListener('hashchange', takeChallenge);
}

// The second click of a double click would land on whatever the first has brought up.
let lastClickAt = 0;
addEventListener(
  'click',
  (event) => {
    if (!(event.target instanceof Element && event.target.closest('button'))) return;
    if (
      event.detail === 2 ||
      (event.detail > 2 && event.timeStamp - lastClickAt < TRIPLE_CLICK_MS)
    ) {
      event.stopPropagation();
      event.preventDefault();
    }
    lastClickAt = event.timeStamp;
  },
  { capture: true },
);

onClick(byId('retry'), () => retry());
persist(fetchState).then(begin);
loadFigures();
