// Small helpers. Text always goes in as text nodes, never as HTML.
import { t } from './text.js';

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {Record<string, string>} attributes
 * @param {() => unknown} action
 * @param {...(Node | string)} children
 */
export function button(attributes, action, ...children) {
  const made = element('button', { type: 'button', ...attributes }, ...children);
  onClick(made, action);
  return made;
}

/** What the player last used: a button's label, or the text of a field. */
let used = '';
addEventListener('hashchange', () => (used = ''));

/** Gives it once, for the chat to show in place of the command that it sends. */
export function takeLabel() {
  const label = used;
  used = '';
  return label || null;
}

/**
 * Buttons are turned off with aria-disabled, which unlike `disabled` keeps the keyboard's place.
 * @param {HTMLElement} target
 * @param {() => unknown} action
 */
export function onClick(target, action) {
  target.addEventListener('click', () => {
    if (target.getAttribute('aria-disabled') === 'true') return;
    used = target.getAttribute('aria-label') ?? target.innerText.split('\n')[0];
    action();
  });
}

/** @param {string} id @param {boolean} isOn */
export const enable = (id, isOn) => byId(id).setAttribute('aria-disabled', `${!isOn}`);

/**
 * Runs the action with the text of the form's field, and clears the field if that gives true.
 * @param {string} formId
 * @param {(text: string) => Promise<unknown>} action
 */
export function onSubmit(formId, action) {
  const field = /** @type {HTMLInputElement} */ (byId(formId).querySelector('input'));
  byId(formId).addEventListener('submit', async (event) => {
    event.preventDefault();
    const text = (used = field.value);
    if ((await action(text)) && field.value === text) field.value = '';
  });
}

/**
 * @param {string} warning
 * @param {string} label of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function askFirst(warning, label) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('question'));
  byId('question-text').textContent = warning;
  byId('agree').textContent = label;
  byId('agree').onclick = () => dialog.close('yes');
  byId('decline').onclick = () => dialog.close();
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === 'yes')));
}

/** @param {string} label @param {string} value */
export function copyField(label, value) {
  const field = /** @type {HTMLInputElement} */ (
    element('input', { readonly: '', 'aria-label': label, value })
  );
  const copy = button(
    {},
    async () => {
      field.select();
      // Without HTTPS there is no clipboard, and the text is left selected.
      const isCopied = await navigator.clipboard?.writeText(value).then(
        () => true,
        () => false,
      );
      copy.textContent = isCopied ? t('Copied') : t('Selected');
    },
    t('Copy'),
  );
  return element(
    'div',
    { class: 'copy' },
    element('p', { class: 'hint' }, label),
    element('div', { class: 'field' }, field, copy),
  );
}

/**
 * The second click of a double click would land on whatever the first has brought up. But a place
 * brings nothing up, and one letter may well follow another.
 */
export function guardDoubleClicks() {
  const LONGEST_BURST_MS = 200;
  let last = { at: 0, isPlace: false, isLetter: false };
  addEventListener(
    'click',
    (event) => {
      const target = event.target instanceof Element && event.target.closest('button');
      if (!target) return;
      const now = {
        at: event.timeStamp,
        isPlace: target.matches('.cell, #tools *'),
        isLetter: target.matches('#keys *'),
      };
      const isRepeat =
        event.detail === 2 || (event.detail > 2 && now.at - last.at < LONGEST_BURST_MS);
      if (isRepeat && !last.isPlace && !(last.isLetter && now.isLetter)) {
        event.stopPropagation();
        event.preventDefault();
      }
      last = now;
    },
    { capture: true },
  );
  // An Enter that is held down would press its button again for each new question.
  addEventListener('keydown', (event) => {
    if (event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement)
      event.preventDefault();
  });
}

/**
 * Makes a change, and scrolls so that the anchor stays where it was, under the player's finger.
 * @param {HTMLElement} anchor
 * @param {() => void} change
 */
export function keepInPlace(anchor, change) {
  const before = anchor.getBoundingClientRect().top;
  change();
  scrollBy(0, anchor.getBoundingClientRect().top - before);
}

/** @param {number} share from 0 to 1 */
export function bar(share) {
  const made = element('span', { class: 'bar' });
  made.style.setProperty('--share', `${share * 100}%`);
  return made;
}

/** A sentence with one of its figures in bold. @param {string} sentence @param {string} figure */
export function withStrong(sentence, figure) {
  const at = sentence.indexOf(figure);
  if (at < 0) return [sentence];
  return [sentence.slice(0, at), element('strong', {}, figure), sentence.slice(at + figure.length)];
}
