package bot

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"recess/internal/panics"
)

const (
	// ResponseWindow is how long Discord waits for an interaction's first response.
	ResponseWindow = 3 * time.Second
	// LongestAnswer is the longest from an interaction's arrival until its reply has landed or been given up.
	LongestAnswer = answerLimit + lateLimit

	deferAfter = 2 * time.Second
	// answerLimit is when a slow handler is told to give up, and the player gets an apology.
	answerLimit = 8 * time.Second
	// lateLimit bounds whatever is sent after the first response.
	lateLimit = 5 * time.Second
	// holdLimit bounds the wait behind other clicks on the same message.
	holdLimit = 750 * time.Millisecond
)

// A responder delivers an interaction's one first response, and returns the ID
// of the message that it posted if it can tell. It is all that the transports differ in.
type responder func(*Interaction, response) (posted int64, err error)

// An exchange is an interaction on its way to being answered.
type exchange struct {
	*Interaction
	handler *Handler
	respond responder

	timer *time.Timer
	// The first response is the reply or the deferral, whichever claims it first.
	// The fields below are set when responded is closed.
	claimed   atomic.Bool
	responded chan struct{}
	deferred  bool
	posted    int64 // the ID of the message that the first response made, if it is known
	err       error // of the first response
}

// respondFirst sends the interaction's first response, unless another has been claimed.
func (b *Bot) respondFirst(e *exchange, r response) {
	if e.claimed.Swap(true) {
		return
	}
	defer close(e.responded)
	e.deferred = r.defers()
	b.metrics.responded(e.Interaction, e.deferred)
	e.err = panics.Catch(func() (err error) {
		e.posted, err = e.respond(e.Interaction, r)
		return err
	})
}

// deferInTime sends a deferral unless there is a reply by then, even if no worker has been free.
func (b *Bot) deferInTime(e *exchange) {
	e.timer = time.AfterFunc(deferAfter-e.age-time.Since(e.received), func() { b.respondFirst(e, deferral(e.handler, e.Interaction)) })
}

func (b *Bot) answer(e *exchange) {
	// If it seems old, its deferral has gone at once, and Discord's answer settles
	// whether it still counts. A player who was told that it failed must not find it played.
	if e.age >= deferAfter {
		if <-e.responded; e.err != nil {
			b.metrics.count(e.Interaction, dropped)
			b.log.Debug("dropped an interaction that came too late", "interaction", e.Name, "age", e.age)
			return
		}
	}
	// Edits of one message must reach Discord in the order that they were
	// saved, or an older board would stay on show.
	release, inOrder := b.Hold(e.Message)
	defer release()
	reply := b.decide(e.handler, e.Interaction)
	if reply.As != Update {
		release()
	}
	receipt := b.deliver(e, reply)
	if receipt.Fate == Shown && reply.As == Update && !inOrder {
		receipt.Fate = Crossed
	}
	if reply.Delivered != nil {
		reply.Delivered(receipt)
	}
	release()
	b.followThrough(e.Interaction, reply, receipt.Fate)
}

var errNoMessage = errors.New("the handler's reply has no message")

// decide runs the handler, and turns its faults into an apology.
func (b *Bot) decide(h *Handler, in *Interaction) (reply Reply) {
	ctx, cancel := context.WithDeadline(context.Background(), in.received.Add(answerLimit))
	defer cancel()
	err := panics.Catch(func() (err error) {
		if reply, err = h.Answer(ctx, in); err == nil && reply.Message == nil {
			return errNoMessage
		}
		return err
	})
	switch {
	case err != nil:
		b.metrics.count(in, fault)
		b.log.Error("could not answer", "interaction", in.Name, "error", err)
		if reply.Delivered != nil {
			reply.Delivered(Receipt{Fate: Undelivered})
		}
		return Reply{As: Whisper, Message: h.Apology(in)}
	case reply.Refusal:
		b.metrics.count(in, refused)
	default:
		b.metrics.count(in, answered)
	}
	return reply
}

// deliver sends a reply: as the first response or, if that was a deferral, after it.
func (b *Bot) deliver(e *exchange, reply Reply) Receipt {
	first := firstResponse(reply)
	e.timer.Stop()
	b.respondFirst(e, first)
	<-e.responded
	at, err := Location{Token: e.Token, Channel: e.Channel, Message: e.posted}, e.err
	if reply.As == Update {
		at.Message = e.Message
	}
	if e.deferred && err == nil {
		at, err = b.deliverLate(e.handler, e.Interaction, reply)
	}
	switch {
	case errors.Is(err, errAnswered):
		if b.rivals.add() {
			b.log.Warn("something else keeps answering first: another copy of the bot is running with this token; " +
				"stop it, since two copies with two databases give players wrong answers")
		}
		return Receipt{Fate: Preempted}
	case errors.Is(err, errHidden):
		return Receipt{Fate: Hidden, At: at}
	case err != nil:
		b.report(e.Interaction, "delivering a reply", err)
		return Receipt{Fate: Undelivered}
	}
	return Receipt{Fate: Shown, At: at, Inline: e.inline && !e.deferred}
}

// followThrough does what a reply asks to have done after its delivery.
func (b *Bot) followThrough(in *Interaction, reply Reply, fate Fate) {
	if reply.Lost != nil && (fate == Undelivered || fate == Crossed) {
		b.report(in, "making up for a lost reply", withinLateLimit(reply.Lost))
	}
	if reply.Then != nil && (fate == Shown || fate == Crossed) {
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
