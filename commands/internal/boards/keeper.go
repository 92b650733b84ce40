// Package boards sees to it that each match's public message, its board, shows
// the match, and that a player's time runs only while they could see their turn
// and answer it. It names no game.
//
// A save that changes a board marks it as lagging and sets a time at which it
// falls due ([Behind]). Normally the click's own reply shows the change, and a
// [Watch] reports that, which clears the mark. If no report comes, whether
// because Discord failed or the process died, the [Keeper] finds the board due
// and redraws it. The Keeper also sends reminders, and is the only one to end a match on time.
package boards

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/panics"
	"recess/internal/store"
)

const (
	// tick is the time between rounds. A time-out is found within one.
	tick = 250 * time.Millisecond
	// maxVisits is how many boards are dealt with at once. The rest wait in the database.
	maxVisits = 64
	// lease is how long a claimed board is left to its instance, which may have died.
	lease = 8 * time.Second
	// storeLimit has room for the round trips of a save, to a distant server.
	storeLimit = 8 * time.Second
	// shelved is how long a match that cannot be read or drawn is left alone.
	shelved = 24 * time.Hour
)

// Discord is what a Keeper needs of a [bot.Bot], which documents the methods.
type Discord interface {
	Read(context.Context, *bot.Location) (string, error)
	Edit(context.Context, *bot.Location, *bot.Message) error
	FollowUp(ctx context.Context, token string, m *bot.Message) (int64, error)
	Delete(context.Context, *bot.Location) error
	Hold(message int64) (release func(), inOrder bool)
	Calm(server int64) time.Duration
	CanEdit() bool
}

// A Drawer words the messages that a Keeper sends.
type Drawer interface {
	// Redrawn returns a match's board, as an edit.
	Redrawn(*store.Match) *bot.Message
	// Superseded returns what is left of a board once a newer one has been posted.
	Superseded(*store.Match) *bot.Message
	// Hidden takes the place of a board that Discord has shown to one player alone.
	Hidden(*store.Match) *bot.Message
	// Reminder pings a player whose turn it is.
	Reminder(*store.Match, games.UserID) *bot.Message
}

// A Keeper looks after every board. What it has to do is in the database, so a
// waiting match costs no memory, and any number of instances may each run one.
// Set its fields before its first use.
type Keeper struct {
	Store   *store.Store
	Discord Discord
	Drawer
	Now func() time.Time
	Log *slog.Logger

	replies  replies
	retiring retiring
	pulse    pulse
}

// Run makes a round every tick, until ctx ends. A round writes down what has
// become of recent replies, and then starts a visit to each board that is due.
func (k *Keeper) Run(ctx context.Context) {
	var (
		ticker   = time.NewTicker(tick)
		finished = make(chan struct{}, maxVisits)
		visits   sync.WaitGroup
		free     = maxVisits
		failing  bool
	)
	defer ticker.Stop()
	for ctx.Err() == nil {
		due, err := k.round(ctx, free)
		switch {
		case err != nil && !failing && ctx.Err() == nil:
			k.Log.Error("the sweep is failing, so no game will time out until it recovers", "error", err)
		case err == nil && failing:
			k.Log.Info("the sweep has recovered")
		}
		failing = err != nil
		for _, job := range due {
			free--
			visits.Go(func() {
				job(context.WithoutCancel(ctx))
				finished <- struct{}{}
			})
		}

		var roomAgain <-chan struct{} // only if more boards may be waiting for a place
		if free == 0 {
			roomAgain = finished
		}
		select {
		case <-roomAgain:
			free++
		case <-ticker.C:
		case <-ctx.Done():
		}
		for ; len(finished) > 0; free++ {
			<-finished
		}
	}
	visits.Wait()
	// Without this last report, the next start would redraw the latest boards for nothing.
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), stall)
	defer cancel()
	if err := k.writeReports(last); err != nil {
		k.Log.Warn("could not note the last replies, so their boards will be redrawn", "error", err)
	}
}

// round returns up to room jobs: the visits to the boards that it has claimed, and then retirements.
func (k *Keeper) round(ctx context.Context, room int) (jobs []func(context.Context), err error) {
	ctx, cancel := context.WithTimeout(ctx, storeLimit)
	defer cancel()
	err = k.writeReports(ctx)
	k.pulse.beat(err == nil)
	if err != nil || !k.Discord.CanEdit() {
		return nil, err
	}
	now := k.Now()
	due, err := k.Store.ClaimDue(ctx, now, now.Add(lease), room)
	k.pulse.beat(err == nil)
	if err != nil {
		return nil, err
	}
	for _, id := range due {
		jobs = append(jobs, func(ctx context.Context) { k.visit(ctx, id) })
	}
	for _, old := range k.retiring.take(now, room-len(due)) {
		jobs = append(jobs, func(ctx context.Context) { k.retire(ctx, old) })
	}
	return jobs, nil
}

// visit deals with one claimed board. Whatever goes wrong touches no other.
func (k *Keeper) visit(ctx context.Context, id games.MatchID) {
	ctx, cancel := context.WithTimeout(ctx, lease+storeLimit)
	defer cancel()
	err := panics.Catch(func() error { return k.attend(ctx, id) })
	if setback, passing := errors.AsType[*setback](err); passing {
		k.Log.Debug("Discord failed to show a board, which will be tried again", "match", id, "error", setback.cause)
		setback.match.Board.Due = k.Now().Add(setback.wait)
		err = k.Store.Save(ctx, setback.match, k.Now())
	}
	switch {
	case err == nil, errors.Is(err, store.ErrNotFound):
	case errors.Is(err, store.ErrConflict):
		// A click or another instance came first, and has said when the board is next due.
	case errors.Is(err, store.ErrDamaged), errors.Is(err, panics.ErrPanic):
		k.Log.Error("a match cannot be shown or timed out, and is set aside for a day",
			"match", id, "error", errors.Join(err, k.Store.SetDue(ctx, id, k.Now().Add(shelved))))
	default:
		k.Log.Warn("could not see to a board, and will try again", "match", id, "error", err)
	}
}
