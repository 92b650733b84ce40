package store

import (
	"context"
	"errors"
	"time"

	"recess/games"
)

// Forget removes user's ID from everything stored, in every server and all at
// once. Their running matches close; their opponents keep their own totals.
// It fails with ErrConflict if someone moved in one of those matches meanwhile.
// A second delivery of the interaction that asked for it deletes nothing more.
func (s *Store) Forget(ctx context.Context, user games.UserID, interaction int64, now time.Time) error {
	err := s.write(ctx, func(q session) error {
		if err := (Tx{q}).Once(interaction, 0, nil, now); err != nil {
			return err
		}
		if err := q.leaveMatches(user, now); err != nil {
			return err
		}
		// Matches are locked before users, as in a save.
		if err := q.lock(user); err != nil {
			return err
		}
		for _, statement := range []string{
			// Two people's results mirror each other, so the user's own lead to all the others.
			`UPDATE results SET opponent_id = -2 WHERE opponent_id = $1
				AND (user_id, server_id) IN (SELECT opponent_id, server_id FROM results WHERE user_id = $1)`,
			`DELETE FROM results WHERE user_id = $1`,
			`DELETE FROM records WHERE user_id = $1`,
			`DELETE FROM muted WHERE user_id = $1`,
			`DELETE FROM pings WHERE inviter_id = $1 OR invited_id = $1`,
		} {
			if err := q.exec(statement, user); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil && !errors.Is(err, ErrDuplicate) {
		return err
	}
	return s.emptyLog(ctx)
}

func (q session) leaveMatches(user games.UserID, now time.Time) error {
	running, err := column[games.MatchID](q, `SELECT id FROM participants JOIN matches ON id = match_id
		WHERE user_id = $1 AND ended_at IS NULL ORDER BY id`, user)
	if err != nil {
		return err
	}
	for _, id := range running {
		m, err := q.load(id)
		if errors.Is(err, ErrDamaged) {
			continue // it cannot be closed, but loses the ID below like a finished one
		}
		if err != nil {
			return err
		}
		m.Forget(user)
		m.Board.Lag, m.Board.Due = max(m.Board.Lag, Stale), now
		if err := q.save(m, now); err != nil {
			return err
		}
	}
	// The channel of a direct message names its user as surely as their ID does.
	err = q.exec(`UPDATE matches SET version = version + 1, daily_player_id = NULL, challenger_id = NULL,
		channel_id = CASE WHEN server_id = 0 THEN 0 ELSE channel_id END,
		message_id = CASE WHEN server_id = 0 THEN 0 ELSE message_id END
		WHERE daily_player_id = $1 OR id IN (SELECT match_id FROM participants WHERE user_id = $1)`, user)
	if err != nil {
		return err
	}
	return q.exec(`UPDATE participants SET user_id = $2 WHERE user_id = $1`, user, games.Forgotten)
}
