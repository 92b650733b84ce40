package store

import (
	"context"
	"time"

	"recess/games"
)

const (
	keepMatches      = 30 * 24 * time.Hour
	keepInteractions = time.Hour
	// pruneBatch is small, so that a move never waits long behind a prune.
	pruneBatch = 200
)

// Running counts the matches that have not ended.
func (s *Store) Running(ctx context.Context) (int, error) {
	return value[int](s.read(ctx), `SELECT count(*) FROM matches WHERE deadline IS NOT NULL`)
}

// Overdue lists up to limit running matches whose deadline has passed, the
// oldest first. It queues with the writes, so a locked SQLite file fails it too.
func (s *Store) Overdue(ctx context.Context, now time.Time, limit int) (overdue []games.MatchID, err error) {
	err = s.write(ctx, func(q session) error {
		overdue, err = column[games.MatchID](q,
			`SELECT id FROM matches WHERE deadline <= $1 ORDER BY deadline LIMIT $2`, now.UnixMilli(), limit)
		return err
	})
	return overdue, err
}

// Postpone moves the deadline of a running match, without reading it.
func (s *Store) Postpone(ctx context.Context, id games.MatchID, until time.Time) error {
	return s.exec(ctx, `UPDATE matches SET deadline = $2 WHERE id = $1 AND ended_at IS NULL`, id, until.UnixMilli())
}

// ClaimEdits takes up to limit matches whose message needs an edit, and keeps
// other instances off them until the given time. An edit that is not reported
// by then falls due again.
func (s *Store) ClaimEdits(ctx context.Context, now, until time.Time, limit int) (claimed []games.MatchID, err error) {
	const due = `SELECT id FROM matches WHERE edit_due <= $1 ORDER BY edit_due LIMIT $2`
	if found, err := column[games.MatchID](s.read(ctx), due, now.UnixMilli(), 1); len(found) == 0 {
		return nil, err
	}
	err = s.write(ctx, func(q session) error {
		lock := " FOR UPDATE SKIP LOCKED"
		if q.sqlite {
			lock = ""
		}
		claimed, err = column[games.MatchID](q, `UPDATE matches SET edit_due = $3 WHERE id IN (`+due+lock+`) RETURNING id`,
			now.UnixMilli(), limit, until.UnixMilli())
		return err
	})
	return claimed, err
}

// ScheduleEdit marks a match's message as needing an edit at the given time.
func (s *Store) ScheduleEdit(ctx context.Context, id games.MatchID, at time.Time) error {
	return s.exec(ctx, `UPDATE matches SET edit_due = $2 WHERE id = $1`, id, at.UnixMilli())
}

// Edited notes that m's message needs no more edits, and drops the token of a
// finished match. If a move overtook the edit, which may have landed on top of
// it, another edit falls due at once.
func (s *Store) Edited(ctx context.Context, m *Match, now time.Time) error {
	return s.exec(ctx, `UPDATE matches SET
		edit_due = CASE WHEN version = $2 THEN NULL ELSE CAST($3 AS BIGINT) END,
		token = CASE WHEN version = $2 AND ended_at IS NOT NULL THEN '' ELSE token END
		WHERE id = $1`, m.ID, m.version, now.UnixMilli())
}

// MoveBoard drops m.Board.Token, which is spent or does not lead to the board,
// and leaves the given message as the way to it. A newer token stays.
func (s *Store) MoveBoard(ctx context.Context, m *Match, message int64) error {
	return s.exec(ctx, `UPDATE matches SET message_id = $3, token = '' WHERE id = $1 AND token = $2`,
		m.ID, m.Board.Token, message)
}

// Unshown is for a save that ended in ErrUnsure, and so in an apology. If it went
// through after all, the message is behind and the token leads to the apology.
// The row is taken either way, so as to wait for a commit that is still under way.
func (s *Store) Unshown(ctx context.Context, m *Match, now time.Time) error {
	return s.exec(ctx, `UPDATE matches SET
		edit_due = CASE WHEN token = $2 THEN CAST($3 AS BIGINT) ELSE edit_due END,
		token = CASE WHEN token = $2 THEN '' ELSE token END
		WHERE id = $1`, m.ID, m.Board.Token, now.UnixMilli())
}

// Prune deletes one small batch of what has outlived its use, and reports
// whether there may be more. Results and records stay.
func (s *Store) Prune(ctx context.Context, now time.Time) (more bool, err error) {
	before := func(age time.Duration) int64 { return now.Add(-age).UnixMilli() }
	err = s.write(ctx, func(q session) error {
		old, err := column[games.MatchID](q, `DELETE FROM matches WHERE id IN
			(SELECT id FROM matches WHERE ended_at < $1 ORDER BY ended_at LIMIT $2) RETURNING id`, before(keepMatches), pruneBatch)
		if err != nil {
			return err
		}
		for _, id := range old {
			if err := q.exec(`DELETE FROM participants WHERE match_id = $1`, id); err != nil {
				return err
			}
		}
		more = len(old) == pruneBatch
		for _, prune := range []struct {
			statement string
			before    int64
		}{
			// Discord's IDs rise with time, so the oldest interactions come first.
			{`DELETE FROM interactions WHERE at < $1 AND id IN
				(SELECT id FROM interactions ORDER BY id LIMIT $2)`, before(keepInteractions)},
			{`DELETE FROM pings WHERE at < $1 AND (inviter_id, invited_id) IN
				(SELECT inviter_id, invited_id FROM pings WHERE at < $1 LIMIT $2)`, before(pingInterval)},
			{`DELETE FROM daily_secrets WHERE (day, server_id) IN
				(SELECT day, server_id FROM daily_secrets WHERE day < $1 LIMIT $2)`, int64(games.DayOf(now.Add(-keepMatches)))},
		} {
			n, err := q.count(prune.statement, prune.before, pruneBatch)
			if err != nil {
				return err
			}
			more = more || n == pruneBatch
		}
		return nil
	})
	return more, err
}
