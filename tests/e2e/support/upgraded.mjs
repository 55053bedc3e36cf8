// What players earned under an older schema, which an upgrade must neither lose nor count twice.
import assert from 'node:assert/strict';
import { withServer } from './hangbot.mjs';
import { codeOf, fixture } from './released.mjs';

const DAY = 86400;
const now = () => Math.floor(Date.now() / 1000);

// Schema 2's fixture has no race and no win that can be undone, so these are rows as 1.1 wrote them.
const raceAndWin = () => `
  INSERT INTO challenges (code, owner, secret, expires, entries, is_drawn)
    VALUES ('v7w37g5bc6sn', 'webhook:::racer', 'execution', ${now() + DAY}, 'execution\t\tnoun\ta\t\n', 1);
  INSERT INTO conversations (key, updated, turn, mode, lives, strategy, start, question, level, is_phrase,
      category, moves, starter, starter_name, awaits_word, last_remark, played_before, streak_before,
      best_before, started, changed, moved)
    VALUES ('webhook:::winner', ${now()}, 1798677025001, 'bot_guesses', 1, 'classic', '____', '', 'easy', 0,
      '', 'ae____\n', '', '', 1, 62, 0, 0, 0, 1798677025000, 1798677025001, 1798677025);
  UPDATE conversations SET daily_day = ${Math.floor(now() / DAY) - 1}, daily_streak = 5
    WHERE key = 'webhook:::winner';
  INSERT INTO players VALUES ('webhook:::winner', '', 1, 1, 1, 1, 0, 0, 0, 0, '', 'w11d8b8a9', 0, 0, 1);`;

/** Columns of a conversation as 1.1 left them, and what the upgrade must make of them. */
const proposal = (old, exact) => [{ prompt_kind: 1, prompt_text: old }, { prompt_text: exact }];
const rewrites = [
  [{}, { language: 'en', alphabet: 'en' }],
  [
    { language: 'fr', alphabet: 'fr' },
    { language: 'fr', alphabet: 'fr' },
  ],
  [{ alphabet: 'ru' }, { language: 'en', alphabet: 'ru' }],
  [{ has_new_settings: 1 }, { has_new_settings: 0b10111 }],
  proposal('0', 'no.'),
  proposal('hangman: _____', 'new 5'),
  proposal('hangman: ____________', 'new 12'),
  proposal('hangman: ___ ___', 'hangman: ___ ___'),
  proposal('A, E', 'A E'),
  proposal('Ñ, A, E', 'Ñ A E'),
  proposal('guess well, well', 'guess well, well'),
  proposal('2 10', '2 10'),
  // A 1.0 server that shared the database has moved the first of each pair on.
  [{ mode: 'player_guesses', awaits_word: 1 }, { awaits_word: 0 }],
  [{ awaits_word: 1 }, { awaits_word: 1, started: 0 }],
  [
    { clue: 'a', challenge: 'b', spelling: 'c' },
    { clue: '', challenge: '', spelling: '' },
  ],
  [
    { mode: 'player_guesses', clue: 'a', challenge: 'b' },
    { clue: 'a', challenge: 'b' },
  ],
  [{ moves: 'aoo_\n', confirmed_answers: 2 }, { confirmed_answers: 0 }],
  [{ moves: 'aoo_\naxox\n', confirmed_answers: 2 }, { confirmed_answers: 2 }],
  [{ question: 'x', named: 'ox', turn: 6, changed: 5 }, { named: '' }],
  [{ question: 'x', named: 'ox', turn: 5, changed: 5 }, { named: 'ox' }],
];

const rowsToRewrite = () =>
  rewrites
    .map(([columns], index) => {
      const row = {
        ...{ key: `rewrite ${index}`, updated: now(), turn: 1, mode: 'bot_guesses', lives: 13 },
        ...{ strategy: 'classic', start: '__', question: '', level: 'easy', is_phrase: 0 },
        ...{ category: '', moves: '', starter: '', starter_name: '', awaits_word: 0 },
        ...{ last_remark: 0, played_before: 0, streak_before: 0, best_before: 0 },
        ...columns,
      };
      const values = Object.values(row).map((value) => `'${value}'`);
      return `INSERT INTO conversations (${Object.keys(row)}) VALUES (${values});`;
    })
    .join('\n');

function checkRewrites({ query }) {
  for (const [index, [old, expected]] of rewrites.entries())
    assert.equal(
      query(`SELECT ${Object.keys(expected)} FROM conversations WHERE key = 'rewrite ${index}'`),
      Object.values(expected).join('|'),
      JSON.stringify(old),
    );
  assert.equal(query("SELECT count(*) FROM challenges WHERE '' IN (language, alphabet)"), '0');
}

