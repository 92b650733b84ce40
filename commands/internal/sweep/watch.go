package sweep

import (
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/board"
	"recess/internal/store"
)

// A Watch follows one interaction from its arrival until its reply has landed
// or been lost. The match that it clicked cannot time out on it meanwhile.
type Watch struct {
	sweeper *Sweeper
	in      *bot.Interaction
	clicked games.MatchID
	arrived time.Time

	shown *store.Match // whose board the reply is, if it is one
	as    bot.Delivery
	began time.Time
}

// Watch starts following an interaction that clicked a match, or none if that is 0. The caller must Close it.
func (s *Sweeper) Watch(in *bot.Interaction, clicked games.MatchID) *Watch {
	w := &Watch{sweeper: s, in: in, clicked: clicked, arrived: s.Now()}
	s.receipts.open(w)
	return w
}

// Replying notes that the reply is about to be sent. If it is a board, shown is
// its match, as that was last loaded or saved. The caller must not change shown afterwards.
func (w *Watch) Replying(shown *store.Match, as bot.Delivery) {
	w.shown, w.as, w.began = shown, as, w.sweeper.Now()
}

// Close reports what became of the reply. It does not wait for the database.
func (w *Watch) Close(receipt bot.Receipt) {
	defer w.sweeper.receipts.close(w)
	now, match := w.sweeper.Now(), w.clicked
	var events []board.Event
	if w.shown != nil {
		match, events = w.shown.ID, w.written(receipt, now)
	}
	if receipt.Fate == bot.Undelivered {
		events = append(events, board.ClickLost{At: now})
	}
	if match != 0 && len(events) > 0 {
		w.sweeper.receipts.add(match, report{match: w.shown, events: events, lost: receipt.Fate == bot.Undelivered})
	}
}

// written returns what a reply that was a board has done to the match's messages.
func (w *Watch) written(receipt bot.Receipt, now time.Time) []board.Event {
	m := w.shown
	write := board.Write{
		Ref:      board.Ref{ID: receipt.At.Message, Token: w.in.Token, TokenAt: w.arrived},
		Revision: m.Board.Wanted, Moves: len(m.Log), Began: w.began, Ended: now,
	}
	switch {
	case receipt.Fate == bot.Preempted:
		return nil // the other delivery reports its own
	case receipt.Fate == bot.Undelivered:
		write.Fate = board.Unconfirmed
		if !m.Outside {
			write.Token = "" // it is likely to be refused, and the channel is the surer way
		}
	case receipt.Inline:
		write.Fate = board.Inline
	}

	if w.as == bot.Post {
		write.FollowUp = receipt.At.Token == "" && write.ID != 0
		hidden := receipt.Fate == bot.Hidden && !m.MayBePrivate()
		return []board.Event{board.Posted{Write: write, Interaction: w.in.ID, Hidden: hidden}}
	}
	if w.in.InPrivate && !m.MayBePrivate() {
		return nil // Discord has hidden that message, so it is no board
	}
	write.ID = w.in.Message
	if receipt.Fate == bot.Crossed {
		// The other reply may be of the same revision, with a menu open that this one was to close.
		return []board.Event{board.Wrote(write), board.Changed{At: now}}
	}
	return []board.Event{board.Wrote(write)}
}
