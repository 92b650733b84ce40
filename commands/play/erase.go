package play

import (
	"context"
	"time"

	"recess/bot"
	"recess/internal/locale"
	"recess/internal/store"
)

// eraseLimit is how long a user waits for an erasure. It ends before their reply would be deferred.
const eraseLimit = 1500 * time.Millisecond

// Erase starts an erasure, and replies with done if it finishes in the time that a reply
// can wait. Otherwise the reply says that it is under way, and the sweep does the rest.
func (r *Request) Erase(e store.Erasure, done locale.Text) (bot.Reply, error) {
	if err := r.Store.StartErasure(r.Ctx, e, r.In.ID, r.Now); err != nil {
		return bot.Reply{}, err
	}
	ctx, cancel := context.WithTimeout(r.Ctx, eraseLimit)
	defer cancel()
	if err := r.Store.Erase(ctx, e, r.Now); err != nil {
		if ctx.Err() == nil {
			r.Log.Warn("could not finish deleting someone's data, and will try again", "error", err)
		}
		return Update(r.Reader.Notice(locale.Erasing))
	}
	return Update(r.Reader.Notice(done))
}
