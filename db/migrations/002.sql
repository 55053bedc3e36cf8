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

-- Whether `rematch` is against psychic, and whether the player has been told of that strategy.
ALTER TABLE conversations ADD COLUMN rematches_psychic BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN knows_psychic BIGINT NOT NULL DEFAULT 0;

-- A room's leaderboard, in its order.
CREATE INDEX scores_by_rank ON scores (room, won DESC, played, player) WHERE played > 0;

-- Players who have asked to be forgotten, and whose stored replies are still being deleted.
CREATE TABLE forgotten (
    player TEXT PRIMARY KEY,
    asked BIGINT NOT NULL
) WITHOUT ROWID;

-- Roughly when a server last ran, by which the next can tell whether its clock has jumped.
ALTER TABLE probes ADD COLUMN last_run BIGINT NOT NULL DEFAULT 0;
