package play

import (
	"context"
	"errors"
	"time"

	"recess/bot"
	"recess/commands/internal/sweep"
	"recess/games"
	"recess/internal/panics"
	"recess/internal/store"
	"recess/render"
)

// glanceLimit bounds a look at the store or at Discord that an answer can do without.
const glanceLimit = time.Second

// Post replies with a new message for everyone.
func Post(m *bot.Message) (bot.Reply, error) { return bot.Reply{As: bot.Post, Message: m}, nil }

// Whisper replies with a new message for the user alone.
func Whisper(m *bot.Message) (bot.Reply, error) { return bot.Reply{As: bot.Whisper, Message: m}, nil }

// Update replies by changing the message that was clicked.
func Update(m *bot.Message) (bot.Reply, error) { return bot.Reply{As: bot.Update, Message: m}, nil }

// Modal replies by opening a form.
func Modal(m *bot.Message) (bot.Reply, error) { return bot.Reply{As: bot.Modal, Message: m}, nil }

// Refuse turns the user down in private, where a fixed reason would not say enough.
func Refuse(why *bot.Message) (bot.Reply, error) {
	return bot.Reply{As: bot.Whisper, Message: why, Refusal: true}, nil
}

// Redraw replies by changing the clicked board of m to view, with nothing saved.
func (r *Request) Redraw(m *store.Match, view *bot.Message) (bot.Reply, error) {
	r.showing = sweep.Reply{Match: m}
	return Update(render.Resolve(view, &m.Match))
}

// CatchUp refuses a click on a board that is behind m, by redrawing it as m is now.
func (r *Request) CatchUp(m *store.Match) (bot.Reply, error) {
	reply, err := r.Redraw(m, r.Draw(m))
	reply.Refusal = true
	return reply, err
}

// FindBoard returns the ID of m's board, or 0 if that is not known and Discord does not say at once.
func (r *Request) FindBoard(m *store.Match) int64 {
	ctx, cancel := context.WithTimeout(r.Ctx, glanceLimit)
	defer cancel()
	return r.Sweeper.FindBoard(ctx, m)
}

// A Form is a button and the modal that it opens, which share one control.
type Form struct {
	// Press answers the button: with [Modal] if the user may fill it in.
	Press Handler
	// Blind draws the modal with no help from the store.
	Blind func(*Request) *bot.Message
	// Submit takes the modal's text. It has to judge for itself, since the match
	// may have moved on, and Press may never have had its say.
	Submit Handler
}

// handle answers the button or the modal. A modal cannot follow a deferral, so
// if the store is slow or away it opens blind, without waiting for Press.
func (f Form) handle(r *Request) (bot.Reply, error) {
	if r.In.Kind == bot.Submit {
		return f.Submit(r)
	}
	reply, err := r.Glance(f.Press)
	if _, refused := errors.AsType[games.Refusal](err); err != nil && !refused {
		return Modal(f.Blind(r))
	}
	return reply, err
}

// Glance runs a handler that saves nothing, but waits only a second for it. The
// handler runs apart on a copy of r, since a read of SQLite cannot be interrupted.
func (r *Request) Glance(look Handler) (bot.Reply, error) {
	ctx, cancel := context.WithTimeout(r.Ctx, glanceLimit)
	defer cancel()
	brief := *r
	brief.Ctx = ctx
	var reply bot.Reply
	done := make(chan error, 1)
	go func() {
		done <- panics.Catch(func() (err error) {
			reply, err = look(&brief)
			return err
		})
	}()
	select {
	case err := <-done:
		r.showing = brief.showing
		return reply, err
	case <-ctx.Done():
		return bot.Reply{}, ctx.Err()
	}
}
