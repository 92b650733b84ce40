package play

import (
	"slices"
	"sync"
	"time"

	"recess/bot"
)

const (
	// doubleTap is how soon after one click another is taken for a slip of the same finger.
	doubleTap = 500 * time.Millisecond
	// tapsKept is how long a click is remembered, which covers its second delivery.
	tapsKept = bot.LongestAnswer
)

// A tap is a click, with the verdict that it got.
type tap struct {
	id      int64
	at      time.Duration // by its ID, so that neither the host's clock nor a delay on the way matters
	ignored bool
}

// taps remembers each user's recent clicks. The zero value is ready to use.
type taps struct {
	mu sync.Mutex
	// Each tapsKept the recent clicks become the older ones, so only users who are playing take memory.
	recent, older map[int64][]tap
	since         time.Time
}

// isSlip notes a click, and reports whether it is to be ignored: it is not repeatable,
// and its user has made another within doubleTap. A second delivery gets the verdict of the first.
func (t *taps) isSlip(in *bot.Interaction, repeatable bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.since) > tapsKept {
		t.recent, t.older, t.since = map[int64][]tap{}, t.recent, time.Now()
	}
	click := tap{id: in.ID, at: in.SentAt()}
	for _, other := range slices.Concat(t.older[in.User], t.recent[in.User]) {
		if other.id == click.id {
			return other.ignored
		}
		if !repeatable && (click.at-other.at).Abs() < doubleTap {
			click.ignored = true
		}
	}
	t.recent[in.User] = append(t.recent[in.User], click)
	return click.ignored
}
