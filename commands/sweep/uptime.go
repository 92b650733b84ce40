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

// noteUptime tells the database, now and then, that players are being served.
// A round calls it before it claims anything, so an outage is known before any match can time out after it.
func (s *Sweeper) noteUptime(ctx context.Context) error {
	u, now := &s.uptime, s.Now().Round(0) // the wall clock runs on while the host sleeps
	if now.Sub(u.notedAt).Abs() < store.UptimeInterval || !s.Bot.IsServing() {
		return nil
	}
	outages, err := s.Store.NoteUptime(ctx, now)
	if err != nil {
		return err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.notedAt, u.outages = now, outages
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
