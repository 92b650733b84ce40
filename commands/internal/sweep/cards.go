package sweep

import (
	"context"
	"errors"
	"slices"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/board"
	"recess/internal/store"
)

// A cardReply is a reply that has redrawn a card. A new match may have taken the card over as its board
// while the reply was on its way, and the reply may then have landed on top of that board.
type cardReply struct {
	watch   *Watch
	receipt bot.Receipt
	ended   time.Time
}

// landedBy returns the time after which a match that takes the card over is safe from the reply.
func (c cardReply) landedBy() time.Time {
	if c.receipt.Fate == bot.Undelivered {
		return c.ended.Add(board.LandsWithin)
	}
	return c.ended
}

func (r *receipts) addCards(cards ...cardReply) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cards = append(r.cards, cards...)
}

func (r *receipts) takeCards() []cardReply {
	r.mu.Lock()
	defer r.mu.Unlock()
	cards := r.cards
	r.cards = nil
	return cards
}

// addFirst puts a report ahead of the match's unsaved ones. The reply on a card is older than those of
// the match, and if it were applied after them, it would always seem to have overlapped them.
// It may not be called while a batch is being saved.
func (r *receipts) addFirst(match games.MatchID, first report) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.unsaved == nil {
		r.unsaved = map[games.MatchID][]report{}
	}
	r.unsaved[match] = slices.Insert(r.unsaved[match], 0, first)
}

// reportCards reports each reply on a card to the match that has taken the card over, if one has.
// A reply that may still land, or that could not be looked up, is kept for the next round.
func (s *Sweeper) reportCards(ctx context.Context) (err error) {
	waiting := slices.DeleteFunc(s.receipts.takeCards(), func(card cardReply) (done bool) {
		if err == nil {
			done, err = s.reportCard(ctx, card)
		}
		return done
	})
	s.receipts.addCards(waiting...)
	return err
}

func (s *Sweeper) reportCard(ctx context.Context, card cardReply) (done bool, err error) {
	w := card.watch
	landed := !s.Now().Before(card.landedBy())
	// The match may be over already. The minute allows for the clock of the instance that ended it.
	m, err := s.Store.MatchOnCard(ctx, w.in.Channel, w.in.Message, w.arrived.Add(-time.Minute))
	switch {
	case errors.Is(err, store.ErrNotFound), errors.Is(err, store.ErrDamaged):
		return landed, nil
	case err != nil:
		return false, err
	}
	const noRevision = 0 // a card shows nothing of the match
	s.receipts.addFirst(m.ID, report{events: w.written(m, noRevision, card.receipt, card.ended)})
	return true, nil
}
