package store

import (
	"context"
	"time"

	"recess/games"
)

// pruneBatch is small, so that a move never waits long behind a prune.
const pruneBatch = 200

// A Retention says how long each thing is kept after its use.
type Retention struct{ Matches, Interactions, Pings, Posts time.Duration }

// Prune deletes one small batch of what has outlived its use, and reports
// whether there may be more. Results and records stay.
// A match of a forgotten server goes as soon as the sweep has no step left for it.
func (s *Store) Prune(ctx context.Context, keep Retention, now time.Time) (more bool, err error) {
	before := func(age time.Duration) int64 { return now.Add(-age).UnixMilli() }
	err = s.write(ctx, func(q session) error {
		old, err := column[games.MatchID](q, `DELETE FROM matches WHERE id IN
			(SELECT id FROM matches WHERE ended_at < $1 AND (ended_at <> $3 OR due_at IS NULL)
			ORDER BY ended_at LIMIT $2) RETURNING id`, before(keep.Matches), pruneBatch, endedLongAgo)
		if err != nil {
			return err
		}
		for _, id := range old {
			if err := q.Exec(`DELETE FROM participants WHERE match_id = $1`, id); err != nil {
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
				(SELECT id FROM interactions ORDER BY id LIMIT $2)`, before(keep.Interactions)},
			{`DELETE FROM pings WHERE at < $1 AND (inviter_id, invited_id) IN
				(SELECT inviter_id, invited_id FROM pings WHERE at < $1 LIMIT $2)`, before(keep.Pings)},
			{`DELETE FROM posts WHERE (user_id, channel_id, id) IN
				(SELECT user_id, channel_id, id FROM posts WHERE at < $1 LIMIT $2)`, before(keep.Posts)},
		} {
			n, err := q.ExecCount(prune.statement, prune.before, pruneBatch)
			if err != nil {
				return err
			}
			more = more || n == pruneBatch
		}
		return nil
	})
	return more, err
}