async function undoWin({ expect }) {
  await expect('winner', 'stats', /against me: played 1, won 1, streak 1, best streak 1\./);
  await expect('winner', 'undo', /^Taken back\.[^]*1 life left/);
  await expect('winner', 'stats', /against me: played 0, won 0, streak 0, best streak 0\./);
  await expect('winner', 'no', /You win!/);
  await expect('winner', 'stats', /against me: played 1, won 1, streak 1, best streak 1\./);
}

/** A challenge that someone set has most of a year left; one that the bot drew keeps its day. */
const lifetimes =
  (expected) =>
  ({ query }) => {
    const rows = query(`SELECT is_drawn, expires - ${now()} FROM challenges`).split('\n');
    const counts = { extended: 0, unchanged: 0 };
    for (const row of rows) {
      const [isDrawn, left] = row.split('|').map(Number);
      const [least, most] = isDrawn ? [DAY - 3600, DAY] : [358 * DAY, 366 * DAY];
      assert.ok(left > least && left <= most, `is_drawn|seconds left: ${row}`);
      counts[isDrawn ? 'unchanged' : 'extended']++;
    }
    assert.deepEqual(counts, expected);
  };

const cases = {
  1: {
    'a win is undone, and counts once when it is won again': undoWin,

    async 'a solved word still counts, and so does a challenge solved afterwards'({
      expect,
      query,
    }) {
      await expect('bob', 'stats', /my words: played 1, won 1, streak 1/);
      await expect('bob', `play ${codeOf(query, 'otter')}`, /^A challenge!/);
      await expect('bob', 'otter', /You win!/);
      await expect('bob', 'stats', /my words: played 2, won 2, streak 2/);
      await expect('bob', 'results', /^1 player so far:\n1\. Someone: solved, 0 misses/);
    },

    async 'names survive'({ expect }) {
      await expect('cat', '/top', /1\. Bob won 1 of 1/, { room: 'lobby' });
      await expect('cat', '/no', /^Only Ann can answer/, { room: 'lobby' });
    },

    'an open challenge is extended': lifetimes({ extended: 1, unchanged: 0 }),
  },

  2: {
    'a win is undone, and counts once when it is won again': undoWin,

    async 'a daily streak is kept, in the east too, and is the best so far'({ expect }) {
      await expect('winner', '/stats', /Daily streak: 5\. Best: 5\./);
      await expect('winner', '/set timezone +14', /UTC\+14/);
      await expect('winner', '/stats', /Daily streak: 5\. Best: 5\./);
    },

    'languages, proposed commands and what 1.0 left behind are rewritten': checkRewrites,

    async 'a solved challenge counts once, and gives no second first try'({ expect, query }) {
      const code = codeOf(query, 'badger');
      await expect('pupil', 'stats', /my words: played 2, won 2, streak 2/);
      await expect('pupil', `play ${code}`, /Word 2 of 2/);
      await expect('pupil', 'heron', /You solved 2 of 2, with 1 miss/);
      await expect('pupil', 'stats', /my words: played 3, won 3, streak 3/);
      await expect('pupil', `play ${code}`, /this is practice/);
      await expect('pupil', 'badger', /You win!/);
      await expect('teacher', `results ${code}`, /^1 player so far:\n.*solved 2 of 2, 1 miss/);
    },

    async "a room's lost challenge stays lost"({ expect, query }) {
      const code = codeOf(query, 'otter');
      await expect('ann', `play ${code}`, /this is practice/);
      await expect('ann', 'otter', /You win!/);
      await expect('teacher2', `results ${code}`, /^1 player so far:\n1\. A room: not solved/);
    },

    async 'names survive, in old results and in new ones'({ expect, query }) {
      await expect(
        'teacher',
        `results ${codeOf(query, 'badger')}`,
        /1\. Zoë: 1 of 2 done, 1 solved/,
      );
      await expect('cat', '/top', /1\. Bob won 1 of 1/, { room: 'lobby' });
      await expect('pupil', '/give up', /./);
      await expect('pupil', `play ${codeOf(query, 'otter')}`, /A challenge!/);
      await expect('pupil', 'otter', /You win!/);
      await expect('teacher2', 'results', /1\. Zoë: solved, 0 misses/);
    },

    'open challenges are extended, but not a race or a daily word': lifetimes({
      extended: 4,
      unchanged: 2,
    }),
  },
};

/**
 * Each test's name and body, for one engine. `newDatabase` gives an empty one, and `sql` runs
 * statements on it.
 */
export const upgradeTests = (engine, newDatabase, sql) =>
  Object.entries(cases).flatMap(([schema, checks]) =>
    Object.entries(checks).map(([name, check]) => [
      `from schema ${schema} on ${engine}, ${name}`,
      () => {
        const db = newDatabase();
        const query = (statements) => sql(db, statements);
        query(fixture(engine, schema) + (schema === '2' ? raceAndWin() + rowsToRewrite() : ''));
        return withServer({ db }, (server) => {
          const expect = async (player, text, reply, fields) =>
            assert.match((await server.say(player, text, fields)).reply, reply);
          return check({ expect, query });
        })();
      },
    ]),
  );
