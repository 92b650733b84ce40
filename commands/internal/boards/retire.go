package boards

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"recess/games"
	"recess/internal/panics"
	"recess/internal/store"
)

const (
	maxRetiring = 10_000
	retireTries = 5
)

// A retirement is a message that was a match's board until a newer one was
// posted. Its controls are to go, so that it does not pass for the present.
//
// Retirements are kept in memory only. One that is lost leaves an old message
// as it was, and a click on that is still answered from the match as it stands.
type retirement struct {
	match  *store.Match
	way    store.Way
	moves  int  // that it has shown
	hidden bool // it never was the board, since Discord showed it to one player alone

	tries int
	due   time.Time
}

type retiring struct {
	mu    sync.Mutex
	queue []retirement
}

func (r *retiring) add(more ...retirement) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue = append(r.queue, more[:min(len(more), maxRetiring-len(r.queue))]...)
}

// take returns up to limit that are due.
func (r *retiring) take(now time.Time, limit int) (due []retirement) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue = slices.DeleteFunc(r.queue, func(next retirement) bool {
		taken := len(due) < limit && !next.due.After(now)
		if taken {
			due = append(due, next)
		}
		return taken
	})
	return due
}

func (k *Keeper) retire(ctx context.Context, old retirement) {
	then := *old.match
	then.Board.Way, then.Log, then.Result = old.way, then.Log[:min(old.moves, len(then.Log))], games.Result{}
	draw := k.Superseded
	if old.hidden {
		draw = k.Hidden
	}
	err := panics.Catch(func() error { return k.edit(ctx, &then, draw(&then)) })
	if setback, passing := errors.AsType[*setback](err); passing && old.tries < retireTries {
		old.way, old.tries, old.due = then.Board.Way, old.tries+1, k.Now().Add(setback.wait)
		k.retiring.add(old)
	} else if err != nil {
		k.Log.Debug("an earlier board keeps its controls", "match", then.ID, "reason", err)
	}
}
