package bot

import (
	"sync"
	"time"
)

const (
	// One interaction that was answered already is only a replay. rivalAfter of
	// them within rivalWindow mean that another copy of the bot is answering.
	rivalAfter  = 3
	rivalWindow = 10 * time.Minute
)

// rivals counts the interactions that someone else answered first.
type rivals struct {
	mu    sync.Mutex
	since time.Time
	count int
}

// add counts one, and reports true once in each window that has enough of them.
func (r *rivals) add() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.since) > rivalWindow {
		r.since, r.count = time.Now(), 0
	}
	r.count++
	return r.count == rivalAfter
}
