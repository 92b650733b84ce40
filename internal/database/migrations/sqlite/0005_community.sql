-- +goose Up

-- A server has a row once its admins have changed something.
CREATE TABLE servers (
    server_id INTEGER PRIMARY KEY,
    settings  TEXT NOT NULL -- games.Settings as JSON
) STRICT;

CREATE TABLE blocks (
    server_id INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id)
) STRICT, WITHOUT ROWID;

-- The public messages that each person has caused lately.
CREATE TABLE posts (
    user_id    INTEGER NOT NULL, -- a digest of it, as pings.inviter_id is from now on
    channel_id INTEGER NOT NULL,
    id         INTEGER NOT NULL, -- of the interaction
    at         INTEGER NOT NULL,
    PRIMARY KEY (user_id, channel_id, id)
) STRICT, WITHOUT ROWID;

-- The deletions that have been asked for and are not finished.
CREATE TABLE erasures (
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL, -- whose records go; -1 for everything, everywhere
    PRIMARY KEY (user_id, server_id)
) STRICT, WITHOUT ROWID;

-- 1 for a person in a match that has not ended, so that finding those takes no walk through their history.
ALTER TABLE participants ADD COLUMN running INTEGER NOT NULL DEFAULT 0;
UPDATE participants SET running = 1 WHERE user_id > 0 AND match_id IN (SELECT id FROM matches WHERE deadline IS NOT NULL);
CREATE INDEX participants_running ON participants (user_id) WHERE running = 1;

-- The seasons that have ended. A server's first is number 1.
CREATE TABLE seasons (
    server_id INTEGER NOT NULL,
    season    INTEGER NOT NULL,
    ended_at  INTEGER NOT NULL,
    PRIMARY KEY (server_id, season)
) STRICT, WITHOUT ROWID;

ALTER TABLE results ADD COLUMN season INTEGER NOT NULL DEFAULT 1;

-- One person's ranked wins in a season, written with their results.
CREATE TABLE standings (
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    season    INTEGER NOT NULL,
    game      TEXT    NOT NULL,
    beaten    INTEGER NOT NULL, -- different people; all former players count as one
    wins      INTEGER NOT NULL,
    innings   INTEGER NOT NULL, -- of those wins together; 0 in a game for two
    PRIMARY KEY (user_id, server_id, season, game)
) STRICT, WITHOUT ROWID;

INSERT INTO standings
    SELECT user_id, server_id, 1, game, count(DISTINCT nullif(opponent_id, -1)), count(*), sum(CASE WHEN game = 'baseball' THEN innings ELSE 0 END)
    FROM results WHERE outcome = 'win' AND level = 0 AND game <> 'daily' AND server_id <> 0 GROUP BY user_id, server_id, game;

CREATE INDEX standings_order ON standings (server_id, season, game, beaten DESC, wins DESC, innings, user_id);

DROP INDEX records_leaderboard;
ALTER TABLE records DROP COLUMN standing;
ALTER TABLE records DROP COLUMN beaten;
