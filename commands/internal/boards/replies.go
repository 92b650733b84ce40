package boards

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"recess/bot"
	"recess/games"
	"recess/internal/store"
)

const (
	// replyAllowance is how long a saved change is left for its own reply to show.
	replyAllowance = 6 * time.Second
	// findAfter is when Discord is asked for the ID of a board that was posted by
	// HTTP. Until then a click may bring the ID for nothing.
	findAfter = 5 * time.Second
)

// Behind marks m's board as lagging, for a save whose reply will show it.
func Behind(m *store.Match, now time.Time) {
	lag, allowance := store.Stale, replyAllowance
	if m.HasNewTurn() {
		lag = store.Unseen
	}
	if m.Version() == 0 {
		// A visit that finds no first post withdraws the match, so it must never come early.
		allowance = bot.LongestAnswer
	}
	m.Board.Lag, m.Board.Due = max(m.Board.Lag, lag), now.Add(allowance)
}

// A Watch follows one interaction from its arrival until its reply has landed
// or been lost. The match that it clicked cannot time out on it meanwhile.
type Watch struct {
	keeper  *Keeper
	arrived time.Time
	clicked games.MatchID
}

// A Showing says which board a reply is. It is zero for any other reply.
type Showing struct {
	Match *store.Match
	// Saved says that the interaction saved Match. A reply that only redraws gives
	// a new way to the board, but leaves its lag to a visit, which also gives back the lost time.
	Saved bool
}

// Watch starts following an interaction that clicked a match, or none if that
// is 0. The caller must Close it.
func (k *Keeper) Watch(clicked games.MatchID) *Watch {
	w := &Watch{keeper: k, arrived: k.Now(), clicked: clicked}
	k.replies.open(w)
	return w
}

// Close reports what became of the reply.
func (w *Watch) Close(shown Showing, receipt bot.Receipt) {
	report := store.Report{Match: w.clicked}
	if shown.Match != nil {
		report.Match = shown.Match.ID
		report.Way = store.Way{Message: receipt.At.Message, Token: receipt.At.Token, TokenAt: w.arrived}
	}
	switch {
	case receipt.Fate == bot.Undelivered:
		report.Missed = store.Hindered
	case shown.Match == nil, receipt.Fate == bot.Preempted:
	case receipt.Fate == bot.Crossed:
		report.Missed = store.Stale
	case shown.Saved:
		report.Shown = shown.Match.Version()
		if receipt.At.Message == 0 && !shown.Match.Over() {
			report.Due = w.arrived.Add(min(findAfter, shown.Match.TurnLength))
		}
	}
	w.keeper.replies.add(report)
	w.keeper.replies.close(w)
}

// replies holds, by match, the interactions that are still being answered, and
// the reports that the next round will write. Writing them together keeps the
// cost of a move to one commit. If a crash loses them, a board is redrawn once
// more than it needed.
type replies struct {
	mu      sync.Mutex
	watches map[games.MatchID][]*Watch
	reports map[games.MatchID]store.Report
}

func (r *replies) open(w *Watch) {
	if w.clicked == 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.watches == nil {
		r.watches = map[games.MatchID][]*Watch{}
	}
	r.watches[w.clicked] = append(r.watches[w.clicked], w)
}

func (r *replies) close(w *Watch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if others := slices.DeleteFunc(r.watches[w.clicked], func(other *Watch) bool { return other == w }); len(others) > 0 {
		r.watches[w.clicked] = others
	} else {
		delete(r.watches, w.clicked)
	}
}

// add merges a report with the one that is waiting for the same match.
func (r *replies) add(report store.Report) {
	if report.Match == 0 || !report.Way.Exists() && report.Missed == store.Current {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reports == nil {
		r.reports = map[games.MatchID]store.Report{}
	}
	earlier := r.reports[report.Match]
	if !report.Way.Exists() {
		report.Way = earlier.Way
	}
	if earlier.Shown > report.Shown {
		report.Shown, report.Due = earlier.Shown, earlier.Due
	}
	report.Missed = max(report.Missed, earlier.Missed)
	r.reports[report.Match] = report
}

// unsettled reports whether a click that came before m's deadline is still
// being answered, or one was lost and the database does not know of it yet.
func (r *replies) unsettled(m *store.Match) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.reports[m.ID].Missed != store.Current ||
		slices.ContainsFunc(r.watches[m.ID], func(w *Watch) bool { return w.arrived.Before(m.Deadline) })
}

// writeReports leaves each report in place until it is written, so that a
// failure loses none, and unsettled never overlooks one.
func (k *Keeper) writeReports(ctx context.Context) error {
	r := &k.replies
	r.mu.Lock()
	batch := slices.Collect(maps.Values(r.reports))
	r.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}
	if err := k.Store.Report(ctx, batch, k.Now()); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, written := range batch {
		if r.reports[written.Match] == written {
			delete(r.reports, written.Match)
		}
	}
	return nil
}
