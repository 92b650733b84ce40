package store

import (
	"context"

	"recess/games"
)

// Muted reports whether user has turned their reminders off.
func (s *Store) Muted(ctx context.Context, user games.UserID) (bool, error) {
	return value[bool](s.read(ctx), `SELECT EXISTS (SELECT 1 FROM muted WHERE user_id = $1)`, user)
}

// SetMuted turns user's reminders off or on, everywhere.
func (s *Store) SetMuted(ctx context.Context, user games.UserID, muted bool) error {
	if muted {
		return s.db.Exec(ctx, `INSERT INTO muted (user_id) VALUES ($1) ON CONFLICT DO NOTHING`, user)
	}
	return s.db.Exec(ctx, `DELETE FROM muted WHERE user_id = $1`, user)
}
