// What the server sends, for the JSDoc comments. docs/openapi.json describes each field.

type Mode = 'bot_guesses' | 'player_guesses';

interface Game {
  mode: Mode;
  language: string;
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
  topic?: string | null;
  hint_cost?: number;
  challenge?: {
    code: string | null;
    is_daily: boolean;
    is_past?: boolean;
    is_race: boolean;
    place: number;
    size: number;
  } | null;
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

interface Alphabet {
  name: string;
  capitals: string;
  small: string;
}

interface Catalogue {
  language: string;
  plural_forms: string;
  sentences: Record<string, string[]>;
}

interface State {
  language: string;
  languages: Record<string, string>;
  alphabet: Alphabet;
  reply: string;
  note: string;
  chat: string;
  verdict: string | null;
  is_move: boolean;
  rematch: string | null;
  code?: string;
  challenge?: { code: string; title: string; key?: string; text?: string };
  share?: string;
  topics?: string[];
  results?: Results;
  challenges?: OwnChallenge[];
  settings: { name: string | null; lives: string | null; language: string | null };
  daily_streak: number;
  buttons: { label: string; command: string; group: number; turn: number }[];
  turn: number;
  game: Game | null;
  awaits_word: boolean;
  has_meaning: boolean;
  has_hint: boolean;
  last_letter: string | null;
  thinking: Thinking | null;
  strategy: string;
  stats: Record<Mode, { played: number; won: number; streak: number; best_streak: number }>;
  choices: {
    levels: Record<string, number>;
    strategies: Record<string, string>;
    opponents: string[];
  };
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

interface Result {
  id?: number;
  done?: number;
  played_at?: number;
  rank?: number;
  name?: string | null;
  is_own?: boolean;
  played: number;
  solved: number;
  misses: number;
  words: (number | null)[];
}

interface Others {
  players: number;
  solved: number;
  median_misses: number;
}

interface Results {
  title?: string;
  is_closed?: boolean;
  may_manage?: boolean;
  others?: Others;
  players: number;
  secrets: { secret: string | null }[];
  bot: Result;
  own: Result;
  standings: Result[];
}

interface OwnChallenge {
  code: string;
  size: number;
  expires: number;
  title?: string;
  is_closed?: boolean;
  is_race: boolean;
}

interface List {
  count: number;
  most: number;
  entries: { word: string; spelling: string; capitals: string; clue: string; category: string }[];
  title?: string;
  problem?: string;
  encodings?: string[];
  set_aside_count?: number;
  set_aside?: { line: number; text: string; cause: string }[];
  notes: { text: string; option: string | null }[];
}

/** What the page's parts can do. Each gives the new state, or null if nothing got through. */
interface Bot {
  /** The language that a new game or challenge would be in. */
  language(): string;
  /** The conversation's turn, with which a message is safe to send again. */
  turn(): number;
  /** Sends a message, and shows it and the reply. */
  send(
    text: string,
    options?: { isTyped?: boolean; waitsItsTurn?: boolean; label?: string | null },
  ): Promise<State | null>;
  /** Sends a message that begins a game, after asking if that would lose one. */
  start(text: string): Promise<State | null>;
  /** Does the same with what was typed as a word's lengths. Any other text moves nothing. */
  startWithLengths(text: string): Promise<State | null>;
  /** Sends a message for its fields, and shows neither it nor the reply. */
  ask(text: string, turn?: number): Promise<State | null>;
  /** Sends a guesser's move. It waits its turn, so that fast play loses none; but none outlives its game. */
  move(text: string, letter?: string): Promise<State | null>;
  /** Shows the choice of games, or else the game. */
  choose(wantsToChoose: boolean): void;
  /** Shows the choice of games, under a note. */
  sayAtStart(text: string): void;
}
