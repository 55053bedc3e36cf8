// The same game as text.
import { button, byId, element, inputById } from './dom.js';
import { t } from './text.js';

const MESSAGES_KEPT = 200;
const greeting = () =>
  t('Hello! Whatever you do on this page is a message to me, and you can type here too.');

/** @param {Bot} bot */
export function setUpChat(bot) {
  const field = inputById('message');
  byId('chat-form').addEventListener('submit', (event) => {
    event.preventDefault();
    // A message that fails is kept for Try again, so the field is free for the next at once.
    bot.send(field.value, { isTyped: true });
    field.value = '';
  });
}

/** @param {'player' | 'bot'} sender @param {string} text */
function addMessage(sender, text) {
  const log = byId('log');
  const name = element('span', { class: 'unseen' }, sender === 'bot' ? t('Bot:') : t('You:'), ' ');
  const message = element('p', { class: `from-${sender}` }, name, text);
  log.append(message);
  if (log.childElementCount > MESSAGES_KEPT) log.firstElementChild?.remove();
  // A long reply is shown from its start.
  requestAnimationFrame(() => (log.scrollTop = message.offsetTop));
  return message;
}

/** What is typed is shown at once, however long its reply takes. @param {string} text */
export const logTyped = (text) => addMessage('player', text);

/**
 * A message that set a challenge holds its secret, and so is not left on show.
 * @param {string | HTMLElement | null} sent its text, or else what `logTyped` gave
 * @param {State} state
 */
export function logExchange(sent, { chat, code }) {
  // A change of language has cleared the log since.
  if (sent instanceof HTMLElement && !sent.isConnected) byId('log').append(sent);
  if (sent instanceof HTMLElement) code && sent.lastChild?.replaceWith(t('(a challenge)'));
  else if (sent || code) addMessage('player', code ? t('(a challenge)') : (sent ?? ''));
  addMessage('bot', chat || greeting());
}

/** A proposal's two answers come first among the buttons. @param {Bot} bot @param {State} state */
export function showProposal(bot, { buttons }) {
  const answers = buttons[0]?.command.startsWith('/agree to ') ? buttons.slice(0, 2) : [];
  const row = byId('proposal');
  if (row.contains(document.activeElement)) byId('log').focus({ preventScroll: true });
  row.replaceChildren(
    ...answers.map(({ label, command }) => button({}, () => bot.send(command), label)),
  );
  row.hidden = answers.length === 0;
}

export function clearChat() {
  byId('log').replaceChildren();
  addMessage('bot', greeting());
}
