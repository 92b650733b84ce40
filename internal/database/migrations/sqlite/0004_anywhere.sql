-- +goose Up

-- 1 if only a user's own install reaches the channel, so that the bot token opens nothing there.
ALTER TABLE matches ADD COLUMN outside INTEGER NOT NULL DEFAULT 0;

-- The way to a reminder that has yet to be tidied away; as for the board.
ALTER TABLE matches ADD COLUMN reminder_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN reminder_token TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN reminder_token_at INTEGER NOT NULL DEFAULT 0;

-- Those who have turned their reminders off.
CREATE TABLE muted (
    user_id INTEGER PRIMARY KEY
) STRICT;
