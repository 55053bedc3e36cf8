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
