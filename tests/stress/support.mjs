// @ts-nocheck: the scripts import this, but tests have no types.
// Tools for putting a server under strain.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build, newFile } from '../e2e/support/hangbot.mjs';

/** A server with these starts in a few milliseconds. */
export const tinyDictionary = ['--dictionary', newFile('words.txt', 'otter\nzebra')];

/** The environment that puts tests/stress/disk.c between the server and its disk. */
export const diskWith = (settings) => ({ LD_PRELOAD: join(build, 'disk.so'), ...settings });

export const sql = (db, statements) =>
  execFileSync('sqlite3', ['-bail', '-cmd', '.timeout 5000', db], {
    input: statements,
    encoding: 'utf8',
  }).trim();

const CYCLE = 10;

/**
 * A player whose every message costs the bot one life, or starts afresh. So the lives show
 * exactly how many of the messages have been played.
 */
export class CountingPlayer {
  answered = 0;

  constructor(name) {
    this.name = name;
  }

  static livesAfter = (messages) => (messages === 0 ? undefined : 13 - ((messages - 1) % CYCLE));

  /** Sends the next message, or the last again if that had no answer. Says if it got one. */
  async step(server) {
    const msg = this.answered % CYCLE === 0 ? 'hangman 5' : 'no';
    const fields = { userkey: this.name, msg, message_id: this.answered };
    const response = await server
      .postForm('/webhook', fields, { Accept: 'application/json' })
      .catch(() => null);
    if (!response || response.status >= 500) return false;
    assert.equal(response.status, 200, response.text);
    assert.equal(
      JSON.parse(response.text).game.lives,
      CountingPlayer.livesAfter(++this.answered),
      this.name,
    );
    return true;
  }

  /** Every answered message must be there, and at most the one that had no answer besides. */
  async check(server) {
    const lives = (await server.say(this.name, 'board')).game?.lives;
    const allowed = [this.answered, this.answered + 1].map(CountingPlayer.livesAfter);
    assert.ok(
      allowed.includes(lives),
      `${this.name} has ${lives} lives after ${this.answered} answers`,
    );
  }
}

export const countingPlayers = (count) =>
  Array.from({ length: count }, (_, index) => new CountingPlayer(`player ${index}`));
