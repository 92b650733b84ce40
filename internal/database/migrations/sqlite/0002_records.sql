-- +goose Up

-- One row for each person whom a finished match counts for. Rows outlive their match.
CREATE TABLE results (
    user_id     INTEGER NOT NULL,
    server_id   INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL, -- -1 the computer, -2 forgotten
    game        TEXT    NOT NULL,
    outcome     TEXT    NOT NULL,
    match_id    INTEGER NOT NULL,
    level       INTEGER NOT NULL, -- 0 unless the computer had a seat
    innings     INTEGER NOT NULL, -- 0 unless the secret was found
    day         INTEGER NOT NULL, -- 0 unless it was a daily game
    PRIMARY KEY (user_id, server_id, opponent_id, game, outcome, match_id)
) STRICT, WITHOUT ROWID;

-- The totals of results, written with them.
CREATE TABLE records (
    user_id     INTEGER NOT NULL,
    server_id   INTEGER NOT NULL,
    game        TEXT    NOT NULL,
    level       INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    draws       INTEGER NOT NULL,
    losses      INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    beaten      INTEGER NOT NULL,
    solves      TEXT    NOT NULL, -- games.Solves as JSON
    standing    INTEGER NOT NULL, -- games.Record.Standing
    PRIMARY KEY (user_id, server_id, game, level)
) STRICT, WITHOUT ROWID;

CREATE INDEX records_leaderboard ON records (server_id, game, standing DESC, user_id) WHERE standing > 0;

CREATE TABLE daily_secrets (
    day       INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    secret    INTEGER NOT NULL,
    PRIMARY KEY (day, server_id)
) STRICT, WITHOUT ROWID;
