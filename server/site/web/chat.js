// The same game as text.
import { byId, element, onSubmit } from './dom.js';

const MESSAGES_KEPT = 200;
/** The page draws its own picture, which may be the gentle one. */
const GALLOWS_LINES = /^( [|+]|={7}).*\n/gm;

/** @param {Send} send */
export function setUpChat(send) {
  onSubmit('chat-form', send);
}

/**
 * @param {'player' | 'bot'} sender
 * @param {string} text
 */
export function logMessage(sender, text) {
  const log = byId('log');
  const name = element('span', { class: 'unseen' }, sender === 'bot' ? 'Bot: ' : 'You: ');
  log.append(element('p', { class: `from-${sender}` }, name, text.replace(GALLOWS_LINES, '')));
  if (log.childElementCount > MESSAGES_KEPT) log.firstElementChild?.remove();
  requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));
}
