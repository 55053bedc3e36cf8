// Whose name the page plays under, and handing the device to someone else.
import { leave } from './api.js';
import { askFirst, byId, inputById, onClick } from './dom.js';
import { linkTo } from './links.js';
import { enqueue } from './requests.js';
import { codeOfResults } from './results.js';
import { t } from './text.js';

/** The challenge that is being played, or was played last. */
let playedCode = '';

/** @param {State} state */
export function showPlayer({ settings: { name }, game }) {
  playedCode = game?.challenge?.code ?? '';
  byId('player').hidden = !name && !playedCode && !codeOfResults();
  byId('player-name').textContent = name ? t('Playing as %s.', name) : t('Playing with no name.');
}

/** The next player begins at the same challenge, with nothing of the last one's on the page. */
async function startAfresh() {
  const warning = t(
    'This browser will forget its name, games and challenges. Results stay, and private links still work.',
  );
  if (!(await askFirst(warning, t('Start afresh')))) return;
  const code = (byId('game').hidden && codeOfResults()) || playedCode;
  if (!(await enqueue(leave))) return;
  if (code) history.replaceState(null, '', linkTo(code));
  location.reload();
}

/** @param {Bot} bot */
export function setUpPlayer(bot) {
  const field = inputById('name');
  let sent = '';
  async function sendName() {
    const name = field.value.trim();
    if (!name || name === sent) return;
    sent = name;
    if (!(await bot.send(`/set name ${name}`, { waitsItsTurn: true, label: name }))) sent = '';
  }
  field.addEventListener('change', sendName);
  // On a phone, a tap on a button can leave the focus in the field.
  addEventListener('click', ({ target }) => target === field || sendName(), { capture: true });
  byId('name-form').addEventListener('submit', (event) => {
    event.preventDefault();
    sendName();
    byId('game-title').focus({ preventScroll: true });
  });
  onClick(byId('not-you'), startAfresh);
}
