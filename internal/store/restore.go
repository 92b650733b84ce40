package store

import (
	"context"
	"errors"
	"time"

	"recess/games"
	"recess/internal/board"
)

// CloseRunning ends every match that was running in a restored backup, and returns how many it ended.
// They get no result, since they may have ended since. For the same reason their boards are not edited until a click.
func (s *Store) CloseRunning(ctx context.Context, now time.Time) (closed int, err error) {
	err = s.write(ctx, func(q session) (err error) {
		closed, err = q.closeRunning(now)
		return err
	})
	return closed, err
}

func (q session) closeRunning(now time.Time) (closed int, err error) {
	running, err := column[games.MatchID](q, `SELECT id FROM matches WHERE ended_at IS NULL`)
	if err != nil {
		return 0, err
	}
	for _, id := range running {
		m, err := q.load(id)
		if errors.Is(err, ErrDamaged) {
			continue // a damaged match cannot time out, so it is safe to leave
		}
		if err != nil {
			return 0, err
		}
		m.End(games.Result{Ending: games.Restored})
		m.Note(board.Restored{})
		if err := q.save(m, now); err != nil {
			return 0, err
		}
		closed += oneIf(!m.IsEmpty())
	}
	return closed, nil
}
