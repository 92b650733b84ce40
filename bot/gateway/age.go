package gateway

import (
	"sync"
	"time"
)

// An AgeEstimator estimates how long each interaction took to reach one shard, or the HTTP listener. An interaction that a resume replays
// may be too old to answer.
//
// An interaction's ID holds the time of its creation by Discord's clock. That time is never compared with the host's
// clock, which may be wrong. The fastest interaction so far is taken to have had no delay, and every other is
// measured against it.
type AgeEstimator struct {
	mu sync.Mutex
	// epoch is the moment from which the times in IDs count, on the host's monotonic clock, as the fastest
	// interaction implies it. It is zero until an interaction has arrived outside a replay.
	epoch time.Time
	last  time.Time // when the latest was received
	// replaySince is when the previous connection last received anything. It is zero unless a replay may be running.
	replaySince time.Time
}

// maxDrift allows the host's clock to gain one part in this many on Discord's, without interactions seeming to age.
const maxDrift = 5000

// SinceEpoch returns when Discord made an ID, by its own clock, as the time since its epoch.
func SinceEpoch(id int64) time.Duration {
	milliseconds := id >> 22 // the lower bits of an ID are not a time
	return time.Duration(milliseconds) * time.Millisecond
}

// impliedEpoch returns the epoch that would be right if the interaction had arrived with no delay.
func impliedEpoch(id int64, received time.Time) time.Time { return received.Add(-SinceEpoch(id)) }

// Estimate returns how old the interaction with that ID was when it was received. If it is replayed and there is no
// earlier interaction to measure it against, Estimate returns the most that its age can be.
func (a *AgeEstimator) Estimate(id int64, received time.Time) time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.epoch.IsZero() && !a.replaySince.IsZero() {
		return received.Sub(a.replaySince)
	}
	implied := impliedEpoch(id, received)
	if !a.epoch.IsZero() {
		a.epoch = a.epoch.Add(received.Sub(a.last) / maxDrift)
	}
	if a.epoch.IsZero() || implied.Before(a.epoch) {
		a.epoch = implied
	}
	a.last = received
	return implied.Sub(a.epoch)
}

// Recalibrate measures later interactions against this one. Call it when Discord has accepted a response to an
// interaction that seemed too old, which shows that the estimate was too high.
func (a *AgeEstimator) Recalibrate(id int64, received time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.epoch = impliedEpoch(id, received)
}

// expectReplay notes that the next interactions may have been created at any time after since.
func (a *AgeEstimator) expectReplay(since time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.replaySince = since
}

// endReplay notes that the next interactions are live.
func (a *AgeEstimator) endReplay() { a.expectReplay(time.Time{}) }
