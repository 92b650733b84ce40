-- +goose Up

-- How far the match's message is behind it: a store.Lag, 0 if it is not.
ALTER TABLE matches ADD COLUMN board_lag INTEGER NOT NULL DEFAULT 0;

-- An edit was due only after a reply was lost, or an ending that nobody clicked for.
UPDATE matches SET board_lag = 3 WHERE edit_due IS NOT NULL;

-- How the interaction was answered, so that a second delivery can say the same.
ALTER TABLE interactions ADD COLUMN answer TEXT NOT NULL DEFAULT '{}';

-- A typed guess looks for a game that has just ended in its channel, and for a duel there.
CREATE INDEX matches_channel_ended ON matches (channel_id, ended_at) WHERE game = 'baseball' AND ended_at IS NOT NULL;
CREATE INDEX matches_duels ON matches (channel_id) WHERE game = 'duel' AND ended_at IS NULL;
