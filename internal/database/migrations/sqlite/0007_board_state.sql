-- +goose Up

-- All that is known of the match's messages: a board.State as JSON.
ALTER TABLE matches ADD COLUMN board TEXT NOT NULL DEFAULT '{}';
-- When the sweep's next step on the match is due, its deadline included; NULL if it has none.
ALTER TABLE matches ADD COLUMN due_at INTEGER;
-- Which of the sweep's queues that step waits in: a store.Queue.
ALTER TABLE matches ADD COLUMN queue INTEGER NOT NULL DEFAULT 0;
-- Until when the match is left to the instance that has claimed it.
ALTER TABLE matches ADD COLUMN claimed_until INTEGER NOT NULL DEFAULT 0;

-- Revision 2 is wanted. A board that lagged shows 1, and if it lacked the turn (lag 3), the turn is from 2.
-- A token with no message ID belongs to a post that has yet to be identified.
UPDATE matches SET due_at = min(coalesce(edit_due, deadline), coalesce(deadline, edit_due)), board = json_object(
    'wanted', 2,
    'turn_from', CASE WHEN board_lag = 3 THEN 2 ELSE 1 END,
    'seen_at', CASE WHEN board_lag < 3 THEN strftime('%Y-%m-%dT%H:%M:%fZ', touched_at / 1000.0, 'unixepoch') END,
    'posting', CASE WHEN game = 'baseball' OR state LIKE '%"reposted":true%' THEN 2 ELSE 1 END,
    'current', CASE WHEN message_id <> 0 THEN json_object(
        'id', message_id,
        'token', token,
        'token_at', strftime('%Y-%m-%dT%H:%M:%fZ', max(token_at, 0) / 1000.0, 'unixepoch'),
        'shows', CASE WHEN board_lag = 0 THEN 2 ELSE 1 END,
        'moves', (length(state) - length(replace(state, '"play":', ''))) / 7) END,
    'posts', CASE WHEN message_id = 0 AND token <> '' THEN json_array(json_object(
        'interaction', id,
        'token', token,
        'token_at', strftime('%Y-%m-%dT%H:%M:%fZ', max(token_at, 0) / 1000.0, 'unixepoch'),
        'shows', CASE WHEN board_lag = 0 THEN 2 ELSE 0 END,
        'busy_until', strftime('%Y-%m-%dT%H:%M:%fZ', max(token_at, 0) / 1000.0, 'unixepoch'))) END,
    'reminder', CASE WHEN reminder_id <> 0 THEN json_object(
        'id', reminder_id,
        'token', reminder_token,
        'token_at', strftime('%Y-%m-%dT%H:%M:%fZ', reminder_token_at / 1000.0, 'unixepoch'),
        'follow_up', json('true'),
        'board', message_id,
        'deadline', strftime('%Y-%m-%dT%H:%M:%fZ', deadline / 1000.0, 'unixepoch')) END);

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

-- Find the running matches by ended_at. An index on deadline would be rewritten by every move.
DROP INDEX matches_deadline;
CREATE INDEX matches_running ON matches (id) WHERE ended_at IS NULL;
