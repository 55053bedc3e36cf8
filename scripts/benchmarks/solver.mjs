// Measures every strategy: words lost, unseen words won, time and memory.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import {
  Server,
  build,
  eventually,
  newFile,
  playedWords,
  succeed,
} from '../../tests/e2e/support/hangbot.mjs';
import { readData } from '../secrets/files.mjs';
import { memoryOf } from './memory.mjs';
import { count, duration, megabytes, printTable } from './table.mjs';
import { chosenWords, enlarged, heldOutWords } from './word-lists.mjs';

/** @typedef {{ word: string, strategy: string, won: boolean, misses: number }} Game */

const SAMPLE_STEP = 4;
const SERVER_STARTS = 5;
const GROWTH = 10;
const GROWTH_ROUNDS = 3;

/** @param {string[]} words */
const listFile = (words) => newFile('words.txt', words.join('\n'));

/** @param {string} program of this folder @param {string[]} args */
const measure = (program, ...args) =>
  JSON.parse(execFileSync(join(build, 'scripts/benchmarks', program), args, { encoding: 'utf8' }));

/** @param {string[]} options of winrate @returns {Promise<Record<string, any>[]>} each strategy's */
const winrate = async (...options) =>
  JSON.parse(await succeed(['winrate', '--json', ...options])).results;

/** @param {Game[]} games @param {string[]} strategies */
async function reportDictionary(games, strategies) {
  const everyday = new Set(readData('solver/everyday.txt'));
  const played = strategies.map((name) => games.filter((game) => game.strategy === name));
  /** @param {(word: string) => boolean} counts */
  const lost = (counts) =>
    played.map((own) => count(own.filter((game) => !game.won && counts(game.word)).length));
  /** @param {Game[]} own */
  const meanMisses = (own) => own.reduce((sum, game) => sum + game.misses, 0) / own.length;
  printTable([
    [`The dictionary: ${count(played[0].length)} words`, ...strategies],
    [
      `  everyday words lost, of ${count(everyday.size)}, 13 lives`,
      ...lost((word) => everyday.has(word)),
    ],
    ['  all words lost, 13 lives', ...lost(() => true)],
    ['    of five or more letters', ...lost((word) => word.replace(/[^a-z]/g, '').length >= 5)],
    ['  mean misses, 13 lives', ...played.map((own) => meanMisses(own).toFixed(3))],
    [
      '  answers in a game on an everyday word, with naming',
      ...(await winrate('--words', listFile([...everyday]))).map((each) =>
        each.mean_answers.toFixed(2),
      ),
    ],
    [
      '  all words lost, 6 lives',
      ...(await winrate('--lives', '6')).map((each) => count(each.lost)),
    ],
  ]);
}

/** @param {string} title @param {string[]} entries @param {string[]} strategies */
function reportChosen(title, entries, strategies) {
  const results = strategies.map((name) => measure('namings', name, listFile(entries)));
  /** @param {string} key */
  const shares = (key) => results.map((each) => `${(100 * each[key]).toFixed(1)}%`);
  /** @param {string} key */
  const means = (key) => results.map((each) => each[key].toFixed(2));
  printTable([
    [`${title}: ${count(entries.length)}`, ...strategies],
    ['  won, 13 lives', ...shares('won')],
    ['  won, 6 lives', ...shares('wonWithFew')],
    ['  mean misses', ...means('misses')],
    ['  answers in a game, with naming', ...means('answers')],
    ['  namings that are right', ...shares('rightNamings')],
    ['  CPU time for a guess', ...results.map((each) => duration(each.guess))],
  ]);
}

/** @param {string[]} words @param {number} heldOut @param {string[]} strategies */
async function reportUnseen(words, heldOut, strategies) {
  const rows = [
    [`Unseen words: ${count(words.length)} of ${count(heldOut)} held out`, ...strategies],
  ];
  for (const lives of ['13', '6']) {
    const results = await winrate('--words', listFile(words), '--lives', lives);
    rows.push([
      `  won, ${lives} lives`,
      ...results.map((each) => `${each.win_percent.toFixed(2)}%`),
    ]);
  }
  printTable(rows);
}

