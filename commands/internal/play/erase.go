package play

import (
	"context"
	"time"

	"recess/internal/store"
)

// eraseLimit is how long a user waits for an erasure. It ends before their reply would be deferred.
const eraseLimit = 1500 * time.Millisecond

// Erase starts an erasure, and reports whether it has finished in the time that a
// reply can wait. Once it has started, the sweep does whatever is left.
func (r *Request) Erase(e store.Erasure) (finished bool, err error) {
	if err := r.Store.StartErasure(r.Ctx, e, r.In.ID, r.Now); err != nil {
		return false, err
	}
	ctx, cancel := context.WithTimeout(r.Ctx, eraseLimit)
	defer cancel()
	if err = r.Store.Erase(ctx, e, r.Now); err != nil && ctx.Err() == nil {
		r.Log.Warn("could not finish deleting someone's data, and will try again", "error", err)
	}
	return err == nil, nil
}
