package play

import (
	"context"
	"errors"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/board"
	"recess/internal/store"
)

// readingTime is the least in which a question can be read. A Yes that comes sooner is
// the second half of a double tap on the button that asked. Unlike doubleTap, this holds between instances.
const readingTime = 700 * time.Millisecond

const errAnsweredAlready games.Refusal = "the question has been answered"

// onceRead is the middleware of every Yes. It ignores one that comes too soon, so the question stays.
func onceRead(handle Handler) Handler {
	return func(r *Request) (bot.Reply, error) {
		if r.In.MessageAge() < readingTime {
			return ignore(r)
		}
		return handle(r)
	}
}

// FirstAnswer returns the [Check] of a save to m that answers a question whose buttons may outlast the answer.
// It refuses any later answer to the same question, for as long as the store remembers interactions.
func (r *Request) FirstAnswer(m *store.Match) Check {
	return func(tx store.Tx) error {
		err := tx.Once(r.In.Message, m.ID, []byte("{}"), r.Now)
		if errors.Is(err, store.ErrDuplicate) {
			return errAnsweredAlready
		}
		return err
	}
}

// maxCards is how many private cards an instance remembers, and how many lists.
const maxCards = 1000

// A cardKey names one drawing of a user's private card, by the interaction that drew it.
type cardKey struct {
	user    games.UserID
	drawnBy int64
}

// RememberCard notes that the reply is a private card. It returns a name for that, which a
// control has to carry as its Arg2 in order to call [Request.RedrawCard].
func (r *Request) RememberCard() int64 {
	r.shared.cards.Add(cardKey{r.User, r.In.ID}, board.Ref{Token: r.In.Token, TokenAt: r.Now})
	return r.In.ID
}

// RedrawCard brings the card that asked a question up to date, once the Yes has changed what it shows.
// Only a token reaches a private message, and tokens are kept in memory. So this does nothing
// after a restart, on another instance, or 15 minutes after the card was drawn.
func (r *Request) RedrawCard(card *bot.Message) {
	known, _ := r.shared.cards.Get(cardKey{r.User, r.Control.Arg2})
	at := bot.Location{Token: known.LiveToken(r.Now)}
	if at.Token == "" {
		return
	}
	r.InBackground("could not redraw a private card", func(ctx context.Context) error {
		return r.editIfThere(ctx, at, card)
	})
}
