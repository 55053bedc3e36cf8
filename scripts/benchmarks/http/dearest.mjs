// Measures the server's CPU for each candidate for the dearest legal message.
import assert from 'node:assert/strict';
import { seeded } from '../../../tests/e2e/support/hangbot.mjs';
import { questionIn, showing } from '../../../tests/e2e/support/player.mjs';
import { newPlayer, newVisitor, post, tell } from './callers.mjs';
import { settledCpuOf, withConnections } from './servers.mjs';

/** @typedef {import('./wrk.mjs').Server} Server */
/** @typedef {import('./callers.mjs').Caller} Caller */
/** @typedef {Record<string, number>} Costs seconds of CPU for a message, by candidate */

const REPEATS = 32;
const BOARD_CELLS = 80;
const TEXT_BYTES = 1000;
const BODY_BYTES = 256 * 1024;
const ANSWERS = 6;
const ALPHABET = [...'abcdefghijklmnopqrstuvwxyz'];
const NEAR_KEYWORDS = 'secnod thrid lettre hnagman chalenge positoin fourht guesss nothign'.split(
  ' ',
);

const draw = seeded(1);
/** @template T @param {T[]} choices */
const pick = (choices) => choices[draw(choices.length)];

/** Players who all send a candidate at once, each in a game of their own. */
class Crowd {
  /** @param {Server} server @param {Caller[]} callers @param {string} route @param {Costs} costs */
  constructor(server, callers, route, costs) {
    this.server = server;
    this.callers = callers;
    this.route = route;
    this.costs = costs;
  }

  /** Gives the replies. @param {(index: number) => string} textOf */
  say(textOf) {
    return Promise.all(this.callers.map((caller, at) => tell(this.server, caller, textOf(at))));
  }

  /**
   * Notes the CPU for each player. Of several measurements under one name, the dearest is kept.
   * @template T @param {string} name @param {() => Promise<T>} send
   */
  async charge(name, send) {
    const before = await settledCpuOf(this.server);
    const result = await send();
    const cost = ((await settledCpuOf(this.server)) - before) / this.callers.length;
    const key = `${this.route}: ${name}`;
    this.costs[key] = Math.max(this.costs[key] ?? 0, cost);
    return result;
  }

  /**
   * Every reply must match, so that a message which has come to be refused is not taken for cheap.
   * @param {string} name @param {RegExp} expected @param {(index: number) => string} textOf
   */
  async measure(name, expected, textOf) {
    const replies = await this.charge(name, () => this.say(textOf));
    for (const reply of replies) assert.match(reply, expected, `${name}: ${reply}`);
    return replies;
  }
}

/** Unseen words that fill a board. @param {string[]} unseen @param {string} separator */
function fullBoard(unseen, separator) {
  const words = Array.from({ length: BOARD_CELLS / 2 }, () => pick(unseen));
  return words.join(separator).slice(0, BOARD_CELLS).replace(/ $/, 's');
}

/** @param {Crowd} crowd @param {string} strategy @param {string} shape @param {string[]} boards */
async function botGuesses(crowd, strategy, shape, boards) {
  const name = `${strategy}, 80-cell ${shape}`;
  const asked = boards.map(() => '');
  /** @param {number} at */
  const board = (at) => showing(boards[at], asked[at]).toUpperCase();
  const asks = /How about [A-Z]\?/;
  await crowd.say(() => `/${strategy}`);
  let replies = await crowd.measure(`${name}, start`, asks, (at) => `hangman: ${board(at)}`);
  for (let turn = 0; turn < ANSWERS; turn++) {
    replies.forEach((reply, at) => (asked[at] += questionIn(reply)));
    replies = await crowd.measure(`${name}, answer`, asks, board);
    if (turn === 0 || turn === ANSWERS - 1)
      for (const question of ['why', 'odds'])
        await crowd.measure(`${name}, ${question}`, asks, () => question);
  }
}

