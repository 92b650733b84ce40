-- The twin of ../sqlite/0007_board_state.sql, which explains the columns.

-- +goose Up
-- Times are written into the JSON with the session's offset, which Go reads only in whole minutes.
SET LOCAL TIME ZONE 'UTC';

ALTER TABLE matches ADD COLUMN board TEXT NOT NULL DEFAULT '{}';
ALTER TABLE matches ADD COLUMN due_at BIGINT;
ALTER TABLE matches ADD COLUMN queue BIGINT NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN claimed_until BIGINT NOT NULL DEFAULT 0;

UPDATE matches SET due_at = least(edit_due, deadline), board = json_build_object(
    'wanted', 2,
    'turn_from', CASE WHEN board_lag = 3 THEN 2 ELSE 1 END,
    'seen_at', CASE WHEN board_lag < 3 THEN to_timestamp(touched_at / 1000.0) END,
    'posting', CASE WHEN game = 'baseball' OR state LIKE '%"reposted":true%' THEN 2 ELSE 1 END,
    'current', CASE WHEN message_id <> 0 THEN json_build_object(
        'id', message_id,
        'token', token,
        'token_at', to_timestamp(greatest(token_at, 0) / 1000.0),
        'shows', CASE WHEN board_lag = 0 THEN 2 ELSE 1 END,
        'moves', (length(state) - length(replace(state, '"play":', ''))) / 7) END,
    'posts', CASE WHEN message_id = 0 AND token <> '' THEN json_build_array(json_build_object(
        'interaction', id,
        'token', token,
        'token_at', to_timestamp(greatest(token_at, 0) / 1000.0),
        'shows', CASE WHEN board_lag = 0 THEN 2 ELSE 0 END,
        'busy_until', to_timestamp(greatest(token_at, 0) / 1000.0))) END,
    'reminder', CASE WHEN reminder_id <> 0 THEN json_build_object(
        'id', reminder_id,
        'token', reminder_token,
        'token_at', to_timestamp(reminder_token_at / 1000.0),
        'follow_up', true,
        'board', message_id,
        'deadline', to_timestamp(deadline / 1000.0)) END);

DROP INDEX matches_edit;
ALTER TABLE matches DROP COLUMN edit_due;
ALTER TABLE matches DROP COLUMN board_lag;
ALTER TABLE matches DROP COLUMN message_id;
ALTER TABLE matches DROP COLUMN token;
ALTER TABLE matches DROP COLUMN token_at;
ALTER TABLE matches DROP COLUMN reminder_id;
ALTER TABLE matches DROP COLUMN reminder_token;
ALTER TABLE matches DROP COLUMN reminder_token_at;

CREATE INDEX matches_due ON matches (queue, due_at) WHERE due_at IS NOT NULL;

DROP INDEX matches_deadline;
CREATE INDEX matches_running ON matches (id) WHERE ended_at IS NULL;
