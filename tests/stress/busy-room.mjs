// A room in which 26 players write at once, and every move can be accounted for.
import assert from 'node:assert/strict';
import { eventually } from '../e2e/support/hangbot.mjs';

const PANGRAM = 'the quick brown fox jumps over the lazy dog';
const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const HOST = 'host';

const guesserOf = (letter) => `guest-${letter}`;

/** The letters on the board that a reply draws. A stored reply draws it as it was then. */
const lettersShownIn = (reply) => new Set(/^[A-Z_ /]{40,}$/m.exec(reply)[0].match(/[A-Z]/g));

/**
 * The room plays a pangram again and again, and each player owns one letter of it. A lost move
 * leaves its letter off the board. A doubled one is told that its letter has been tried. Two that
 * were played on the same position draw boards with equally many letters.
 */
export class BusyRoom {
  answered = 0;
  games = 0;
  hasStarted = false;
  /** The replies of the current game, by letter. */
  replies = new Map();
  wins = new Map();

  /** Each player writes once a game, so its number is the delivery id. Gives null for no answer. */
  async send(server, userkey, msg, room = 'busy') {
    const fields = { userkey, room, msg, message_id: this.games };
    const response = await server.postForm('/webhook', fields).catch(() => null);
    if (!response || response.status >= 500) return null;
    assert.equal(response.status, 200, response.text);
    this.answered++;
    return response.text;
  }

  async start(server) {
    // Only a first try counts, so each game is a new challenge, by a setter of its own.
    const set = await this.send(server, `setter ${this.games}`, `challenge ${PANGRAM}`, '');
    const reply = set && (await this.send(server, HOST, `/${/play \w{12}/.exec(set)[0]}`));
    if (reply === null) return;
    assert.match(reply, /A challenge!/);
    assert.doesNotMatch(reply, /replaces/, 'a start was played twice, or an ending was lost');
    this.hasStarted = true;
  }

  async guess(server, letter) {
    const reply = await this.send(server, guesserOf(letter), `/${letter}`);
    if (reply === null) return;
    assert.match(reply, new RegExp(`Yes, ${letter} is there`), `${letter} was not played once`);
    this.replies.set(letter, reply);
  }

  /** In some order, each reply must show the letters of those before it, and its own. */
  finish() {
    const moves = [...this.replies]
      .map(([letter, reply]) => ({ letter, reply, shown: lettersShownIn(reply) }))
      .sort((one, other) => one.shown.size - other.shown.size);
    const played = new Set();
    for (const { letter, shown } of moves)
      assert.deepEqual(shown, played.add(letter), `${letter} was played on the wrong position`);
    const last = moves.at(-1);
    assert.match(last.reply, /You win!/);
    const winner = guesserOf(last.letter);
    this.wins.set(winner, (this.wins.get(winner) ?? 0) + 1);
    this.games++;
    this.hasStarted = false;
    this.replies.clear();
  }

  /** Sends all the messages of a game that have had no answer yet. Says if the game has ended. */
  async step(server) {
    if (!this.hasStarted) await this.start(server);
    if (!this.hasStarted) return false;
    const unanswered = ALPHABET.filter((letter) => !this.replies.has(letter));
    await Promise.all(unanswered.map((letter) => this.guess(server, letter)));
    if (this.replies.size < ALPHABET.length) return false;
    this.finish();
    return true;
  }

  /**
   * Every answered letter must be on the board. Once the others have been delivered again, the
   * room's scores and each player's record must hold exactly the letters and wins that were announced.
   * `query` runs SQL on the server's database.
   */
  async check(server, query) {
    const guessed = (await server.say(HOST, '/board', { room: 'busy' })).game?.guessed ?? '';
    const lost = [...this.replies.keys()].filter((letter) => !guessed.includes(letter));
    assert.deepEqual(lost, [], 'answered letters were lost');
    await eventually(() => this.step(server));

    const scores = query('SELECT player, played, won, points FROM scores').split('\n');
    const announced = ALPHABET.map(guesserOf).map(
      (name) => `webhook:::${name}|${this.games}|${this.wins.get(name) ?? 0}|${this.games}`,
    );
    assert.deepEqual(scores.sort(), announced.sort());
    await Promise.all(
      ALPHABET.map(guesserOf).map(async (name) => {
        const wins = this.wins.get(name) ?? 0;
        const { reply } = await server.say(name, '/stats');
        assert.match(reply, new RegExp(`Guessing my words: played ${wins}, won ${wins},`));
      }),
    );
  }
}
