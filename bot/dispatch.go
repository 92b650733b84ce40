package bot

import (
	"time"

	"recess/bot/gateway"
	"recess/internal/panics"
)

// maxWorkers is how many interactions are answered at once. Most of that time goes in waiting for Discord.
const maxWorkers = 512

// An interaction that has waited this long is told that the bot is busy. So in a crowd only moves are served, until
// enough games have finished. Both end before a deferral is due, which would double the cost.
const (
	movePatience  = 1500 * time.Millisecond
	otherPatience = 750 * time.Millisecond
)

// dispatch has an interaction answered in the background, and never blocks.
//
// If it reports true, respond will be called exactly once within the [ResponseWindow], whatever the handler does. It
// reports false if the bot is stopping, or is too far behind even to say that it is busy.
func (b *Bot) dispatch(h *Handler, in *Interaction, ages *gateway.AgeEstimator, respond responder) (accepted bool) {
	age := ages.Estimate(in.ID, in.received)
	if !in.inline {
		// By HTTP an old one must not be deferred. It may be a second delivery, whose
		// deferral Discord would ignore without a word, and its reply would then be posted twice.
		in.age = age
	}
	in.inCrowd = age > otherPatience && b.crowd.noteLate(time.Now())
	patience := otherPatience
	switch {
	case h.IsMove(in):
		patience = movePatience
	case in.inCrowd && age > movePatience:
		b.metrics.count(in, labelDropped) // an answer would make the moves behind it late
		return false
	case in.inCrowd:
		patience = 0
	}
	e := &exchange{Interaction: in, handler: h, respond: respond, ages: ages, responded: make(chan struct{})}
	b.scheduleDeferral(e)
	accepted = b.workers.submit(&job{
		run:      func() { b.runRecovering(e, b.answer) },
		expire:   func() { b.runRecovering(e, b.answerBusy) },
		patience: patience,
	})
	if !accepted {
		e.deferralTimer.Stop()
		b.metrics.count(in, labelDropped)
	}
	return accepted
}

// answerBusy tells the player in private that the bot is overloaded.
func (b *Bot) answerBusy(e *exchange) {
	if e.handler.IsMove(e.Interaction) {
		b.health.recordOverload()
	}
	b.metrics.count(e.Interaction, labelBusy)
	b.deliver(e, Reply{As: Whisper, Message: e.handler.Busy(e.Interaction)})
}

// runRecovering calls work, and logs a panic in it so that the process goes on.
func (b *Bot) runRecovering(e *exchange, work func(*exchange)) {
	err := panics.Catch(func() error {
		work(e)
		return nil
	})
	b.logFailure(e.Interaction, "answering", err)
}
