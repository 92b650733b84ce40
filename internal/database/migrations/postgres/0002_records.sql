-- The twin of ../sqlite/0002_records.sql, which explains the columns.

-- +goose Up

CREATE TABLE results (
    user_id     BIGINT NOT NULL,
    server_id   BIGINT NOT NULL,
    opponent_id BIGINT NOT NULL,
    game        TEXT   NOT NULL,
    outcome     TEXT   NOT NULL,
    match_id    BIGINT NOT NULL,
    level       BIGINT NOT NULL,
    innings     BIGINT NOT NULL,
    day         BIGINT NOT NULL,
    PRIMARY KEY (user_id, server_id, opponent_id, game, outcome, match_id)
);

CREATE TABLE records (
    user_id     BIGINT NOT NULL,
    server_id   BIGINT NOT NULL,
    game        TEXT   NOT NULL,
    level       BIGINT NOT NULL,
    wins        BIGINT NOT NULL,
    draws       BIGINT NOT NULL,
    losses      BIGINT NOT NULL,
    streak      BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    beaten      BIGINT NOT NULL,
    solves      TEXT   NOT NULL,
    standing    BIGINT NOT NULL,
    PRIMARY KEY (user_id, server_id, game, level)
);

CREATE INDEX records_leaderboard ON records (server_id, game, standing DESC, user_id) WHERE standing > 0;

CREATE TABLE daily_secrets (
    day       BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    secret    BIGINT NOT NULL,
    PRIMARY KEY (day, server_id)
);
