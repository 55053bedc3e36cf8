// Prints the benchmarks' figures.

/** @typedef {[label: string, ...cells: string[]]} Row */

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

/** @param {number} value */
export const count = (value) => Math.round(value).toLocaleString('en-GB');

/** @param {number} bytes */
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1e-4) return `${(seconds * 1e6).toFixed(1)} µs`;
  return seconds < 0.1 ? `${(seconds * 1e3).toFixed(2)} ms` : `${seconds.toFixed(2)} s`;
}
