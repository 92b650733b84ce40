-- The twin of ../sqlite/0004_anywhere.sql, which explains the columns.

-- +goose Up
ALTER TABLE matches ADD COLUMN outside BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN reminder_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN reminder_token TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN reminder_token_at BIGINT NOT NULL DEFAULT 0;

CREATE TABLE muted (
    user_id BIGINT PRIMARY KEY
);
