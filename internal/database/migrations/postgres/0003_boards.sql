-- The twin of ../sqlite/0003_boards.sql, which explains the columns.

-- +goose Up
ALTER TABLE matches ADD COLUMN board_lag BIGINT NOT NULL DEFAULT 0;
UPDATE matches SET board_lag = 3 WHERE edit_due IS NOT NULL;
ALTER TABLE interactions ADD COLUMN answer TEXT NOT NULL DEFAULT '{}';

CREATE INDEX matches_channel_ended ON matches (channel_id, ended_at) WHERE game = 'baseball' AND ended_at IS NOT NULL;
CREATE INDEX matches_duels ON matches (channel_id) WHERE game = 'duel' AND ended_at IS NULL;
