-- A challenge that someone set lasts a year from its last use, where it lasted 7 days.
UPDATE challenges SET expires = expires + (365 - 7) * 86400 WHERE is_drawn = 0;

-- A player's name is their own. A room has one too, and `named_by` is the player who gave it.
ALTER TABLE players ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN named_by TEXT NOT NULL DEFAULT '';
CREATE INDEX conversations_by_namer ON conversations (named_by) WHERE named_by <> '';

-- The name was the first field of `settings`. The engines have no function in common that finds a
-- tab, so `ltrim` strips every character but the tab to come to the first one.
UPDATE conversations
SET name = substr(settings, 1, length(settings) - length(ltrim(settings, replace(settings, '	', '')))),
    settings = substr(ltrim(settings, replace(settings, '	', '')), 2)
WHERE settings <> '';

-- A room's key has "#" after its gateway's name. A private chat's key is its player's.
INSERT INTO players (key, name, strategy, setting_played, setting_won, setting_streak, setting_best,
                     guessing_played, guessing_won, guessing_streak, guessing_best, recent)
SELECT key, name, '', 0, 0, 0, 0, 0, 0, 0, 0, '' FROM conversations
WHERE name <> '' AND ltrim(key, 'abcdefghijklmnopqrstuvwxyz') NOT LIKE '#%'
ON CONFLICT (key) DO UPDATE SET name = excluded.name;
UPDATE conversations SET name = ''
WHERE name <> '' AND ltrim(key, 'abcdefghijklmnopqrstuvwxyz') NOT LIKE '#%';

-- The order in which a conversation is reading a challenge's results. See db/standings.c.
CREATE TABLE rankings (
    conversation TEXT PRIMARY KEY,
    code TEXT NOT NULL,
    updated BIGINT NOT NULL,
    players TEXT NOT NULL
) WITHOUT ROWID;

-- When a result was last played, if that is known, and its row's id: see give_id in db/results.c.
ALTER TABLE results ADD COLUMN played_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN id BIGINT NOT NULL DEFAULT 0;
UPDATE results SET id = begun.number * 100
FROM (SELECT code, player, row_number() OVER (PARTITION BY code ORDER BY player) AS number
      FROM results WHERE played > 0 OR marks LIKE '%?%') AS begun
WHERE results.code = begun.code AND results.player = begun.player;
CREATE INDEX results_by_id ON results (code, id);

-- The clue that the free hint will show.
ALTER TABLE conversations ADD COLUMN hidden_clue TEXT NOT NULL DEFAULT '';

-- `entries` holds all of a challenge's secrets. Release 1.0 had one, in `secret`.
UPDATE challenges SET entries = secret || '				
' WHERE entries = '';
ALTER TABLE challenges DROP COLUMN secret;

-- English is stored by its code, like any other language and alphabet.
UPDATE challenges SET language = 'en' WHERE language = '';
UPDATE challenges SET alphabet = 'en' WHERE alphabet = '';
UPDATE conversations
SET language = coalesce(nullif(language, ''), 'en'), alphabet = coalesce(nullif(alphabet, ''), 'en')
WHERE language = '' OR alphabet = '';

-- A 1.0 server could share a database with 1.1, and moved games on without clearing 1.1's columns.
UPDATE conversations SET awaits_word = 0 WHERE awaits_word <> 0 AND mode <> 'bot_guesses';
UPDATE conversations SET clue = '', challenge = '', spelling = ''
WHERE clue || challenge || spelling <> '' AND mode <> 'player_guesses';
-- Confirmed answers belong to a finished game, and are among its moves, which have a line each.
UPDATE conversations SET confirmed_answers = 0
WHERE confirmed_answers <> 0
  AND (question <> '' OR confirmed_answers > length(moves) - length(replace(moves, '
', '')));
-- A named word is sure to fit the board only if nothing has happened since 1.1 last changed the game.
UPDATE conversations SET named = '' WHERE named <> '' AND (question = '' OR turn <> changed);

-- A command that waits for the player's consent is stored in its one exact spelling:
-- "0" becomes "no.", "hangman: _____" becomes "new 5", and "A, E" becomes "A E".
UPDATE conversations SET prompt_text = 'no.' WHERE prompt_kind = 1 AND prompt_text = '0';
UPDATE conversations SET prompt_text = 'new ' || length(substr(prompt_text, 10))
WHERE prompt_kind = 1 AND prompt_text <> 'hangman: ' AND rtrim(prompt_text, '_') = 'hangman: ';
UPDATE conversations SET prompt_text = replace(prompt_text, ', ', ' ')
WHERE prompt_kind = 1 AND prompt_text LIKE '_, %';

-- The daily word turns at the player's midnight. Each was played by the end of its day in UTC.
ALTER TABLE conversations ADD COLUMN daily_time BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN daily_best BIGINT NOT NULL DEFAULT 0;
UPDATE conversations SET daily_time = (daily_day + 1) * 86400 - 1, daily_best = daily_streak
WHERE daily_day <> 0;

-- A race is a challenge that the bot drew, other than a daily word, whose code starts with "-".
ALTER TABLE conversations ADD COLUMN is_race BIGINT NOT NULL DEFAULT 0;
UPDATE conversations SET is_race = 1
WHERE challenge IN (SELECT code FROM challenges WHERE is_drawn <> 0 AND code NOT LIKE '-%');

-- This flag becomes a bit for each setting that has changed. Any of level, lives, topic and language may have.
UPDATE conversations SET has_new_settings = 1 + 2 + 4 + 16 WHERE has_new_settings <> 0;

-- The order in which an owner set their challenges, for `host`.
ALTER TABLE challenges ADD COLUMN ordinal BIGINT NOT NULL DEFAULT 0;

-- A challenge has a title, may be closed to new tries, and is managed through a private link.
ALTER TABLE challenges ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE challenges ADD COLUMN is_closed BIGINT NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN key_digest TEXT NOT NULL DEFAULT '';
CREATE TABLE managers (
    code TEXT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (code, player)
) WITHOUT ROWID;
CREATE INDEX managers_by_player ON managers (player);
