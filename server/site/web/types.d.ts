// What the server sends, for the JSDoc comments. docs/openapi.json describes each field.

type Mode = 'bot_guesses' | 'player_guesses';

interface Game {
  mode: Mode;
  state: 'playing' | 'bot_won' | 'player_won';
  board: string;
  lives: number;
  max_lives: number;
  guessed: string;
  missed: string;
  question?: string | null;
  strategy?: string;
  level?: string;
  category?: string | null;
  secret?: string | null;
  clue: string | null;
  named: string | null;
  wrong_words: string[];
}

interface Reading {
  place: number;
  word: string | null;
  chance: number;
}

interface Thinking {
  fitting: number;
  examples: string[];
  chances: Record<string, number>;
  readings: Reading[];
  in_dictionary: boolean;
  win_percent: number | null;
}

interface State {
  reply: string;
  summary: string;
  code?: string;
  buttons: { label: string; command: string; group: number; turn: number }[];
  suggestions: string[][];
  turn: number;
  game: Game | null;
  awaits_word: boolean;
  thinking: Thinking | null;
  strategy: string;
  stats: Record<Mode, { played: number; won: number; streak: number; best_streak: number }>;
  choices: { levels: Record<string, number>; strategies: Record<string, string> };
}

interface Tally {
  won: number;
  lost: number;
}

interface Figures {
  ready: boolean;
  pending: string[];
  words: number;
  lives: number;
  results: (Tally & { strategy: string; by_length: (Tally & { letters: number })[] })[];
}

/** Sends a message. It gives the new state, once the message has got through. */
type Send = (text: string, options?: { quietly?: boolean }) => Promise<State>;
