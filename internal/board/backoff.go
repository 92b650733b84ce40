package board

import "time"

const (
	// maxWait between tries brings a board back within 10 s of Discord.
	maxWait = 8 * time.Second
	// giveUp is how long a request may keep failing before it counts as refused.
	giveUp = 24 * time.Hour
)

// A Backoff spaces the tries of a request that is failing.
type Backoff struct {
	// RetryAt is the earliest time for the next try.
	RetryAt      time.Time `json:"retry_at,omitzero"`
	FailingSince time.Time `json:"failing_since,omitzero"`
}

func (b *Backoff) fail(t Tried) {
	if b.FailingSince.IsZero() {
		b.FailingSince = t.Began
	}
	wait := min(max(t.Ended.Sub(b.FailingSince)/4, time.Second), maxWait)
	b.RetryAt = later(t.Began.Add(wait), t.Ended.Add(t.RetryAfter))
}

func (b Backoff) isSpent(now time.Time) bool {
	return !b.FailingSince.IsZero() && now.Sub(b.FailingSince) > giveUp
}