/** @param {Crowd} crowd @param {string[]} unseen */
async function givingUp(crowd, unseen) {
  /** @param {Caller} caller @returns {Promise<string>} the block list refuses a few secrets */
  async function challenge(caller) {
    const reply = await tell(crowd.server, caller, `challenge ${fullBoard(unseen, '')}`);
    if (/rather not/.test(reply)) return challenge(caller);
    return /play [0-9A-Z]{12}/.exec(reply)?.[0] ?? assert.fail(reply);
  }
  const starts = await Promise.all(crowd.callers.map(() => challenge(newPlayer())));
  await crowd.say((at) => starts[at]);
  await crowd.measure('give up an 80-letter challenge', /I win!/, () => 'give up');
}

/** @param {Crowd} crowd */
async function evilAlphabet(crowd) {
  await crowd.say(() => 'play evil');
  await crowd.measure('the alphabet in evil mode', /(I|You) win!/, () => ALPHABET.join(' '));
}

/** @param {Crowd} crowd */
async function nearKeywords(crowd) {
  const text = () =>
    Array.from({ length: TEXT_BYTES / 4 }, () => pick(NEAR_KEYWORDS))
      .join(' ')
      .slice(0, TEXT_BYTES);
  for (const start of ['play', 'hangman 8']) {
    await crowd.say(() => start);
    await crowd.measure('1,000 bytes of near-keywords', /\S/, text);
  }
}

/**
 * Bisects for the most copies of a JSON value that the server accepts beside a message.
 * @param {Crowd} crowd @param {string} name @param {string} value
 */
async function largestBody(crowd, name, value) {
  const { server } = crowd;
  const callers = crowd.callers.map((caller) => ({
    ...caller,
    headers: { ...caller.headers, 'Content-Type': 'application/json' },
  }));
  /** @param {number} copies @param {number} at */
  const bodyOf = (copies, at) =>
    `{"padding":[${Array(copies).fill(value)}],"userkey":"${1000 + at}","text":"board"}`;
  const [{ path, headers }] = callers;
  let [accepted, refused] = [0, BODY_BYTES];
  while (refused - accepted > 1) {
    const copies = (accepted + refused) >> 1;
    const fits =
      copies * (value.length + 1) < BODY_BYTES &&
      bodyOf(copies, 0).length <= BODY_BYTES &&
      (await server.post(path, bodyOf(copies, 0), headers)).status === 200;
    if (fits) accepted = copies;
    else refused = copies;
  }
  const bodies = callers.map((_, at) => bodyOf(accepted, at));
  await crowd.charge(`the largest JSON body, of ${name}`, () =>
    Promise.all(callers.map((caller, at) => post(server, caller, bodies[at]))),
  );
}

/** @param {string[]} unseen @returns {((crowd: Crowd) => Promise<void>)[]} */
const candidates = (unseen) => [
  ...['classic', 'greedy', 'expert', 'psychic'].flatMap((strategy) =>
    Object.entries({ word: '', phrase: ' ' }).map(
      ([shape, separator]) =>
        (/** @type {Crowd} */ crowd) => {
          const boards = crowd.callers.map(() => fullBoard(unseen, separator));
          return botGuesses(crowd, strategy, shape, boards);
        },
    ),
  ),
  (crowd) => givingUp(crowd, unseen),
  evilAlphabet,
  nearKeywords,
  (crowd) => largestBody(crowd, 'numbers', '0'),
  (crowd) => largestBody(crowd, 'escapes', `"${'\\u00e9'.repeat(100)}"`),
];

/** @param {Server} server @param {string[]} unseen @returns {Promise<Costs>} */
export const measureCandidates = (server, unseen) =>
  withConnections(server, REPEATS, async () => {
    /** @type {Costs} */
    const costs = {};
    const routes = { webhook: async () => newPlayer(), page: () => newVisitor(server) };
    for (const [route, newCaller] of Object.entries(routes))
      for (const candidate of candidates(unseen)) {
        const callers = await Promise.all(Array.from({ length: REPEATS }, newCaller));
        await candidate(new Crowd(server, callers, route, costs));
      }
    return costs;
  });
