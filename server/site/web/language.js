// Loads a language's catalogue, and puts the text of the HTML into it.
import { fetchCatalogue } from './api.js';
import { ENGLISH, locale, pageLanguage, setCatalogue, translate } from './text.js';

/** @type {[Node, string][]} the HTML's own text and labels, taken before any player's is there */
const originals = [];
for (const each of document.querySelectorAll('body *')) {
  const labels = ['aria-label', 'placeholder'].map((name) => each.getAttributeNode(name));
  for (const node of [...each.childNodes, ...labels])
    if (node?.nodeValue?.trim()) originals.push([node, node.nodeValue.replace(/\s+/g, ' ')]);
}

/** Gives whether the language has changed. @param {string} code */
export async function useLanguage(code) {
  if (code === pageLanguage()) return false;
  setCatalogue(code === ENGLISH.language ? ENGLISH : await fetchCatalogue(code));
  document.documentElement.lang = locale();
  for (const [node, english] of originals) node.nodeValue = english.replace(/\S(.*\S)?/, translate);
  return true;
}
