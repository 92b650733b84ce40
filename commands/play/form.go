package play

import (
	"context"
	"errors"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/panics"
)

// quickLimit bounds a read of the store or of Discord that an answer can do without.
const quickLimit = time.Second

// A Form is a button and the modal that it opens, which share one control.
type Form struct {
	// Press answers the button: with [Modal] if the user may fill it in.
	Press Handler
	// Fallback draws the modal with no help from the store, for when Press fails or is slow.
	Fallback func(*Request) *bot.Message
	// Submit takes the modal's text. It has to judge for itself, since the match
	// may have moved on, and the modal may have come from Fallback.
	Submit Handler
}

// handle answers the button or the modal. A modal cannot follow a deferral, so it does not wait long for Press.
func (f Form) handle(r *Request) (bot.Reply, error) {
	if r.In.Kind == bot.Submit {
		// A whole room may guess at once. Left to conflict, each save would send all the others round again.
		deadline, _ := r.Ctx.Deadline()
		unlock, inTime := r.shared.submits.Lock(int64(r.Control.Match), time.Until(deadline))
		if !inTime {
			return bot.Reply{}, context.DeadlineExceeded
		}
		defer unlock()
		return f.Submit(r)
	}
	reply, err := r.Quickly(f.Press)
	if _, refused := errors.AsType[games.Refusal](err); err == nil || refused {
		return reply, err
	}
	r.Log.Warn("opened a form without reading its game", "interaction", r.In.LogName(), "error", err)
	return Modal(f.Fallback(r))
}

// Quickly runs a handler that saves nothing, but waits only a second for it. The handler
// runs in a goroutine of its own on a copy of r, since a read of SQLite cannot be interrupted.
func (r *Request) Quickly(handle Handler) (bot.Reply, error) {
	ctx, cancel := context.WithTimeout(r.Ctx, quickLimit)
	defer cancel()
	own := *r
	own.Ctx = ctx

	var reply bot.Reply
	done := make(chan error, 1)
	go func() {
		done <- panics.Catch(func() (err error) {
			reply, err = handle(&own)
			return err
		})
	}()
	select {
	case err := <-done:
		r.board = own.board
		return reply, err
	case <-ctx.Done():
		return bot.Reply{}, ctx.Err()
	}
}
