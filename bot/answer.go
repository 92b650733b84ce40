package bot

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"recess/bot/gateway"
	"recess/internal/panics"
)

const (
	// ResponseWindow is how long Discord waits for an interaction's first response.
	ResponseWindow = 3 * time.Second
	// LongestAnswer is the longest from an interaction's arrival until its reply has been delivered or given up.
	LongestAnswer = handlerTimeout + lateTimeout

	// deferAfter is the age at which an interaction that has no reply yet gets a deferral.
	deferAfter = 2 * time.Second
	// handlerTimeout is when a slow handler's context ends, and the player gets an apology.
	handlerTimeout = 8 * time.Second
	// lateTimeout bounds each thing that is done after the first response.
	lateTimeout = 5 * time.Second
	// holdTimeout bounds the wait for earlier clicks on the same message.
	holdTimeout = 750 * time.Millisecond
)

// A responder sends an interaction's first response.
// The gateway and HTTP each have their own responder, and share everything else in this file.
type responder func(*Interaction, response) (ack, error)

// An ack is what Discord has said of a first response.
type ack struct {
	// confirmed says that Discord took this very response. Otherwise it may have taken that of another delivery.
	confirmed bool
	postedID  int64 // of the message that it posted, if that is known
}

// An exchange is an interaction that is being answered.
type exchange struct {
	*Interaction
	handler *Handler
	respond responder
	ages    *gateway.AgeEstimator // which has estimated its age
	inCrowd bool                  // it is old because the bot is behind

	// Discord accepts only one first response. The worker's reply and the timer's deferral race to be that one, and
	// whichever sets claimed wins.
	deferralTimer *time.Timer
	claimed       atomic.Bool

	// responded is closed when the first response has been sent. The fields below it may be read only after that.
	responded   chan struct{}
	deferred    bool // the first response was a deferral
	ack         ack
	responseErr error
}

// respondFirst sends r as the interaction's first response, unless another response has claimed that place.
// It reports whether it did.
func (b *Bot) respondFirst(e *exchange, r response) (sent bool) {
	alreadyClaimed := e.claimed.Swap(true)
	if alreadyClaimed {
		return false
	}
	defer close(e.responded)
	e.deferred = r.isDeferral()
	b.metrics.observeResponse(e.Interaction)
	e.responseErr = panics.Catch(func() (err error) {
		e.ack, err = e.respond(e.Interaction, r)
		return err
	})
	return true
}

// scheduleDeferral starts the timer that sends a deferral if no reply comes in time. The timer needs no worker, so
// it also covers an interaction that is still queued.
func (b *Bot) scheduleDeferral(e *exchange) {
	wait := deferAfter - e.age - time.Since(e.received)
	e.deferralTimer = time.AfterFunc(wait, func() {
		if b.respondFirst(e, deferral(e.handler, e.Interaction)) {
			b.metrics.deferrals.Inc()
		}
	})
}

// answer runs the handler for an interaction, delivers its reply, and gives the handler the receipt.
func (b *Bot) answer(e *exchange) {
	// An interaction that seems old has been deferred at once. Run the handler only if Discord accepts that deferral.
	// Otherwise the player has seen "This interaction failed", and must not find that the move was played.
	if e.age >= deferAfter {
		<-e.responded
		if e.responseErr != nil {
			b.turnAway(e, labelDropped)
			b.log.Debug("dropped an interaction that came too late", "interaction", e.LogName(), "age", e.age)
			return
		}
		if !e.inCrowd {
			e.ages.Recalibrate(e.ID, e.received) // Discord was still waiting, and nothing explains its age
		}
	}

	// Hold the clicked message from before the handler saves until Discord has the update. Updates then reach Discord
	// in the order in which they were saved, so an older one cannot replace a newer one.
	release, inOrder := b.messageLocks.Lock(e.Message, holdTimeout)
	defer release()
	reply := b.runHandler(e.handler, e.Interaction)
	if reply.As != Update {
		release() // this reply does not change the message
	}
	receipt := b.deliver(e, reply)
	if receipt.Outcome == Done && reply.As == Update && !inOrder {
		receipt.Outcome = Crossed
	}
	if reply.Delivered != nil {
		reply.Delivered(receipt)
	}
	release()
	shown := receipt.Outcome == Done || receipt.Outcome == Crossed
	if reply.Then != nil && shown && e.mayPost(reply) {
		b.followReply(e.Interaction, reply.Then)
	}
}

