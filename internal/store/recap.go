package store

import (
	"context"

	"recess/games"
)

// ClaimRecap reports whether the caller is the first to ask on a day, and so the one
// to post the server's recap. All but the first few get their answer from a read.
func (s *Store) ClaimRecap(ctx context.Context, server ServerID, day games.Day) (first bool, err error) {
	const unclaimed = ` WHERE server_id = $1 AND recap_day < $2`
	available, err := value[bool](s.read(ctx), `SELECT EXISTS (SELECT 1 FROM servers`+unclaimed+`)`, server, day)
	if err != nil || !available {
		return false, err
	}
	err = s.write(ctx, func(q session) error {
		claimed, err := q.ExecCount(`UPDATE servers SET recap_day = $2`+unclaimed, server, day)
		first = claimed > 0
		return err
	})
	return first && err == nil, err
}

// ReleaseRecap undoes a claim.
func (s *Store) ReleaseRecap(ctx context.Context, server ServerID, day games.Day) error {
	return s.db.Exec(ctx, `UPDATE servers SET recap_day = recap_day - 1
		WHERE server_id = $1 AND recap_day = $2`, server, day)
}
