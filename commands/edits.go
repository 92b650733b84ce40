package commands

import (
	"context"
	"errors"
	"sync"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/store"
)

const (
	maxEdits  = 32 // at once
	editLimit = 5 * time.Second
	// editLease is how long a claimed edit is left to its instance, which may have died.
	editLease = 2 * editLimit
	// tokenLife is a little under Discord's 15 minutes.
	tokenLife = 15*time.Minute - editLimit
	// giveUpEdit is how long after its deadline a message is still worth failing at.
	giveUpEdit = 24 * time.Hour
)

// An editor brings messages up to date that no click will: after a time-out,
// a player's leaving, or a reply that was lost or crossed another.
type editor struct {
	*Commands
	places   chan struct{}
	inFlight sync.WaitGroup
}

func (e *editor) run(ctx context.Context) error {
	for {
		// Claim no more than can start now, so that no lease runs out in a queue.
		select {
		case e.places <- struct{}{}:
			<-e.places
		case <-ctx.Done():
			return nil
		}
		var claimed []games.MatchID
		err := within(ctx, editLimit, func(ctx context.Context) (err error) {
			now := e.Now()
			claimed, err = e.Store.ClaimEdits(ctx, now, now.Add(editLease), cap(e.places)-len(e.places))
			return err
		})
		if err != nil || len(claimed) == 0 {
			return err
		}
		for _, id := range claimed {
			e.places <- struct{}{}
			e.inFlight.Go(func() {
				defer func() { <-e.places }()
				err := within(context.WithoutCancel(ctx), editLease, func(ctx context.Context) error { return e.edit(ctx, id) })
				if err != nil {
					e.Log.Warn("could not edit a message, and will try again", "match", id, "error", err)
				}
			})
		}
	}
}

func (e *editor) edit(ctx context.Context, id games.MatchID) error {
	m, err := e.Store.Load(ctx, id)
	if err != nil {
		return err
	}
	// This edit takes its turn among the clicks', and shows what they have left.
	release, inTurn := e.Bot.Hold(m.Board.Message)
	defer release()
	if !inTurn {
		return e.Store.ScheduleEdit(ctx, id, e.Now())
	}
	if m, err = e.Store.Load(ctx, id); err != nil {
		return err
	}
	return e.redraw(ctx, m)
}

// redraw tries once to edit m's message, and notes when to try again, if ever.
func (e *editor) redraw(ctx context.Context, m *store.Match) error {
	at := bot.Location{Channel: m.Channel, Message: m.Board.Message}
	if e.Now().Sub(m.Board.TokenAt) < tokenLife {
		at.Token = m.Board.Token
	}
	failure := within(ctx, editLimit, func(ctx context.Context) (err error) {
		if m.RematchOf != 0 && at.Message == 0 && at.Token != "" {
			if at.Message, err = e.findBoard(ctx, m); err != nil {
				return err
			}
		}
		return e.Bot.Edit(ctx, &at, e.draw(m))
	})
	if failure == nil && at.Message != m.Board.Message && m.OffersRematch() {
		// The friend who comes late is pointed to this board, for its Rematch button.
		failure = e.Store.MoveBoard(ctx, m, at.Message)
	}

	now, limited := e.Now(), bot.RetryAfter(failure)
	late := now.Sub(m.Touched) - e.TurnTimeout
	if failure == nil || errors.Is(failure, bot.ErrUneditable) || limited == 0 && late > giveUpEdit {
		if failure != nil {
			e.Log.Debug("a message will be updated only by its next click", "match", m.ID, "reason", failure)
		}
		return e.Store.Edited(ctx, m, now)
	}
	if at.Token != m.Board.Token {
		if err := e.Store.MoveBoard(ctx, m, at.Message); err != nil {
			return err
		}
	}
	if limited > 0 {
		return e.Store.ScheduleEdit(ctx, m.ID, now.Add(limited))
	}
	backoff := min(max(late/4, time.Second), time.Minute)
	return errors.Join(failure, e.Store.ScheduleEdit(ctx, m.ID, now.Add(backoff)))
}

// findBoard returns the message of a rematch that nobody has clicked. If the
// bot died between deferring the Rematch click and posting, the token leads to
// the finished board instead. That one is older than the match, and IDs rise with time.
func (c *Commands) findBoard(ctx context.Context, m *store.Match) (int64, error) {
	message, err := c.Bot.Find(ctx, m.Board.Token)
	if err == nil && message < int64(m.ID) {
		return 0, bot.ErrUneditable
	}
	return message, err
}
