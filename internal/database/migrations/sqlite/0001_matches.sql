-- Times are Unix milliseconds. A change here needs its twin in ../postgres.

-- +goose Up
CREATE TABLE matches (
    id              INTEGER PRIMARY KEY, -- the interaction that started it
    version         INTEGER NOT NULL,    -- rises with every save
    game            TEXT    NOT NULL,
    server_id       INTEGER NOT NULL,    -- 0 in a direct message
    channel_id      INTEGER NOT NULL,
    language        TEXT    NOT NULL,
    rematch_of      INTEGER,
    day             INTEGER,
    daily_player_id INTEGER,
    challenger_id   INTEGER,             -- while the challenge is unanswered
    touched_at      INTEGER NOT NULL,
    deadline        INTEGER,             -- while it runs
    ended_at        INTEGER,
    edit_due        INTEGER,             -- while its message needs an edit
    message_id      INTEGER NOT NULL,    -- 0 until known
    token           TEXT    NOT NULL,    -- edits the message; empty once spent
    token_at        INTEGER NOT NULL,
    state           TEXT    NOT NULL     -- games.Match as JSON: set-up, log, result
) STRICT;

CREATE UNIQUE INDEX matches_channel ON matches (channel_id) WHERE game = 'baseball' AND ended_at IS NULL;
CREATE UNIQUE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE UNIQUE INDEX matches_daily ON matches (daily_player_id, server_id, day) WHERE daily_player_id IS NOT NULL;
CREATE INDEX matches_challenger ON matches (challenger_id) WHERE challenger_id IS NOT NULL;
CREATE INDEX matches_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_ended ON matches (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX matches_edit ON matches (edit_due) WHERE edit_due IS NOT NULL;

CREATE TABLE participants (
    match_id INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    user_id  INTEGER NOT NULL, -- 0 an open seat, -1 the computer, -2 forgotten
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX participants_user ON participants (user_id);

-- The interactions that wrote something, so that a second delivery does not.
CREATE TABLE interactions (
    id       INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL,
    at       INTEGER NOT NULL
) STRICT;

CREATE TABLE pings (
    inviter_id INTEGER NOT NULL,
    invited_id INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    PRIMARY KEY (inviter_id, invited_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE health_checks (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT;
