// The load of the realistic mix: seats its games in private chats, in rooms and on the page.
import assert from 'node:assert/strict';
import { newFile, seeded } from '../../../tests/e2e/support/hangbot.mjs';
import { newPlayer, newRoom, newVisitor, post } from './callers.mjs';
import { withConnections } from './servers.mjs';
import { runWrk } from './wrk.mjs';

/** @typedef {import('./wrk.mjs').Server} Server */
/** @typedef {import('./mix-games.mjs').Game} Game */
/**
 * A conversation, which sends its messages round and round.
 * @typedef {object} Seat
 * @property {import('./callers.mjs').Caller} caller
 * @property {boolean} hasIds
 * @property {{ body: string, moves: boolean }[]} messages the next comes first
 */

const SEATS = 2500;
const GAMES_A_SEAT = 4;
const ROOM_MEMBERS = 5;
const SETUP_CONNECTIONS = 64;
const KINDS = ['page', 'room', 'ids', 'ids', 'no ids'];

/** A game at a level can be won by luck, and then its last messages move nothing. */
const SHARE_TOLERANCE = 0.02;

/**
 * Plays a new seat to a random point in its first game. A load lasts only a few turns of each
 * seat, and would otherwise hold nothing but openings.
 * @param {Server} server @param {Game[]} games @param {number} number @returns {Promise<Seat>}
 */
async function takeSeat(server, games, number) {
  const draw = seeded(number);
  const kind = KINDS[number % KINDS.length];
  const caller =
    kind === 'page' ? await newVisitor(server) : kind === 'room' ? newRoom() : newPlayer();
  const own = Array.from({ length: GAMES_A_SEAT }, () => games[draw(games.length)]);
  const messages = own.flat().map(({ text, moves, isForAnyone }) => ({
    body: caller.bodyOf(text, isForAnyone ? draw(ROOM_MEMBERS) : 0),
    moves,
  }));
  const played = messages.splice(0, draw(own[0].length));
  for (const { body } of played) await post(server, caller, body);
  return { caller, hasIds: kind === 'room' || kind === 'ids', messages: [...messages, ...played] };
}

/** A line of mix.lua's file. @param {Seat} seat */
const lineOf = ({ caller, hasIds, messages }) =>
  [
    caller.path,
    Object.entries(caller.headers)
      .map((header) => header.join(': '))
      .join('|'),
    hasIds ? 'ids' : 'none',
    ...messages.map(({ body }) => body),
  ].join('\t');

/** How many of the first requests of mix.lua should be moves. @param {Seat[]} seats @param {number} requests */
function intendedMoves(seats, requests) {
  let moves = 0;
  for (let sent = 0; sent < requests; sent++) {
    const { messages } = seats[sent % seats.length];
    moves += Number(messages[Math.floor(sent / seats.length) % messages.length].moves);
  }
  return moves;
}

/** @param {import('./wrk.mjs').Load} load @param {Game[]} games */
export async function measureMix(load, games) {
  const { server } = load;
  const seats = await withConnections(server, SETUP_CONNECTIONS, () =>
    Promise.all(Array.from({ length: SEATS }, (_, number) => takeSeat(server, games, number))),
  );
  const file = newFile('seats.tsv', seats.map(lineOf).join('\n'));
  const sample = await runWrk(load, { script: 'mix.lua', args: [file] });
  const intended = intendedMoves(seats, sample.messages);
  assert.ok(
    sample.messages >= sample.requests &&
      Math.abs(sample.moves - intended) <= SHARE_TOLERANCE * sample.messages,
    `${sample.moves} of ${sample.messages} messages of the mix were moves, and ${intended} should be`,
  );
  return { ...sample, intended };
}
