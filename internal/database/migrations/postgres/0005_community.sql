-- The twin of ../sqlite/0005_community.sql, which explains the columns.

-- +goose Up

CREATE TABLE servers (
    server_id BIGINT PRIMARY KEY,
    settings  TEXT NOT NULL
);

CREATE TABLE blocks (
    server_id BIGINT NOT NULL,
    user_id   BIGINT NOT NULL,
    PRIMARY KEY (server_id, user_id)
);

CREATE TABLE posts (
    user_id    BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    id         BIGINT NOT NULL,
    at         BIGINT NOT NULL,
    PRIMARY KEY (user_id, channel_id, id)
);

CREATE TABLE erasures (
    user_id   BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    PRIMARY KEY (user_id, server_id)
);

ALTER TABLE participants ADD COLUMN running BIGINT NOT NULL DEFAULT 0;
UPDATE participants SET running = 1 WHERE user_id > 0 AND match_id IN (SELECT id FROM matches WHERE deadline IS NOT NULL);
CREATE INDEX participants_running ON participants (user_id) WHERE running = 1;

CREATE TABLE seasons (
    server_id BIGINT NOT NULL,
    season    BIGINT NOT NULL,
    ended_at  BIGINT NOT NULL,
    PRIMARY KEY (server_id, season)
);

ALTER TABLE results ADD COLUMN season BIGINT NOT NULL DEFAULT 1;

CREATE TABLE standings (
    user_id   BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    season    BIGINT NOT NULL,
    game      TEXT   NOT NULL,
    beaten    BIGINT NOT NULL,
    wins      BIGINT NOT NULL,
    innings   BIGINT NOT NULL,
    PRIMARY KEY (user_id, server_id, season, game)
);

INSERT INTO standings
    SELECT user_id, server_id, 1, game, count(DISTINCT nullif(opponent_id, -1)), count(*), sum(CASE WHEN game = 'baseball' THEN innings ELSE 0 END)
    FROM results WHERE outcome = 'win' AND level = 0 AND game <> 'daily' AND server_id <> 0 GROUP BY user_id, server_id, game;

CREATE INDEX standings_order ON standings (server_id, season, game, beaten DESC, wins DESC, innings, user_id);

DROP INDEX records_leaderboard;
ALTER TABLE records DROP COLUMN standing;
ALTER TABLE records DROP COLUMN beaten;
