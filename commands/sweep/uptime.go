package sweep

import (
	"context"
	"sync"
	"time"

	"recess/internal/board"
	"recess/internal/store"
)

// uptime is this instance's copy of the outages that the database knows of.
type uptime struct {
	notedAt time.Time // only the rounds use it

	mu      sync.Mutex
	outages []board.Outage
}

// noteUptime tells the database, now and then, that players are being served, and reads the outages back.
// A round calls it before it claims anything, so even an outage that is still going on is known to each visit.
func (s *Sweeper) noteUptime(ctx context.Context) error {
	u, now := &s.uptime, s.Now().Round(0) // the wall clock runs on while the host sleeps
	if now.Sub(u.notedAt).Abs() < store.UptimeInterval {
		return nil
	}
	serving := s.Bot.IsServing()
	if serving {
		if err := s.Store.NoteUptime(ctx, now); err != nil {
			return err
		}
	}
	outages, err := s.Store.Outages(ctx, now)
	if err != nil {
		return err
	}
	if serving {
		u.notedAt = now
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.outages = outages
	return nil
}

// health returns what this instance knows of the outages that may have touched m.
func (s *Sweeper) health(m *store.Match) board.Health {
	s.uptime.mu.Lock()
	defer s.uptime.mu.Unlock()
	return board.Health{
		Steady:  min(s.Bot.Calm(int64(m.Server)), s.stalls.steady()),
		Silence: s.Bot.Silence(int64(m.Server)),
		Outages: s.uptime.outages,
	}
}
