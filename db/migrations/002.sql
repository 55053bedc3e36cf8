-- The word that the bot has named, those that the player has denied (one a line), and how many
-- answers were made for the player when they confirmed it.
ALTER TABLE conversations ADD COLUMN named TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN denied TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN confirmed_answers BIGINT NOT NULL DEFAULT 0;

-- What the bot's last reply asked for, and a hash of whom it asked. See store_prompt in db/store.h.
ALTER TABLE conversations ADD COLUMN prompt_kind BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN prompt_text TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN prompt_player BIGINT NOT NULL DEFAULT 0;

-- The player's latest results as the setter of the word. See server/chat/play/record.c.
ALTER TABLE players ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN history_streak BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN history_best BIGINT NOT NULL DEFAULT 0;

-- The strategy that a rematch has been offered with, and whether the player has been told of psychic.
ALTER TABLE conversations ADD COLUMN rematch TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN knows_psychic BIGINT NOT NULL DEFAULT 0;

-- Points in all and in the latest week that had any, and the start of the last game that was counted
-- as played. An earlier win is worth a point.
ALTER TABLE scores ADD COLUMN points BIGINT NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN week BIGINT NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN week_points BIGINT NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN game BIGINT NOT NULL DEFAULT 0;
UPDATE scores SET points = won;

-- A room's leaderboards, in their order.
CREATE INDEX scores_by_rank ON scores (room, points DESC, won DESC, played, player) WHERE played > 0;
CREATE INDEX scores_by_week ON scores (room, week, week_points DESC, player) WHERE week_points > 0;

-- Players who have asked to be forgotten, and whose stored replies are still being deleted.
CREATE TABLE forgotten (
    player TEXT PRIMARY KEY,
    asked BIGINT NOT NULL
) WITHOUT ROWID;

-- Roughly when a server last ran, by which the next can tell whether its clock has jumped.
ALTER TABLE probes ADD COLUMN last_run BIGINT NOT NULL DEFAULT 0;

-- The game's clue, the word that the bot was told after losing, its topic, and its place in a challenge.
ALTER TABLE conversations ADD COLUMN clue TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN told TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN topic TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN challenge TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN challenge_place BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN challenge_size BIGINT NOT NULL DEFAULT 0;

-- The turns at which the game began and last changed, and the time of that; the places that have been
-- picked for the open question; and a hash of who guessed last, where a room takes turns.
ALTER TABLE conversations ADD COLUMN started BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN changed BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN moved BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN picks TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN guesser BIGINT NOT NULL DEFAULT 0;

-- What outlasts a game. `settings` has the name and then each store_setting, parted by tabs.
ALTER TABLE conversations ADD COLUMN settings TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN has_new_settings BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN daily_day BIGINT NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN daily_streak BIGINT NOT NULL DEFAULT 0;

-- The game's language and alphabet, which are empty for English, and its secret as it is spelt.
ALTER TABLE conversations ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN alphabet TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN spelling TEXT NOT NULL DEFAULT '';

-- A challenge is a list. `entries` has a line for each secret: itself, its clue, its category, the
-- bot's mark and its spelling, parted by tabs. If it is empty, `secret` is the only one.
ALTER TABLE challenges ADD COLUMN entries TEXT NOT NULL DEFAULT '';
ALTER TABLE challenges ADD COLUMN size BIGINT NOT NULL DEFAULT 1;
ALTER TABLE challenges ADD COLUMN level TEXT NOT NULL DEFAULT 'moderate';
ALTER TABLE challenges ADD COLUMN lives BIGINT NOT NULL DEFAULT 9;
ALTER TABLE challenges ADD COLUMN is_drawn BIGINT NOT NULL DEFAULT 0; -- so its owner can play too
ALTER TABLE challenges ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE challenges ADD COLUMN alphabet TEXT NOT NULL DEFAULT '';

-- How a player or a room has done at a challenge. See store_result in db/extras.h.
CREATE TABLE results (
    code TEXT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    marks TEXT NOT NULL DEFAULT '',
    room BIGINT NOT NULL DEFAULT 0,
    played BIGINT NOT NULL DEFAULT 0,
    solved BIGINT NOT NULL DEFAULT 0,
    misses BIGINT NOT NULL DEFAULT 0,
    place BIGINT NOT NULL DEFAULT 0, -- of the secret that was played last...
    moves TEXT NOT NULL DEFAULT '',  -- ...and its moves
    PRIMARY KEY (code, player)
) WITHOUT ROWID;

CREATE INDEX results_by_player ON results (player);
CREATE INDEX results_by_rank ON results (code, solved DESC, misses, player) WHERE played > 0;
