// Writes the image that core/solver/english.h describes, to the file that is its argument.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { weighWords } from './weights.mjs';

/** @typedef {import('./weights.mjs').Entry} Entry */

const OUTLINE_SIZE = 32;
const CELL_ROWS = 3;
const SHAPE_WORDS_MAX = 65535;
const STEPS_PER_NAT = 8;
const LIFT_NATS = 16;

/** @param {number} weight */
const costOf = (weight) =>
  Math.max(0, Math.min(255, Math.round(-STEPS_PER_NAT * Math.log(weight))));
/** @param {number} lift */
const costOfLift = (lift) => costOf(lift * Math.exp(-LIFT_NATS));

/** @param {number[]} numbers */
function packed(numbers) {
  const bytes = Buffer.alloc(4 * numbers.length);
  numbers.forEach((number, i) => bytes.writeUInt32LE(number >>> 0, 4 * i));
  return bytes;
}

/** @param {Entry[]} entries @returns {[string, Entry[]][]} each outline's words, heaviest first */
function byShape(entries) {
  const shapes = new Map();
  /** @param {Entry} entry */
  const cost = ({ alone, among }) => costOf(alone + among);
  for (const entry of entries.sort((one, other) => cost(one) - cost(other))) {
    const outline = entry.word.replace(/[a-z]/g, '_');
    if (!shapes.has(outline)) shapes.set(outline, []);
    shapes.get(outline).push(entry);
  }
  return [...shapes]
    .filter(([outline]) => outline.length < OUTLINE_SIZE)
    .sort(([one], [other]) => (one < other ? -1 : 1));
}

/** @param {Entry[]} entries of one shape */
function letterRows(entries) {
  const rowSize = 8 * Math.ceil(entries.length / 64);
  const rows = Buffer.alloc((26 + CELL_ROWS * entries[0].word.length) * rowSize);
  for (const [i, { word }] of entries.entries()) {
    /** @param {number} row */
    const mark = (row) => (rows[row * rowSize + (i >> 3)] |= 1 << (i % 8));
    for (const { 0: letter, index: cell } of word.matchAll(/[a-z]/g)) {
      const number = letter.charCodeAt(0) - 97;
      mark(number);
      for (let bit = 0; bit < CELL_ROWS; bit++)
        if ((number >> bit) & 1) mark(26 + CELL_ROWS * cell + bit);
    }
  }
  return rows;
}

const shapes = byShape(weighWords());
const entries = shapes.flatMap(([, own]) => own);
const numbers = new Map(entries.map(({ word }, number) => [word, number]));

const rows = [];
const shapeRecords = [];
const next = { word: 0, text: 0, row: 0 };
for (const [outline, own] of shapes) {
  assert.ok(own.length <= SHAPE_WORDS_MAX);
  rows.push(letterRows(own));
  shapeRecords.push(
    Buffer.from(outline.padEnd(OUTLINE_SIZE, '\0')),
    packed([next.word, own.length, next.text, next.row]),
  );
  next.word += own.length;
  next.text += own.length * outline.length;
  next.row += rows.at(-1).length / 8;
}

const wordRecords = [];
const pairs = [];
for (const { alone, among, backoff, ending, lifts } of entries) {
  const costs = [costOf(alone), costOf(among), costOfLift(backoff), costOfLift(ending)];
  wordRecords.push(pairs.length, Buffer.from(costs).readUInt32LE());
  const own = [...lifts].map(([word, lift]) => numbers.get(word) * 256 + costOfLift(lift));
  for (const pair of own.sort((one, other) => one - other)) pairs.push(pair);
}
wordRecords.push(pairs.length, 0);

writeFileSync(
  process.argv[2],
  Buffer.concat([
    packed([next.row, shapes.length, entries.length, pairs.length]),
    ...rows,
    ...shapeRecords,
    packed(wordRecords),
    packed(pairs),
    Buffer.from(entries.map(({ word }) => word).join('')),
  ]),
);
console.log(`${entries.length} words and ${pairs.length} pairs`);
