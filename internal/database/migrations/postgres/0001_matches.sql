-- The twin of ../sqlite/0001_matches.sql, which explains the columns.

-- +goose Up
CREATE TABLE matches (
    id              BIGINT PRIMARY KEY,
    version         BIGINT NOT NULL,
    game            TEXT   NOT NULL,
    server_id       BIGINT NOT NULL,
    channel_id      BIGINT NOT NULL,
    language        TEXT   NOT NULL,
    rematch_of      BIGINT,
    day             BIGINT,
    daily_player_id BIGINT,
    challenger_id   BIGINT,
    touched_at      BIGINT NOT NULL,
    deadline        BIGINT,
    ended_at        BIGINT,
    edit_due        BIGINT,
    message_id      BIGINT NOT NULL,
    token           TEXT   NOT NULL,
    token_at        BIGINT NOT NULL,
    state           TEXT   NOT NULL
);

CREATE UNIQUE INDEX matches_channel ON matches (channel_id) WHERE game = 'baseball' AND ended_at IS NULL;
CREATE UNIQUE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE UNIQUE INDEX matches_daily ON matches (daily_player_id, server_id, day) WHERE daily_player_id IS NOT NULL;
CREATE INDEX matches_challenger ON matches (challenger_id) WHERE challenger_id IS NOT NULL;
CREATE INDEX matches_deadline ON matches (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX matches_ended ON matches (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX matches_edit ON matches (edit_due) WHERE edit_due IS NOT NULL;

CREATE TABLE participants (
    match_id BIGINT NOT NULL,
    seat     BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    PRIMARY KEY (match_id, seat)
);

CREATE INDEX participants_user ON participants (user_id);

CREATE TABLE interactions (
    id       BIGINT PRIMARY KEY,
    match_id BIGINT NOT NULL,
    at       BIGINT NOT NULL
);

CREATE TABLE pings (
    inviter_id BIGINT NOT NULL,
    invited_id BIGINT NOT NULL,
    at         BIGINT NOT NULL,
    PRIMARY KEY (inviter_id, invited_id)
);

CREATE TABLE health_checks (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL
);
