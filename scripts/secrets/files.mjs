import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** @param {string} path from the top of the repository */
export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/**
 * A file's lines, without blank ones and `#` comments.
 * @param {string} path
 */
export const readLines = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'));

/** @param {string} name a file in data/ */
export const readData = (name) => readLines(inProject(`data/${name}`));

/**
 * Reads lines of `label: item item ...`. A label may take several lines.
 * @param {string} name a file in data/
 * @returns {Map<string, string>} each item's label
 */
export function readLabelled(name) {
  const labels = new Map();
  for (const line of readData(name)) {
    const [label, items] = line.split(': ');
    for (const item of items.split(' ')) {
      if (labels.has(item)) throw new Error(`data/${name} lists "${item}" twice`);
      labels.set(item, label);
    }
  }
  return labels;
}
