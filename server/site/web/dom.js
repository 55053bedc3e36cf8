// Small helpers. Text always goes in as text nodes, never as HTML.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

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

/**
 * Buttons are turned off with aria-disabled, which unlike `disabled` keeps the keyboard's place.
 * @param {HTMLElement} target
 * @param {() => unknown} action
 */
export function onClick(target, action) {
  target.addEventListener(
    'click',
    () => target.getAttribute('aria-disabled') === 'true' || action(),
  );
}

/**
 * Runs the action with the text of the form's field, and clears the field if it got through.
 * @param {string} formId
 * @param {(text: string) => Promise<unknown>} action
 */
export function onSubmit(formId, action) {
  const field = /** @type {HTMLInputElement} */ (byId(formId).querySelector('input'));
  byId(formId).addEventListener('submit', async (event) => {
    event.preventDefault();
    const text = field.value;
    if ((await action(text)) && field.value === text) field.value = '';
  });
}

/** @param {number} share from 0 to 1 */
export function bar(share) {
  const made = element('span', { class: 'bar' });
  made.style.setProperty('--share', `${share * 100}%`);
  return made;
}

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString('en-GB');

/**
 * Never rounds up to 100%.
 * @param {number} share from 0 to 1
 * @param {number} decimals
 */
export function formatShare(share, decimals) {
  if (share === 1) return '100%';
  return `${Math.min(share * 100, 100 - 10 ** -decimals).toFixed(decimals)}%`;
}
