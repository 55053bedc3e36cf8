// Writes the games of the realistic mix, as lists of messages that can be sent without the replies.
import assert from 'node:assert/strict';
import { seeded } from '../../../tests/e2e/support/hangbot.mjs';
import { showing } from '../../../tests/e2e/support/player.mjs';

/** @typedef {import('../../../tests/e2e/support/hangbot.mjs').Server} Server */
/** @typedef {{ known: string[], unseen: string[] }} Words */
/** @typedef {{ text: string, moves: boolean, isForAnyone?: boolean }} Message */
/** @typedef {Message[]} Game it starts when no game is on, and leaves none on */

const GAMES_OF_A_KIND = 200;
const UNSEEN_ONE_IN = 5;
const TALK_ONE_IN = 10;
const LIVES = { easy: 12, moderate: 9, hard: 6, evil: 12 };
const BY_FREQUENCY = 'eaisrntolcdupmghbyfvkwzxjq';
const ORDINALS = ['first', '2nd', 'third', '4th', 'fifth', '6th', 'seventh', '8th'];
const MISSES = ['no', 'no', 'nope', 'no lol', 'Nope, sorry!', '👎'];
const SMALL_TALK = ['thanks', 'lol', 'hmm', 'good morning', 'how are you?', 'board', 'stats'];

let draw = seeded(1);
/** @template T @param {T[]} choices */
const pick = (choices) => choices[draw(choices.length)];
/** @param {string} text @returns {Message} */
const move = (text) => ({ text, moves: true });

/** @param {string} word @param {string} asked ends with the letter in question */
function looseAnswer(word, asked) {
  const places = [...word].flatMap((letter, at) => (letter === asked.at(-1) ? [at + 1] : []));
  if (places.length === 0) return pick(MISSES);
  const named = places.map((place) => (place === word.length ? 'last' : ORDINALS[place - 1]));
  return pick([
    places.join(' '),
    `yes, ${places.join(' and ')}`,
    showing(word, asked).toUpperCase(),
    named.every(Boolean) ? `the ${named.join(' and ')}` : places.join(', '),
  ]);
}

/**
 * The bot's questions depend only on the answers, so a game that is played once can be replayed.
 * @param {Server} server @param {string} word @param {string} userkey @returns {Promise<Game>}
 */
async function recordBotGuessing(server, word, userkey) {
  /** @type {Game} */
  const messages = [];
  /** @param {string} text */
  async function say(text) {
    messages.push(move(text));
    return (await server.say(userkey, text)).game;
  }
  const { length } = word;
  let game = await say(pick([`hangman ${length}`, `my word has ${length} letters`]));
  for (let asked = ''; game.state === 'playing';) {
    if (game.named?.toLowerCase() === word && draw(2)) {
      game = await say("that's it");
      assert.equal(game.board.toLowerCase(), word);
      break;
    }
    asked += game.question.toLowerCase();
    game = await say(looseAnswer(word, asked));
    const misread = `"${messages.at(-1)?.text}" was misread, for ${word} after ${asked}`;
    assert.equal(game.guessed.length, asked.length, misread);
    assert.equal(game.board.toLowerCase(), showing(word, asked), misread);
  }
  if (game.board.includes('_')) await say(`it was ${word}`);
  return messages;
}

/** @param {string} letter @returns {Message} */
function looseGuess(letter) {
  const capital = letter.toUpperCase();
  const text = pick([letter, capital, `is there a ${capital}?`, `how about ${capital}`]);
  return { ...move(text), isForAnyone: true };
}

/** The secret is not known here, so the player gives up with a life to spare. @returns {Game} */
function levelGame() {
  const [level, lives] = pick(Object.entries(LIVES));
  const hints = draw(2) ? [move('hint')] : [];
  const letters = [...BY_FREQUENCY.slice(0, lives - 1 - hints.length)];
  return [move(`play ${level}`), ...letters.map(looseGuess), ...hints, move('give up')];
}

/**
 * A challenge's secret is known, so here the player guesses whole words: one wrong, and then right.
 * @param {Server} server @param {string[]} known @param {string} userkey @returns {Promise<Game>}
 */
async function challengeGame(server, known, userkey) {
  const word = pick(known);
  const letters = BY_FREQUENCY.slice(0, 6);
  if (showing(word, letters) === word) return challengeGame(server, known, userkey);
  const { code } = await server.say(userkey, `challenge ${word}`);
  if (!code) return challengeGame(server, known, userkey);
  const wrong = pick(known.filter((other) => other.length === word.length && other !== word));
  return [
    move(`play ${code}`),
    ...[...letters].map(looseGuess),
    ...(wrong ? [move(`guess ${wrong}`)] : []),
    move(`is it ${word}?`),
  ];
}

/** @param {Game} game @returns {Game} */
const withSmallTalk = (game) =>
  game.flatMap((message) =>
    draw(TALK_ONE_IN) ? [message] : [{ text: pick(SMALL_TALK), moves: false }, message],
  );

/**
 * In half of the games the bot guesses. Of the others, two in three are at a level.
 * @param {Server} server @param {Words} words
 */
export async function writeMixGames(server, { known, unseen }) {
  draw = seeded(1); // so that every server gets the same games
  const playable = known.filter((word) => /^[a-z]{3,}$/.test(word));
  /** @type {Game[]} */
  const games = [];
  for (let index = 0; index < GAMES_OF_A_KIND; index++) {
    const userkey = `author${index}`;
    const word = pick(index % UNSEEN_ONE_IN ? playable : unseen);
    games.push(await recordBotGuessing(server, word, userkey));
    games.push(index % 3 ? levelGame() : await challengeGame(server, playable, userkey));
  }
  return games.map(withSmallTalk);
}
