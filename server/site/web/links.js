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
