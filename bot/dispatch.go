package bot

import "recess/internal/panics"

// Up to maxAnswerWorkers interactions are answered at once, and up to maxQueuedAnswers more wait for a worker. Beyond
// that, up to maxBusyWorkers players at once are told that the bot is busy. Any further interaction is dropped.
const (
	maxAnswerWorkers = 512
	maxQueuedAnswers = 4096
	maxBusyWorkers   = 512
)

// dispatch has an interaction answered in the background, and never blocks.
//
// If it reports true, respond will be called exactly once within the [ResponseWindow], whatever the handler does. It
// reports false if the bot is too busy even to say so.
func (b *Bot) dispatch(h *Handler, in *Interaction, respond responder) (accepted bool) {
	e := &exchange{Interaction: in, handler: h, respond: respond, responded: make(chan struct{})}
	b.scheduleDeferral(e)
	accepted = b.answerPool.submit(func() { b.runRecovering(e, b.answer) })
	if accepted {
		return true
	}

	b.health.recordOverload()
	accepted = b.busyPool.submit(func() { b.runRecovering(e, b.answerBusy) })
	if !accepted {
		e.deferralTimer.Stop()
		b.metrics.count(in, labelDropped)
	}
	return accepted
}

// answerBusy tells the player in private that the bot is overloaded.
func (b *Bot) answerBusy(e *exchange) {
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

// drain accepts no more interactions, and waits for the answers in flight.
func (b *Bot) drain() {
	b.answerPool.drain()
	b.busyPool.drain()
}
