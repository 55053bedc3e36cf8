// A challenge's link. Its code travels in the fragment, which reaches no server's log.
import { isFlowerOn } from './flower.js';

/** Some apps escape the marks in a link, even twice. @param {string} link */
const unescaped = (link) =>
  link.replace(/%(?:25)?(23|26|3D)/gi, (_, hex) => decodeURIComponent(`%${hex}`));

if (/%(25)?23/.test(location.href)) history.replaceState(null, '', unescaped(location.href));

/** @param {string} code */
export const linkTo = (code) =>
  new URL(`#play=${code}${isFlowerOn() ? '&flower' : ''}`, location.href).href;

/**
 * Apps add all sorts after a link. The code is empty if too little of it is left.
 * @param {string} fragment
 */
export function readLink(fragment) {
  const plain = unescaped(fragment);
  const found = /^#play=([0-9a-z]{12})?/i.exec(plain);
  return found && { code: found[1]?.toUpperCase() ?? '', hasFlower: plain.includes('&flower') };
}

/** @param {string} key */
export const privateLinkTo = (key) => new URL(`#manage=${key}`, location.href).href;

/** Takes the key out of the address bar, where a class could read it or be sent it. */
export function takePrivateKey() {
  const key = /^#manage=([\w-]*)/i.exec(unescaped(location.hash))?.[1];
  if (key !== undefined) history.replaceState(null, '', location.pathname);
  return key;
}
