// Prints the benchmarks' figures.

/** @typedef {string[]} Row a label, and then its cells */

const LABEL_WIDTH = 52;
const CELL_WIDTH = 12;

/** @param {Row[]} rows the first is the heading */
export function printTable(rows) {
  for (const [label, ...cells] of rows) {
    const figures = cells.map((cell) => cell.padStart(CELL_WIDTH)).join('');
    console.log((label.padEnd(LABEL_WIDTH) + figures).trimEnd());
  }
  console.log();
}

/** @param {number[]} figures */
export function median(figures) {
  const sorted = [...figures].sort((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number} value */
export const count = (value) => Math.round(value).toLocaleString('en-GB');

/** @param {number} bytes */
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1e-3) return `${(seconds * 1e6).toFixed(1)} µs`;
  return seconds < 0.1 ? `${(seconds * 1e3).toFixed(2)} ms` : `${seconds.toFixed(2)} s`;
}
