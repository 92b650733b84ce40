package play

import (
	"runtime"
	"sync"

	"recess/games"
)

// ErrHurried refuses costly work for a user who has too much of it waiting, or while everyone has.
const ErrHurried games.Refusal = "too much costly work"

// How many pieces of costly work may be running or waiting: for one user, and in all.
const (
	maxCostlyEach = 4
	maxCostly     = 128
)

// A workshop runs what takes milliseconds of CPU on half of the cores, so that the
// other half is always free for ordinary moves. Users take turns at it.
type workshop struct {
	mu      sync.Mutex
	benches chan struct{}
	lines   map[games.UserID]*line
	waiting int
}

// A line is one user's work. Only its head waits for a bench, so a long one delays nobody else.
type line struct {
	head    chan struct{}
	waiting int
}

// Costly runs work when it is the user's turn, or else fails. work must not wait for anything.
func (r *Request) Costly(work func()) error {
	own, err := r.workshop.join(r.User)
	if err != nil {
		return err
	}
	defer r.workshop.leave(r.User)
	for _, place := range []chan struct{}{own.head, r.workshop.benches} {
		select {
		case place <- struct{}{}:
			defer func() { <-place }()
		case <-r.Ctx.Done():
			return r.Ctx.Err()
		}
	}
	work()
	return nil
}

func (w *workshop) join(user games.UserID) (*line, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.benches == nil {
		w.benches, w.lines = make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)), map[games.UserID]*line{}
	}
	own := w.lines[user]
	if own == nil {
		own = &line{head: make(chan struct{}, 1)}
	}
	if own.waiting == maxCostlyEach || w.waiting == maxCostly {
		return nil, ErrHurried
	}
	own.waiting, w.waiting, w.lines[user] = own.waiting+1, w.waiting+1, own
	return own, nil
}

func (w *workshop) leave(user games.UserID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting--
	if w.lines[user].waiting--; w.lines[user].waiting == 0 {
		delete(w.lines, user)
	}
}
