// The flower that stands in for the gallows. With it on, the bot's replies don't name the game
// either. The choice is this browser's, so the server knows nothing of it.
import { byId, inputById } from './dom.js';
import { t } from './text.js';

const REPLIES = '#log .from-bot, #status, #start-note p';

export const isFlowerOn = () => inputById('flower-choice').checked;

export function turnFlowerOn() {
  if (!isFlowerOn()) byId('flower-choice').click();
}

/** Secrets are in capitals, and stay as they are. @param {string} reply */
const softened = (reply) =>
  reply
    .replaceAll(`"${t('hangman')}`, `"${t('new')}`)
    .replaceAll(`${t('hangman:')} `, `${t('new')}: `)
    .replaceAll(t('play hangman'), t('play a word game'))
    .replaceAll(t('plays hangman'), t('plays a word game'));

function softenReplies() {
  if (!isFlowerOn()) return;
  for (const reply of document.querySelectorAll(REPLIES))
    for (const node of reply.childNodes) node.nodeValue &&= softened(node.nodeValue);
}

const observer = new MutationObserver(softenReplies);
for (const id of ['log', 'status', 'start-note'])
  observer.observe(byId(id), { childList: true, subtree: true });
byId('flower-choice').addEventListener('change', softenReplies);
