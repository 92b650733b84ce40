package boards

import (
	"context"
	"errors"
	"time"

	"recess/games"
	"recess/internal/store"
)

// reminderDue returns when m next needs a visit for its reminder, to post one or
// to tidy one away. It is zero if it needs none.
func reminderDue(m *store.Match) time.Time {
	if isSpent(m) {
		return m.Touched
	}
	if _, at := m.Reminder(); m.Board.Lag == store.Current {
		return at
	}
	return time.Time{} // nobody is reminded of a turn that they cannot see
}

// isSpent reports whether m has a posted reminder whose turn has passed.
func isSpent(m *store.Match) bool { return m.Nudge.Exists() && (m.Over() || !m.Reminded) }

func (k *Keeper) owesReminder(m *store.Match) bool {
	idle, at := m.Reminder()
	return idle != games.Nobody && m.Board.Lag == store.Current && !at.After(k.Now())
}

// seeToReminder tidies away a spent reminder, and posts one that is owed.
func (k *Keeper) seeToReminder(ctx context.Context, m *store.Match) error {
	if isSpent(m) {
		// After a time-out it stays, as the player's way to the board that says so.
		if ending := m.Result.Ending; ending != games.TimedOut && ending != games.Expired {
			k.tidy(ctx, m)
		}
		m.Nudge = store.Way{}
		if err := k.settle(ctx, m); err != nil {
			return err
		}
	}
	if !k.owesReminder(m) {
		return nil
	}
	return k.remind(ctx, m)
}

// remind saves that the turn has had its reminder before it posts one. So a
// crash can lose a reminder, but nothing can send it twice.
func (k *Keeper) remind(ctx context.Context, m *store.Match) error {
	idle, _ := m.Reminder()
	muted, err := k.Store.Muted(ctx, idle)
	if err != nil {
		return err
	}
	blocked, err := k.Store.Blocked(ctx, m.Server, idle)
	if err != nil {
		return err
	}
	m.Reminded = true
	token := k.locate(m, m.Board.Way).Token
	if err := k.settle(ctx, m); err != nil || muted || len(blocked) > 0 || token == "" {
		return err
	}

	posting, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	posted, err := k.Discord.FollowUp(posting, token, k.Reminder(m, idle))
	if err != nil {
		k.Log.Debug("a reminder was lost", "match", m.ID, "error", err)
		return nil
	}
	m.Nudge = store.Way{Message: posted, Token: token, TokenAt: m.Board.TokenAt}
	if err = k.Store.Save(ctx, m, k.Now()); errors.Is(err, store.ErrConflict) {
		k.tidy(ctx, m) // they have played meanwhile
	}
	return err
}

// tidy tries once to delete m's reminder. One that stays does no harm.
func (k *Keeper) tidy(ctx context.Context, m *store.Match) {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	if err := k.Discord.Delete(ctx, new(k.locate(m, m.Nudge))); err != nil {
		k.Log.Debug("a reminder stays in its channel", "match", m.ID, "reason", err)
	}
}
