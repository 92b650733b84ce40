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

	// Past maxAnswering interactions at once, players are told that the bot is
	// busy. Past maxTurningAway of those, an interaction is dropped.
	maxAnswering   = 1024
	maxTurningAway = 512
)

// A responder delivers an interaction's one first response. It is all that the transports differ in.
type responder func(*Interaction, response) error

// dispatch has an interaction answered in the background, unless it reports
// false: then there is no room even to say so.
func (b *Bot) dispatch(h *Handler, in *Interaction, respond responder) bool {
	start := func(places chan struct{}, work func()) bool {
		select {
		case places <- struct{}{}:
		default:
			return false
		}
		b.inFlight.Go(func() {
			defer func() {
				<-places
				if cause := recover(); cause != nil {
					b.log.Error("panic while delivering a reply", "panic", cause, "stack", string(debug.Stack()))
				}
			}()
			work()
		})
		return true
	}
	if start(b.answering, func() { b.answer(h, in, respond) }) {
		return true
	}
	b.outages.Add(1)
	told := start(b.turningAway, func() {
		b.metrics.count(in, busy)
		b.report(in, "saying that the bot is busy", respond(in, firstResponse(Reply{As: Whisper, Message: h.Busy(in)})))
	})
	if !told {
		b.metrics.count(in, dropped)
	}
	return told
}

func (b *Bot) answer(h *Handler, in *Interaction, respond responder) {
	var (
		first    sync.Once // the reply or the deferral, whichever is ready sooner
		deferred bool
		err      error
	)
	timer := time.AfterFunc(deferAfter-time.Since(in.received), func() {
		first.Do(func() {
			b.metrics.responded(in, true)
			deferred, err = true, respond(in, deferral(h, in))
		})
	})
	defer timer.Stop()

	// Edits of one message must reach Discord in the order that they were
	// saved, or an older board would stay on show.
	done, _ := b.messages.wait(in.Message, turnLimit)
	defer done()
	reply := b.decide(h, in)
	if reply.As != Update {
		done()
	}

	first.Do(func() {
		b.metrics.responded(in, false)
		err = respond(in, firstResponse(reply))
	})
	if deferred && err == nil {
		err = b.deliverLate(h, in, reply)
	}
	done()
	b.settle(in, reply, err)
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
func (b *Bot) settle(in *Interaction, reply Reply, err error) {
	switch {
	case errors.Is(err, errAnswered):
		// This was a second delivery, and the other one's reply stands.
	case err != nil:
		b.report(in, "delivering a reply", err)
		if reply.Lost != nil {
			b.report(in, "making up for a lost reply", withinLateLimit(reply.Lost))
		}
	case reply.Then != nil:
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
