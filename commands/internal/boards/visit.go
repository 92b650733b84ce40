package boards

import (
	"context"
	"errors"
	"strings"
	"sync"

	"recess/bot"
	"recess/games"
	"recess/internal/store"
)

// attend does whatever a claimed board needs: it learns the message's ID, ends
// the match if its time is up, redraws the board if it lags, and sees to its reminder.
func (k *Keeper) attend(ctx context.Context, id games.MatchID) error {
	m, err := k.Store.Load(ctx, id)
	if err != nil {
		return err
	}
	if m.Board.Message == 0 && m.Board.Token != "" {
		if err := k.identify(ctx, m); err != nil {
			return err
		}
	}

	// From here the visit has its place among the clicks, and sees what they have left.
	release, inOrder := k.Discord.Hold(m.Board.Message)
	release = sync.OnceFunc(release)
	defer release()
	if !inOrder {
		return k.Store.SetDue(ctx, id, k.Now().Add(tick))
	}
	if m, err = k.Store.Load(ctx, id); err != nil {
		return err
	}
	// Outside, a board can be read only while its token lives, so it is not left until the deadline.
	if k.timeIsUp(m) || m.Outside && k.owesReminder(m) {
		if err := k.inspect(ctx, m); err != nil {
			return err
		}
	}
	// The inspection took time, in which a click or an outage may have come to light.
	// In a race a guess is likely, and waiting for a gap between them would let it run on.
	if k.timeIsUp(m) && m.Game.IsRaced() {
		if m, err = k.Store.Load(ctx, id); err != nil {
			return err
		}
	}
	if k.timeIsUp(m) {
		if k.replies.unsettled(m) {
			return k.Store.SetDue(ctx, id, k.Now().Add(tick))
		}
		if err := k.timeOut(ctx, m); err != nil {
			return err
		}
	}
	if err := k.redraw(ctx, m); err != nil {
		return err
	}
	release() // a reminder is a message apart, so no click need wait for it
	return k.seeToReminder(ctx, m)
}

// timeOut ends m, without those of its players whom a block has kept from it.
func (k *Keeper) timeOut(ctx context.Context, m *store.Match) error {
	blocked, err := k.Store.Blocked(ctx, m.Server, m.Playing()...)
	if err != nil {
		return err
	}
	m.TimeOutWithout(blocked)
	m.Board.Lag = store.Stale
	return k.Store.Save(ctx, m, k.Now())
}

// identify learns the ID of a board that only a token leads to, while the token
// lasts. A challenge whose board never appeared in public is withdrawn, so that
// another try is neither refused nor silent.
func (k *Keeper) identify(ctx context.Context, m *store.Match) error {
	err := k.Find(ctx, m)
	if errors.Is(err, bot.ErrPrivate) && m.Game.NeedsBoard() {
		_ = k.edit(ctx, new(*m), k.Hidden(m)) // at worst it keeps buttons that one player alone can see
	}
	switch gone, playing := errors.Is(err, bot.ErrGone), m.Game.NeedsBoard() && !m.Over(); {
	case gone && playing && !m.Reposted:
		return k.Store.Withdraw(ctx, m)
	case gone && playing:
		// The board that this was to replace has been retired. Nobody loses until one is posted again.
		m.Board.Way, m.Board.Lag = store.Way{}, store.Unseen
	case gone:
		m.Board.Way = store.Way{}
	case err != nil && !errors.Is(err, bot.ErrUneditable):
		return err
	}
	return k.Store.Save(ctx, m, k.Now())
}

// inspect looks at the board before anyone loses on it. If it is gone, the match
// closes with no result. If it shows another turn, as after a reply that went
// astray unnoticed, this turn has yet to start. If it is out of reach, it was up
// to date when last seen, and the time-out stands.
func (k *Keeper) inspect(ctx context.Context, m *store.Match) error {
	if !m.LosableOnTime() {
		return nil
	}
	board := k.Redrawn(m)
	text, err := k.read(ctx, m)
	switch {
	case errors.Is(err, bot.ErrUntaken), err == nil && m.Board.Lag == store.Current && gist(text) != gist(board.Content):
		m.Board.Lag = store.Unseen
		return nil
	case errors.Is(err, bot.ErrUneditable) && !errors.Is(err, bot.ErrGone):
		// Reading takes a permission that editing does not, and an edit also shows whether it is there.
		err = k.edit(ctx, m, board)
	}
	if errors.Is(err, bot.ErrGone) {
		abandon(m)
	}
	if errors.Is(err, bot.ErrUneditable) {
		return nil
	}
	return err
}

// gist keeps the parts of a text that Discord is sure to return as they were sent.
func gist(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= ' ' || r > '~' {
			return -1
		}
		return r
	}, text)
}

// redraw edits the board if it lags or its deadline has to be put off, and saves
// the outcome. The new deadline is saved only once the board is known to show it.
func (k *Keeper) redraw(ctx context.Context, m *store.Match) error {
	shown := *m
	if !m.Over() && (m.Board.Lag != store.Current || !m.Deadline.After(k.Now())) {
		shown.Deadline = k.deadlineIfShownNow(m)
	}
	if m.Board.Lag == store.Current && shown.Deadline.Equal(m.Deadline) {
		return k.settle(ctx, m)
	}

	switch err := k.edit(ctx, m, k.Redrawn(&shown)); {
	case errors.Is(err, bot.ErrGone):
		abandon(m)
	case errors.Is(err, bot.ErrUneditable) && m.Board.Lag == store.Unseen && !m.Over():
		// Only a click can show this turn now. If none comes in time, nobody loses.
		if !m.Deadline.After(k.Now()) {
			abandon(m)
		}
	case err == nil, errors.Is(err, bot.ErrUneditable):
		m.Deadline, m.Board.Lag = shown.Deadline, store.Current
	default:
		return err
	}
	err := k.settle(ctx, m)
	if errors.Is(err, store.ErrConflict) {
		// A change overtook the edit, which may have landed on top of its reply. In a
		// race more are coming, so the next edit waits for them.
		if !m.Game.IsRaced() || k.Store.Overtaken(ctx, m, earlier(k.Now().Add(gather), m.Deadline)) != nil {
			k.replies.miss(m.ID, store.Stale)
		}
	}
	return err
}

// abandon gives up on a board for good. A match that needs it closes with no result.
func abandon(m *store.Match) {
	if m.Game.NeedsBoard() {
		m.End(games.Result{Ending: games.Expired})
	}
	m.Board.Token, m.Board.Lag = "", store.Current
}

// settle saves m with nothing but its reminder left to see to before its deadline.
func (k *Keeper) settle(ctx context.Context, m *store.Match) error {
	m.Board.Due = reminderDue(m)
	if now := k.Now(); !m.Board.Due.IsZero() && !m.Board.Due.After(now) {
		m.Board.Due = now.Add(lease) // this visit goes on to it, and no other should meanwhile
	}
	return k.Store.Save(ctx, m, k.Now())
}
