package commands

import (
	"context"
	"errors"
	"time"

	"recess/games"
	"recess/internal/store"
)

const (
	timeoutBatch = 200
	// A database that takes lookLimit over one query is keeping players waiting too.
	lookLimit = time.Second
	// workLimit has room for the many round trips of a save, to a distant server.
	workLimit = 8 * time.Second
	// A gap this long between two looks at the clock means that the host was asleep.
	asleep = 5 * time.Second
)

// A timekeeper ends matches whose time is up. Nothing else does, so a move that
// commits first stands, however late.
//
// It never holds downtime against a player: after start-up, or any outage of
// Discord's side, the database or the host, nothing expires for one whole turn.
type timekeeper struct {
	*Commands
	calmSince time.Time
	outages   int64     // the bot's count, when last seen
	awakeAt   time.Time // by the wall clock, which runs on while the host sleeps
}

func (t *timekeeper) run(ctx context.Context) error {
	err := t.expire(ctx)
	if err != nil {
		t.faulted.Store(true)
	}
	return err
}

func (t *timekeeper) expire(ctx context.Context) error {
	if t.faulted.Swap(false) {
		if err := within(ctx, workLimit, t.endOutage); err != nil {
			return err
		}
		t.calmSince = t.Now()
	}
	for {
		var overdue []games.MatchID
		err := within(ctx, lookLimit, func(ctx context.Context) (err error) {
			overdue, err = t.Store.Overdue(ctx, t.Now(), timeoutBatch)
			return err
		})
		if err != nil || !t.calm() {
			return err
		}
		ended := 0
		for _, id := range overdue {
			err := within(ctx, workLimit, func(ctx context.Context) error { return t.timeOut(ctx, id) })
			switch {
			case errors.Is(err, store.ErrConflict), errors.Is(err, store.ErrNotFound):
			case errors.Is(err, store.ErrDamaged), errors.Is(err, errPanic):
				// It is no outage, and must not stay at the head of the queue.
				t.Log.Error("a match cannot be timed out", "match", id, "error", err)
				if err := t.Store.Postpone(ctx, id, t.Now().Add(24*time.Hour)); err != nil {
					return err
				}
			case err != nil || !t.calm():
				return err
			default:
				ended++
			}
		}
		if len(overdue) < timeoutBatch || ended == 0 {
			return nil
		}
	}
}

// endOutage fails until the database takes writes again.
func (t *timekeeper) endOutage(ctx context.Context) error {
	if err := t.Store.Check(ctx); err != nil {
		return err
	}
	return t.doubts.settle(ctx, t.Store, t.Now())
}

// calm reports whether players have been able to move for one whole turn.
func (t *timekeeper) calm() bool {
	up, outages := t.Bot.Status()
	wall := time.Now().Round(0)
	if outages != t.outages || wall.Sub(t.awakeAt) > asleep {
		t.calmSince = t.Now()
	}
	t.outages, t.awakeAt = outages, wall
	return up && !t.faulted.Load() && t.Now().Sub(t.calmSince) >= t.TurnTimeout
}

func (t *timekeeper) timeOut(ctx context.Context, id games.MatchID) error {
	m, err := t.Store.Load(ctx, id)
	if err != nil {
		return err
	}
	now := t.Now()
	if m.Over() || m.Deadline.After(now) {
		return store.ErrConflict // a move, or another instance, came first
	}
	m.TimeOut()
	return t.Store.SaveUnprompted(ctx, m, now)
}