// mayPost reports whether a reply may post in public after the first response. Discord takes the follow-ups of
// every delivery. So unless it has said whose response it took, they are left to the delivery that made the change.
func (e *exchange) mayPost(reply Reply) bool { return e.ack.confirmed || !reply.Repeat }

var errNoMessage = errors.New("the handler's reply has no message")

// runHandler returns the handler's reply. If the handler fails or panics, it logs that and returns an apology.
func (b *Bot) runHandler(h *Handler, in *Interaction) Reply {
	ctx, cancel := context.WithDeadline(context.Background(), in.received.Add(handlerTimeout))
	defer cancel()
	var reply Reply
	err := panics.Catch(func() (err error) {
		reply, err = h.Answer(ctx, in)
		return err
	})
	if err == nil && reply.Message == nil && reply.As != Ignore {
		err = errNoMessage
	}

	switch {
	case err != nil:
		b.metrics.count(in, labelFault)
		b.log.Error("could not answer", "interaction", in.LogName(), "error", err)
		if reply.Delivered != nil {
			reply.Delivered(Receipt{Outcome: Failed, Err: err})
		}
		return Reply{As: Whisper, Message: h.Apology(in)}
	case reply.Refusal:
		b.metrics.count(in, labelRefused)
	default:
		b.metrics.count(in, labelOK)
	}
	return reply
}

// deliver sends a reply as the first response. If a deferral has taken that place, it sends the reply afterwards.
func (b *Bot) deliver(e *exchange, reply Reply) Receipt {
	first := firstResponse(e.Interaction, reply)
	if reply.As == Ignore {
		first = deferral(e.handler, e.Interaction) // which nothing follows
	}
	e.deferralTimer.Stop()
	b.respondFirst(e, first)
	<-e.responded

	at := Location{Token: e.Token, Channel: e.Channel, Message: e.ack.postedID}
	if reply.As == Update {
		at.Message = e.Message
	}
	err := e.responseErr
	if e.deferred && err == nil && reply.As != Ignore {
		at, err = b.deliverDeferred(e, reply)
	}

	switch outcome := OutcomeOf(err); {
	case outcome == Preempted:
		if errors.Is(e.responseErr, errPreempted) && b.secondBot.record() {
			b.log.Warn("something else keeps answering first: another copy of the bot is running with this token; " +
				"stop it, since two copies with two databases give players wrong answers")
		}
		return Receipt{Outcome: Preempted}
	case outcome.IsLost():
		b.logFailure(e.Interaction, "delivering a reply", err)
		return Receipt{Outcome: outcome, Err: err}
	default:
		return Receipt{Outcome: outcome, At: at, Unconfirmed: !e.ack.confirmed && !e.deferred, Err: err}
	}
}

// followReply posts a message after the reply to an interaction.
func (b *Bot) followReply(in *Interaction, then *Message) {
	ctx, cancel := context.WithTimeout(context.Background(), lateTimeout)
	defer cancel()
	_, err := b.postFollowUp(ctx, replyFollowUpRequest, in.Token, then)
	b.logFailure(in, "following up", err)
}

// logFailure logs that an action for an interaction failed. It does nothing if err is nil.
func (b *Bot) logFailure(in *Interaction, action string, err error) {
	if err != nil && !b.logRefusal(action, in.Channel, err) {
		b.log.Warn("failed "+action, "interaction", in.LogName(), "error", err)
	}
}