/** @param {string[]} unseen */
function reportTimes(unseen) {
  /** @type {{ scanning: number, strategies: { name: string, dictionary: number, model: number, oddBoard: number, list: number }[] }} */
  const { scanning, strategies } = measure('solver_times', 'guesses', listFile(unseen));
  printTable([
    ['CPU time', ...strategies.map((each) => each.name)],
    ['  mean guess at a dictionary word', ...strategies.map((each) => duration(each.dictionary))],
    [
      "  mean guess by spelling, or psychic's at an unseen word",
      ...strategies.map((each) => duration(each.model)),
    ],
    [
      '  slowest guess on odd boards of 80 cells',
      ...strategies.map((each) => duration(each.oddBoard)),
    ],
    ['  playing the whole dictionary', ...strategies.map((each) => duration(each.list))],
    [
      `    times as fast as word by word (${duration(scanning)})`,
      ...strategies.map((each) => count(scanning / each.list)),
    ],
  ]);
}

/** Its background thread plays the dictionary with every strategy. @param {Server} server */
function isIdle(server) {
  const tasks = `/proc/${server.process.child.pid}/task`;
  return readdirSync(tasks).every(
    (task) => !/^State:\s*[RD]/m.test(readFileSync(`${tasks}/${task}/status`, 'utf8')),
  );
}

async function reportServer() {
  const seconds = [];
  /** @type {Server} */
  let server;
  for (let start = 0; start < SERVER_STARTS; start++) {
    await server?.stop();
    const started = performance.now();
    server = await new Server().start();
    seconds.push((performance.now() - started) / 1000);
  }
  const whenReady = memoryOf(server, 'VmRSS');
  await server.say('bench', 'hangman 80');
  await server.get('/api/winrate');
  await eventually(() => isIdle(server));
  printTable([
    ['The server, on a new database'],
    [
      `  ready, by the wall clock (median of ${SERVER_STARTS})`,
      duration(seconds.sort((a, b) => a - b)[SERVER_STARTS >> 1]),
    ],
    ['  resident when ready', megabytes(whenReady)],
    ['  peak, once it has worked out all the odds', megabytes(memoryOf(server, 'VmHWM'))],
  ]);
  await server.stop();
}

/**
 * The machine's speed drifts, so the two sizes take turns, and get about the same time in all.
 * @param {string[]} dictionary
 */
function reportGrowth(dictionary) {
  const [small, large] = [1, GROWTH].map((factor) => ({
    list: listFile(enlarged(dictionary, factor)),
    repeats: GROWTH / factor,
    /** @type {Record<string, number>[]} */ runs: [],
  }));
  for (let round = 0; round < GROWTH_ROUNDS; round++)
    for (const { list, repeats, runs } of [small, large])
      for (let repeat = 0; repeat < repeats; repeat++)
        runs.push(measure('solver_times', 'growth', list));
  /** @param {string} key @param {(value: number) => string} format */
  const cells = (key, format) => {
    const [before, after] = [small, large].map(
      ({ runs }) => runs.reduce((sum, run) => sum + run[key], 0) / runs.length,
    );
    return [format(before), format(after), (after / before).toFixed(1)];
  };
  printTable([
    ['A larger dictionary', 'shipped', 'generated', 'ratio'],
    ['  words', ...cells('words', count)],
    ['  CPU time to read, index and learn it', ...cells('learning', duration)],
    ['  peak memory for that', ...cells('peak', megabytes)],
    ['  mean guess from the dictionary, greedy', ...cells('guess', duration)],
    ['  playing all of it, greedy', ...cells('list', duration)],
  ]);
}

const { full } = parseArgs({ options: { full: { type: 'boolean' } } }).values;
console.log(`${cpus()[0].model}, ${cpus().length} cores\n`);

const games = await playedWords([]);
const strategies = [...new Set(games.map((game) => game.strategy))];
const dictionary = [...new Set(games.map((game) => game.word))];
const heldOut = heldOutWords(dictionary);
const unseen = heldOut.filter((_, index) => full || index % SAMPLE_STEP === 0);

await reportDictionary(games, strategies);
reportChosen("Entries of KDE's word lists", chosenWords(), strategies);
const phrases = readData('../scripts/benchmarks/sayings.txt');
reportChosen('Phrases of scripts/benchmarks/sayings.txt', phrases, strategies);
await reportUnseen(unseen, heldOut.length, strategies);
reportTimes(unseen);
await reportServer();
reportGrowth(dictionary);
