package sweep

import (
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/board"
	"recess/internal/store"
)

// A Watch follows one interaction until its reply has landed or been lost, and then tells the sweep.
type Watch struct {
	sweeper *Sweeper
	in      *bot.Interaction
	clicked games.MatchID
	arrived time.Time

	reply Reply
	began time.Time
}

// A Reply says which board an interaction is answered with. It is zero if the answer cannot touch a board.
type Reply struct {
	Match  *store.Match // as it was last loaded or saved; nobody may change it afterwards
	Posted bool         // the reply is a new message
	Saved  bool         // this delivery of the interaction has saved Match
}

// Watch starts following an interaction that clicked a match, or none if that is 0. The caller must Close it.
func (s *Sweeper) Watch(in *bot.Interaction, clicked games.MatchID) *Watch {
	return &Watch{sweeper: s, in: in, clicked: clicked, arrived: s.Now()}
}

// Replying notes that the reply is about to be sent.
func (w *Watch) Replying(reply Reply) { w.reply, w.began = reply, w.sweeper.Now() }

// Close reports what became of the reply. It does not wait for the database.
func (w *Watch) Close(receipt bot.Receipt) {
	now, match := w.sweeper.Now(), w.clicked
	var events []board.Event
	if m := w.reply.Match; m != nil {
		match, events = m.ID, w.written(m, receipt, now)
	}
	if receipt.Outcome.IsLost() {
		events = append(events, board.ClickLost{At: now})
	}
	if match != 0 && len(events) > 0 {
		w.sweeper.receipts.add(match, report{match: w.reply.Match, events: events, lost: receipt.Outcome.IsLost()})
	}
}

// written returns what the reply has done to m's messages.
func (w *Watch) written(m *store.Match, receipt bot.Receipt, now time.Time) []board.Event {
	write := board.Write{
		Ref:      board.Ref{ID: receipt.At.Message, Token: w.in.Token, TokenAt: w.arrived},
		Revision: m.Board.Wanted, Moves: len(m.Log), Began: w.began, Ended: now, MayRepeat: !w.reply.Saved,
	}
	switch {
	case receipt.Outcome == bot.Preempted:
		return nil // the other delivery reports its own
	case receipt.Outcome.IsLost():
		write.Outcome = board.Failed
		if !m.Outside {
			write.Token = "" // it is likely to be refused, and the channel is the surer way
		}
	case receipt.Unconfirmed:
		write.Outcome = board.Unconfirmed
		if write.MayRepeat && !m.Outside {
			write.Token = "" // it may lead to another message, and the channel cannot
		}
	}

	if w.reply.Posted {
		write.FollowUp = receipt.At.Token == "" && write.ID != 0
		hidden := receipt.Outcome == bot.Private && !m.MayBePrivate()
		return []board.Event{board.Posted{Write: write, Interaction: w.in.ID, Hidden: hidden}}
	}
	if w.in.InPrivate && !m.MayBePrivate() {
		return nil // Discord has hidden that message, so it is no board
	}
	write.ID = w.in.Message
	if receipt.Outcome == bot.Crossed {
		// The other reply may be of the same revision, with a menu open that this one was to close.
		return []board.Event{board.Wrote(write), board.Changed{At: now}}
	}
	return []board.Event{board.Wrote(write)}
}
