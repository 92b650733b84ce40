package bot

import (
	"time"

	"recess/bot/gateway"
	"recess/internal/panics"
)

// How many interactions are answered at once, and how many more are told that the bot is busy.
// Most of that time goes in waiting for Discord.
const (
	maxWorkers  = 512
	maxExcusers = 256
)

// An interaction that has waited this long for a worker is told that the bot is busy. So in a crowd only moves are
// served, until enough games have finished. For one that arrives fresh, both end before a deferral is due, which
// would double the cost. Only a move is worth that, so the age of anything else counts as part of its wait.
const (
	movePatience  = 1500 * time.Millisecond
	otherPatience = 750 * time.Millisecond
)

// latestExcuse is the age by which "busy" has to be sent, if it is to come before the deferral.
const latestExcuse = deferAfter - 200*time.Millisecond

// lateMargin is how much of their time is kept in hand for moves. An interaction that arrives with less is late.
// It is wide because the games that have just begun go on adding to the delay after new ones are turned away.
const lateMargin = 1400 * time.Millisecond

// timeLeft returns how long an interaction of that age can wait for its reply. On the gateway it would then be
// deferred. By HTTP it would be void, since there an interaction is never deferred for its age: it may be a second
// delivery, whose deferral Discord would ignore without a word, and its reply would then be posted twice.
func timeLeft(in *Interaction, age time.Duration) time.Duration {
	if in.inline {
		return ResponseWindow - age
	}
	return deferAfter - age
}

// dispatch has an interaction answered in the background, and never blocks.
//
// It reports false if the bot is stopping, or is too far behind even to say that it is busy. Otherwise respond is called
// once within the [ResponseWindow], whatever the handler does, unless [Bot.excuse] drops a gateway interaction later.
func (b *Bot) dispatch(h *Handler, in *Interaction, ages *gateway.AgeEstimator, respond responder) (accepted bool) {
	age := ages.Estimate(in.ID, in.received)
	inCrowd := timeLeft(in, age) < lateMargin && b.crowd.noteLate(time.Now())
	if !in.inline {
		in.age = age
	}

	work, patience := b.answer, otherPatience-in.age
	switch {
	case h.IsMove(in):
		patience = movePatience
		b.backlog.add(in, age)
	case inCrowd && in.age > movePatience:
		b.metrics.count(in, labelDropped) // the request that says "busy" would make the moves behind it late
		return false
	case inCrowd:
		work = b.answerBusy
	}
	e := &exchange{Interaction: in, handler: h, respond: respond, ages: ages, inCrowd: inCrowd, responded: make(chan struct{})}
	b.scheduleDeferral(e)
	accepted = b.workers.submit(&job{
		run:      func() { b.conclude(e, work) },
		expire:   func() { b.excuse(e) },
		patience: patience,
	})
	if !accepted {
		e.deferralTimer.Stop()
		b.backlog.remove(in)
		b.metrics.count(in, labelDropped)
	}
	return accepted
}

// excuse answers "busy" to an interaction that no worker has taken. Thousands can expire in one burst. To send all
// their requests at once would take much memory, and the connections that moves need. So they queue, and one whose turn
// does not come in time is dropped, unless it came by HTTP or has been deferred: those must be answered.
func (b *Bot) excuse(e *exchange) {
	tell := func() { b.conclude(e, b.answerBusy) }
	b.excusers.submit(&job{
		run:      tell,
		patience: latestExcuse - e.age - time.Since(e.received),
		expire: func() {
			if e.inline || !e.deferralTimer.Stop() {
				tell()
				return
			}
			b.turnAway(e, labelDropped)
			b.backlog.remove(e.Interaction)
		},
	})
}

// drain refuses new interactions, and returns when the others have been answered.
func (b *Bot) drain() {
	b.workers.drain()
	b.excusers.drain() // only now, since what waits for a worker may yet need one of these
}

// answerBusy tells the player in private that the bot is overloaded.
func (b *Bot) answerBusy(e *exchange) {
	b.turnAway(e, labelBusy)
	b.deliver(e, Reply{As: Whisper, Message: e.handler.Busy(e.Interaction)})
}

// turnAway notes that an interaction will not reach the handler. If it is a move,
// nothing will say which match it was for, so it counts as a break in service for all.
func (b *Bot) turnAway(e *exchange, why label) {
	b.metrics.count(e.Interaction, why)
	if e.handler.IsMove(e.Interaction) {
		b.health.recordLostMove()
	}
}

// conclude does the last work on an exchange. It logs a panic in that, so that the process goes on.
func (b *Bot) conclude(e *exchange, work func(*exchange)) {
	defer b.backlog.remove(e.Interaction)
	err := panics.Catch(func() error {
		work(e)
		return nil
	})
	b.logFailure(e.Interaction, "answering", err)
}
