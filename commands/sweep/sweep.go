// Package sweep does for a match what nobody clicks for: it redraws a board that is behind,
// retires an old one, sends reminders, and is the only one to end a match on time.
//
// What to do is decided by package board. This package has the loop and the I/O:
// it reports what became of each reply, claims the matches that are due, and takes their steps.
package sweep

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/store"
)

const (
	// tick is the time between rounds. A step that falls due is found within one.
	tick = 250 * time.Millisecond
	// lease is how long a claimed match is left to its instance, which may have died.
	lease = 8 * time.Second
	// storeLimit has room for the round trips of a save, to a distant server.
	storeLimit = 8 * time.Second
)

// maxVisits is how many matches of each queue are dealt with at once. The rest wait in the database.
// The paced ones share 40 requests a second, so more of them would only wait here, where a newer one cannot pass.
// Proofs get the smallest share of those requests, since nobody is waiting to play.
var maxVisits = map[store.Queue]int{store.Unpaced: 64, store.Paced: 24, store.Proving: 8}

// A Sweeper looks after every match. What it has to do is in the database, so a
// waiting match costs no memory, and any number of instances may each run one.
type Sweeper struct {
	Store *store.Store
	Bot   *bot.Bot
	Games Games
	Now   func() time.Time
	Log   *slog.Logger

	receipts *receipts
	stalls   stallDetector
	uptime   uptime
}

// New returns a Sweeper that does nothing until it is run.
func New(db *store.Store, b *bot.Bot, list Games, now func() time.Time, log *slog.Logger) *Sweeper {
	return &Sweeper{Store: db, Bot: b, Games: list, Now: now, Log: log, receipts: newReceipts()}
}

// Run makes a round every tick, until ctx ends. A round saves the receipts of
// recent replies, and then starts a visit to each match that is due.
func (s *Sweeper) Run(ctx context.Context) {
	var (
		visits  = newVisits()
		ticker  = time.NewTicker(tick)
		failing bool
	)
	defer ticker.Stop()
	for ctx.Err() == nil {
		claimed, err := s.round(ctx, visits.room())
		switch {
		case err != nil && !failing && ctx.Err() == nil:
			s.Log.Error("the sweep is failing, so no game will time out until it recovers", "error", err)
		case err == nil && failing:
			s.Log.Info("the sweep has recovered")
		}
		failing = err != nil
		for queue, ids := range claimed {
			for _, id := range ids {
				visits.start(queue, func() { s.visit(ctx, id, queue) })
			}
		}

		select {
		case <-visits.roomAgain:
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
	visits.running.Wait()

	// Without these last receipts, the next start would redraw the latest boards for nothing.
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), stall)
	defer cancel()
	if err := s.saveReceipts(last); err != nil {
		s.Log.Warn("could not note the last replies, so their boards will be redrawn", "error", err)
	}
}

// round returns the matches that it has claimed from each queue.
func (s *Sweeper) round(ctx context.Context, room map[store.Queue]int) (map[store.Queue][]games.MatchID, error) {
	ctx, cancel := context.WithTimeout(ctx, storeLimit)
	defer cancel()
	err := s.saveReceipts(ctx)
	if err == nil {
		err = s.noteUptime(ctx)
	}
	s.stalls.observe(err == nil)
	if err != nil || !s.Bot.CanEdit() {
		return nil, err
	}
	now := s.Now()
	claimed, err := s.Store.ClaimDue(ctx, now, now.Add(lease), room)
	s.stalls.observe(err == nil)
	if err != nil {
		return nil, err
	}
	return claimed, nil
}

// visits counts those that are under way in each queue.
type visits struct {
	running sync.WaitGroup
	slots   map[store.Queue]chan struct{} // has a value for each
	// roomAgain has a value once a visit has left a busy queue, in which more matches may be waiting.
	roomAgain chan struct{}
}

func newVisits() *visits {
	v := &visits{slots: map[store.Queue]chan struct{}{}, roomAgain: make(chan struct{}, 1)}
	for queue, most := range maxVisits {
		v.slots[queue] = make(chan struct{}, most)
	}
	return v
}

func (v *visits) room() map[store.Queue]int {
	room := map[store.Queue]int{}
	for queue, slots := range v.slots {
		room[queue] = cap(slots) - len(slots)
	}
	return room
}

// start runs visit in the background. The queue must have room.
func (v *visits) start(queue store.Queue, visit func()) {
	slots := v.slots[queue]
	slots <- struct{}{}
	v.running.Go(func() {
		visit()
		busy := len(slots) > cap(slots)/2
		<-slots
		if busy {
			select {
			case v.roomAgain <- struct{}{}:
			default:
			}
		}
	})
}
