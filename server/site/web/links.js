// A challenge's link. Its code travels in the fragment, which reaches no server's log.
import { inputById } from './dom.js';

/** @param {string} code */
export const linkTo = (code) =>
  new URL(`#play=${code}${inputById('flower-choice').checked ? '&flower' : ''}`, location.href)
    .href;

/**
 * Apps add all sorts after a link. The code is empty if too little of it is left.
 * @param {string} fragment
 */
export function readLink(fragment) {
  const found = /^#play=([0-9a-z]{12})?/i.exec(fragment);
  return found && { code: found[1]?.toUpperCase() ?? '', hasFlower: fragment.includes('&flower') };
}

/** @param {string} key */
export const privateLinkTo = (key) => new URL(`#manage=${key}`, location.href).href;

/** Takes the key out of the address bar, where a class could read it or be sent it. */
export function takePrivateKey() {
  const key = /^#manage=([\w-]*)/i.exec(location.hash)?.[1];
  if (key !== undefined) history.replaceState(null, '', location.pathname);
  return key;
}
