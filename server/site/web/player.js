// The player's settings, challenges and record.
import { byId, element, inputById, onClick, onSubmit } from './dom.js';

const GENTLE_KEY = 'hangbot-gentle';

/** @param {() => void} redraw */
function setUpGentleSetting(redraw) {
  const box = inputById('gentle');
  box.addEventListener('change', redraw);
  try {
    box.checked = localStorage.getItem(GENTLE_KEY) === 'true';
    box.addEventListener('change', () => localStorage.setItem(GENTLE_KEY, String(box.checked)));
  } catch {
    // Where storage is blocked, the setting lasts for this visit only.
  }
}

/** @param {Send} send */
function setUpChallenges(send) {
  const link = inputById('link');
  const status = byId('challenge-status');
  onSubmit('challenge-form', async (secret) => {
    const state = await send(`challenge ${secret}`, { quietly: true });
    const { code } = state;
    byId('link-line').hidden = !code;
    status.textContent = code ? 'Send your friend this link.' : state.summary;
    link.value = code ? new URL(`#play=${code}`, location.href).href : '';
    return code;
  });
  onClick(byId('copy'), async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      status.textContent = 'Copied.';
    } catch {
      status.textContent = 'The link is selected, for you to copy.';
    }
  });
}

/**
 * @param {State} state
 * @param {Send} send
 * @param {() => void} redraw
 */
export function setUpPlayer(state, send, redraw) {
  for (const name of Object.keys(state.choices.strategies)) {
    const radio = element('input', { type: 'radio', name: 'strategy', id: `strategy-${name}` });
    radio.addEventListener('change', () => send(`/${name}`, { quietly: true }));
    byId('strategies').append(element('label', {}, radio, element('span', {}, name)));
  }
  setUpGentleSetting(redraw);
  setUpChallenges(send);
}

/**
 * @param {string} title
 * @param {State['stats'][Mode]} record
 */
const recordRow = (title, { played, won, streak, best_streak }) =>
  element(
    'tr',
    {},
    element('th', { scope: 'row' }, title),
    ...[played, won, streak, best_streak].map((count) => element('td', {}, String(count))),
  );

/** @param {State} state */
export function showPlayer({ strategy, choices, stats }) {
  inputById(`strategy-${strategy}`).checked = true;
  byId('strategy-summary').textContent = `It guesses ${choices.strategies[strategy]}.`;
  byId('record').replaceChildren(
    recordRow('Guessing', stats.player_guesses),
    recordRow('Setting', stats.bot_guesses),
  );
}
