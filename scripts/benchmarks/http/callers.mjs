// The two ways in which the benchmarks' players reach a server.
import assert from 'node:assert/strict';
import { FORM } from '../../../tests/e2e/support/hangbot.mjs';

/** @typedef {import('../../../tests/e2e/support/hangbot.mjs').Server} Server */
/**
 * @typedef {object} Caller
 * @property {string} path
 * @property {Record<string, string>} headers
 * @property {(text: string, member?: number) => string} bodyOf `member` is who writes, in a room
 */

let lastKey = 0;

/** A new player of the webhook. @returns {Caller} */
export function newPlayer() {
  const userkey = `player${++lastKey}`;
  return {
    path: '/webhook',
    headers: { 'Content-Type': FORM },
    bodyOf: (msg) => `${new URLSearchParams({ userkey, msg })}`,
  };
}

/** A new room of the webhook. @returns {Caller} */
export function newRoom() {
  const room = `room${++lastKey}`;
  return {
    path: '/webhook',
    headers: { 'Content-Type': FORM },
    bodyOf: (msg, member = 0) =>
      `${new URLSearchParams({ userkey: `${room}-${member}`, name: `Guest ${member}`, room, msg })}`,
  };
}

/** Opens the page, to be given a cookie. @param {Server} server @returns {Promise<Caller>} */
export async function newVisitor(server) {
  const { status, headers, text } = await server.get('/api/game');
  assert.equal(status, 200, text);
  return {
    path: '/api/message',
    headers: { 'Content-Type': 'application/json', Cookie: headers['set-cookie'][0].split(';')[0] },
    bodyOf: (text) => JSON.stringify({ text }),
  };
}

/**
 * Gives the response's text, which must come with status 200.
 * @param {Server} server @param {Caller} caller @param {string} body @returns {Promise<string>}
 */
export async function post(server, { path, headers }, body) {
  const { status, text } = await server.post(path, body, headers);
  assert.equal(status, 200, text);
  return text;
}

/**
 * Gives the reply to a message.
 * @param {Server} server @param {Caller} caller @param {string} text @returns {Promise<string>}
 */
export async function tell(server, caller, text) {
  const response = await post(server, caller, caller.bodyOf(text));
  return caller.headers.Cookie ? JSON.parse(response).reply : response;
}
