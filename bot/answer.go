package bot

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// Discord voids an interaction that has no response after 3 s.
	responseWindow = 3 * time.Second
	deferAfter     = 2 * time.Second
	// answerLimit is when a slow handler is told to give up, and the player gets an apology.
	answerLimit = 8 * time.Second
	// lateLimit bounds whatever is sent after the first response.
	lateLimit = 5 * time.Second
	// turnLimit bounds the wait behind other clicks on the same message.
	turnLimit = 750 * time.Millisecond
)

// A responder delivers an interaction's one first response. It is all that the transports differ in.
type responder func(*Interaction, response) error

// An exchange is an interaction on its way to being answered.
type exchange struct {
	*Interaction
	handler *Handler
	respond responder

	timer    *time.Timer
	first    sync.Once // the reply or the deferral, whichever is ready sooner
	deferred bool
	err      error // of the first response
}

// deferInTime sends a deferral unless there is a reply by then, even if no worker has been free.
func (b *Bot) deferInTime(e *exchange) {
	e.timer = time.AfterFunc(deferAfter-time.Since(e.received), func() {
		e.first.Do(func() {
			b.metrics.responded(e.Interaction, true)
			e.deferred, e.err = true, e.respond(e.Interaction, deferral(e.handler, e.Interaction))
		})
	})
}

func (b *Bot) answer(e *exchange) {
	// Edits of one message must reach Discord in the order that they were
	// saved, or an older board would stay on show.
	done, inTurn := b.Hold(e.Message)
	defer done()
	reply := b.decide(e.handler, e.Interaction)
	if reply.As != Update {
		done()
	}

	e.timer.Stop()
	e.first.Do(func() {
		b.metrics.responded(e.Interaction, false)
		e.err = e.respond(e.Interaction, firstResponse(reply))
	})
	if e.deferred && e.err == nil {
		e.err = b.deliverLate(e.handler, e.Interaction, reply)
	}
	done()
	b.settle(e.Interaction, reply, inTurn, e.err)
}

// decide runs the handler, and turns its faults into an apology.
func (b *Bot) decide(h *Handler, in *Interaction) Reply {
	ctx, cancel := context.WithDeadline(context.Background(), in.received.Add(answerLimit))
	defer cancel()
	reply, err := func() (_ Reply, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		return h.Answer(ctx, in)
	}()
	switch {
	case err != nil:
		b.metrics.count(in, fault)
		b.log.Error("could not answer", "interaction", in.Name, "error", err)
		return Reply{As: Whisper, Message: h.Apology(in)}
	case reply.Refusal:
		b.metrics.count(in, refused)
	default:
		b.metrics.count(in, answered)
	}
	return reply
}

// settle does what follows a reply's delivery, which failed if err is set.
func (b *Bot) settle(in *Interaction, reply Reply, inTurn bool, err error) {
	if errors.Is(err, errAnswered) {
		return // this was a second delivery, and the other one's reply stands
	}
	b.report(in, "delivering a reply", err)
	if crossed := reply.As == Update && !inTurn; reply.Lost != nil && (err != nil || crossed) {
		b.report(in, "making up for a lost reply", withinLateLimit(reply.Lost))
	}
	if reply.Then != nil && err == nil {
		b.report(in, "following up", withinLateLimit(func(ctx context.Context) error {
			_, err := b.followUp(ctx, in, reply.Then)
			return err
		}))
	}
}

func withinLateLimit(work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), lateLimit)
	defer cancel()
	return work(ctx)
}

func (b *Bot) report(in *Interaction, doing string, err error) {
	if err != nil {
		b.log.Warn("failed "+doing, "interaction", in.Name, "error", err)
	}
}
