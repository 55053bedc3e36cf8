// Plays sets of messages, and says which move each made. tests/e2e/messages/README.md has the format.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { newFile, Server } from './hangbot.mjs';

const openings = {
  idle: [],
  asked: ['hangman 7'],
  slipped: ['expert', 'hangman 7', '2'],
  guessing: ['play'],
  room: ['play'],
  over: ['play', 'SECRET'],
};

const secrets = { en: 'walrus', fr: 'tortue', de: 'spinne', es: 'conejo' };

const sorted = (letters) => [...letters].sort().join('');
const lengthsOf = ({ board }) =>
  board
    .split(' ')
    .map((word) => word.length)
    .join(' ');

function moveOfGuesser(before, after) {
  if (after.state !== 'playing') return after.state === 'player_won' ? 'win' : 'giveup';
  if (after.wrong_words.length > 0) return 'wrong';
  const hits = after.guessed.length - after.missed.length;
  const isHint = after.lives + after.missed.length < before.lives && hits === 1;
  return isHint ? 'hint' : `letters:${after.guessed.toLowerCase()}`;
}

function moveBetween(before, after) {
  if (JSON.stringify(before) === JSON.stringify(after)) return 'same';
  if (!after) return 'leave';
  const isNew = before?.state !== 'playing' || before.mode !== after.mode;
  if (after.mode === 'player_guesses')
    return isNew || before.level !== after.level
      ? `play:${after.level}`
      : moveOfGuesser(before, after);
  if (isNew || lengthsOf(before) !== lengthsOf(after)) return `shape:${lengthsOf(after)}`;
  if (after.state !== 'playing') return 'giveup';
  const isMiss = after.board === before.board && after.missed.includes(before.question);
  return isMiss ? 'miss' : `board:${after.board.toLowerCase()}`;
}

/** Each row of a file, with the `move` that it made and whether that `holds`. */
export async function playMessages(path) {
  const language = /^[a-z]{2}(?=-)/.exec(basename(path))?.[0] ?? 'en';
  const server = await new Server({
    args: ['--language', language, '--secrets', newFile('secrets.txt', secrets[language])],
  }).start();
  const rows = [];
  try {
    for (const line of readFileSync(path, 'utf8').trimEnd().split('\n')) {
      const [situation, text, expected] = line.split('\t');
      const player = `p${rows.length}`;
      const say = (message) =>
        server.say(player, message, situation === 'room' ? { room: player } : {});
      let before = null;
      for (const message of openings[situation])
        before = (await say(message.replace('SECRET', secrets[language]))).game;
      const { game, reply } = await say(text);
      const move = moveBetween(before, game);
      const holds =
        expected === 'play'
          ? move.startsWith('play:')
          : move === expected.replace(/(?<=^letters:).*/, sorted);
      rows.push({ situation, text, expected, move, reply, holds });
    }
  } finally {
    await server.stop();
  }
  return rows;
}
