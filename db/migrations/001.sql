-- Times are seconds since 1970. Boards and words are folded text, with _ for a blank.

-- One row for each private chat or room, holding its current or last game.
CREATE TABLE conversations (
    key TEXT PRIMARY KEY,
    updated BIGINT NOT NULL,
    turn BIGINT NOT NULL,           -- goes up with every change
    mode TEXT NOT NULL,
    lives BIGINT NOT NULL,
    strategy TEXT NOT NULL,
    start TEXT NOT NULL,            -- the shape of the player's word, or the bot's secret
    question TEXT NOT NULL,
    level TEXT NOT NULL,
    is_phrase BIGINT NOT NULL,
    category TEXT NOT NULL,
    moves TEXT NOT NULL,            -- see db/moves.h
    starter TEXT NOT NULL,          -- empty in a private chat
    starter_name TEXT NOT NULL,
    awaits_word BIGINT NOT NULL,
    last_remark BIGINT NOT NULL,
    played_before BIGINT NOT NULL,  -- the player's record before this game ended, for undo
    streak_before BIGINT NOT NULL,
    best_before BIGINT NOT NULL
) WITHOUT ROWID;

CREATE INDEX conversations_by_starter ON conversations (starter) WHERE starter <> '';

CREATE TABLE players (
    key TEXT PRIMARY KEY,
    strategy TEXT NOT NULL,         -- empty until the player chooses one
    setting_played BIGINT NOT NULL, -- games in which the player set the word
    setting_won BIGINT NOT NULL,
    setting_streak BIGINT NOT NULL,
    setting_best BIGINT NOT NULL,
    guessing_played BIGINT NOT NULL,
    guessing_won BIGINT NOT NULL,
    guessing_streak BIGINT NOT NULL,
    guessing_best BIGINT NOT NULL,
    recent TEXT NOT NULL            -- see server/chat/secrets.c
) WITHOUT ROWID;

CREATE TABLE challenges (
    code TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    secret TEXT NOT NULL,
    expires BIGINT NOT NULL
) WITHOUT ROWID;

CREATE INDEX challenges_by_owner ON challenges (owner);

-- Each room's leaderboard.
CREATE TABLE scores (
    room TEXT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    played BIGINT NOT NULL,
    won BIGINT NOT NULL,
    PRIMARY KEY (room, player)
) WITHOUT ROWID;

CREATE INDEX scores_by_player ON scores (player);

-- Replies, kept so that a message that is delivered again moves nothing.
CREATE TABLE deliveries (
    player TEXT NOT NULL,
    id TEXT NOT NULL,
    received BIGINT NOT NULL,
    reply TEXT NOT NULL,            -- see server/chat/reply.h
    PRIMARY KEY (player, id)
) WITHOUT ROWID;

-- The bot's remarks. The operator owns this table.
CREATE TABLE responses (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (kind, text)
);

-- Each shipped remark that has been offered to `responses`, so that one removed stays removed.
CREATE TABLE seeded_responses (
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (kind, text)
) WITHOUT ROWID;

-- One row, which /readyz writes to show that a commit can be made.
CREATE TABLE probes (count BIGINT NOT NULL);

INSERT INTO probes (count) VALUES (0);
