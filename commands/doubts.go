package commands

import (
	"context"
	"errors"
	"sync"
	"time"

	"recess/internal/store"
)

// doubts holds the saves that the database went away in the middle of, until
// it is back: at most one for each connection that it dropped.
type doubts struct {
	mu    sync.Mutex
	saves []*store.Match
}

func (d *doubts) add(saves ...*store.Match) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.saves = append(d.saves, saves...)
}

// settle has the message redrawn for each save that did go through. Otherwise
// the opponent could lose on time, over a move that they were never shown.
func (d *doubts) settle(ctx context.Context, db *store.Store, now time.Time) error {
	d.mu.Lock()
	saves := d.saves
	d.saves = nil
	d.mu.Unlock()
	for i, m := range saves {
		if err := errors.Join(db.Unshown(ctx, m, now), db.Uncount(ctx, m)); err != nil {
			d.add(saves[i:]...)
			return err
		}
	}
	return nil
}
