package boards

import (
	"sync"
	"time"

	"recess/bot"
	"recess/internal/store"
)

const (
	// maxGrace is the most that an outage adds to a turn, so that a restart
	// costs a slow game minutes and not days.
	maxGrace = 10 * time.Minute
	// raceGrace is the most that one lost reply adds to a race, which a whole room is waiting on.
	raceGrace = time.Minute
	// stall is the gap between beats which means that the host was asleep, or
	// that the database was keeping players waiting too.
	stall = 2 * time.Second
)

// deadlineAfterOutages returns m's deadline, put off if need be so that the
// player has their turn or maxGrace after the last time that they could not play.
func (k *Keeper) deadlineAfterOutages(m *store.Match) time.Time {
	deadline, grace := m.Deadline, min(m.TurnLength, maxGrace)
	if calm := min(k.Discord.Calm(int64(m.Server)), k.pulse.calm()); calm < grace {
		deadline = later(deadline, k.Now().Add(grace-calm))
	}
	if m.Board.Lag < store.Hindered {
		return deadline
	}
	if m.Game.IsRaced() {
		grace = min(grace, raceGrace)
	}
	// This match's own outage ends when Discord stops waiting for the lost reply.
	return later(deadline, k.Now().Add(bot.ResponseWindow+grace))
}

// deadlineIfShownNow returns the deadline that m's board should have if it is redrawn now.
func (k *Keeper) deadlineIfShownNow(m *store.Match) time.Time {
	if m.Board.Lag == store.Unseen {
		return later(m.Deadline, k.Now().Add(m.TurnLength))
	}
	return k.deadlineAfterOutages(m)
}

// timeIsUp reports whether m's player has had all the time that they are owed.
func (k *Keeper) timeIsUp(m *store.Match) bool {
	// A race's board is stale for as long as people keep guessing, and they do not play from it.
	seen := m.Board.Lag == store.Current || m.Board.Lag == store.Stale && m.Game.IsRaced()
	return !m.Over() && seen && !k.deadlineAfterOutages(m).After(k.Now())
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

// A pulse notices outages of the host and the database, by the rounds failing
// or falling silent. The start of the process counts as the end of one.
type pulse struct {
	mu sync.Mutex
	// Both are by the wall clock, which runs on while the host sleeps.
	last, steadySince time.Time
}

// beat notes one step of a round, and whether it worked.
func (p *pulse) beat(worked bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now().Round(0)
	if !worked || now.Sub(p.last).Abs() > stall {
		p.steadySince = now
	}
	p.last = now
}

// calm returns how long the rounds have run without a break.
func (p *pulse) calm() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now().Round(0)
	if now.Sub(p.last).Abs() > stall {
		return 0
	}
	return now.Sub(p.steadySince)
}
