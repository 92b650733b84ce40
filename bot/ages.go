package bot

import (
	"sync"
	"time"
)

// ages tells how long an interaction has been on its way, as one that a resume
// replays may have been. An ID holds the time of its making by Discord's clock.
// That is compared with the promptest interaction so far, and never with the
// host's clock, which may be wrong.
type ages struct {
	mu sync.Mutex
	// epoch is the moment, by the host's monotonic clock, from which the times in
	// IDs count. It is late by the delay of the promptest interaction.
	epoch    time.Time
	gapSince time.Time // while a resume may be replaying: when the last connection last spoke
}

func epochOf(in *Interaction) time.Time {
	return in.received.Add(-time.Duration(in.ID>>22) * time.Millisecond)
}

// of returns the age of an interaction that has just been received. With nothing
// to compare a replayed one with, it returns the most that the age can be.
func (a *ages) of(in *Interaction) time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch epoch := epochOf(in); {
	case a.epoch.IsZero() && !a.gapSince.IsZero():
		return in.received.Sub(a.gapSince)
	case a.epoch.IsZero() || epoch.Before(a.epoch):
		a.epoch = epoch
		return 0
	default:
		return epoch.Sub(a.epoch)
	}
}

// wasLive corrects the estimate after Discord has taken a response to an interaction that seemed old.
func (a *ages) wasLive(in *Interaction) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.epoch = epochOf(in)
}

// replayFrom notes that what comes next may be as old as heard, or that the replay is over if that is zero.
func (a *ages) replayFrom(heard time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.gapSince = heard
}
