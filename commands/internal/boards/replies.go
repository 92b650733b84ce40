package boards

import (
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
	// gather is how long changes that can wait are left to pile up for one edit. Discord
	// is reported to allow a token 5 edits in 2 s, and a channel 5 in 5 s.
	gather = 2 * time.Second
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

// Redraw marks m's board as lagging and due at once, for a save that was made from some other message.
func Redraw(m *store.Match, now time.Time) {
	Behind(m, now)
	m.Board.Due = now
}

// RedrawSoon is Redraw for a board that many people change at once. It falls due a
// moment after the first change that it lacks, and one edit then shows them all.
func RedrawSoon(m *store.Match, now time.Time) {
	due := earlier(now.Add(gather), m.Deadline)
	if !m.Board.Due.IsZero() {
		due = earlier(due, m.Board.Due)
	}
	m.Board.Lag, m.Board.Due = max(m.Board.Lag, store.Stale), due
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
	// Posted says that the reply is a new message. If it takes the place of an
	// earlier board, that one has shown the first Earlier moves.
	Posted  bool
	Earlier int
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
	defer w.keeper.replies.close(w)
	match := w.clicked
	if shown.Match != nil {
		match = shown.Match.ID
	}
	if receipt.Fate == bot.Undelivered {
		w.keeper.replies.miss(match, store.Hindered)
	}
	if shown.Match == nil || receipt.Fate == bot.Undelivered || receipt.Fate == bot.Preempted {
		return
	}
	seen := sighting{Showing: shown, Way: store.Way{Message: receipt.At.Message, Token: receipt.At.Token, TokenAt: w.arrived}}
	switch {
	case receipt.Fate == bot.Hidden && !shown.Match.AgainstComputer():
		// It is no board, so the earlier one stays. If there is none, the visit withdraws the challenge.
		w.keeper.replies.miss(match, store.Stale)
		if !seen.isFirstPost() {
			w.keeper.retiring.add(retirement{match: shown.Match, way: seen.Way, hidden: true})
		}
		return
	case receipt.Fate == bot.Crossed:
		w.keeper.replies.miss(match, store.Stale)
	case shown.Saved:
		seen.version = shown.Match.Version()
	}
	w.keeper.replies.see(seen)
}

// replies holds, by match, the interactions that are still being answered, and
// the news that the next round will write down. Writing it together keeps the
// cost of a move to one commit. If a crash loses it, a board is redrawn once
// more than it needed.
type replies struct {
	mu      sync.Mutex
	watches map[games.MatchID][]*Watch
	// writing is the batch that a round has taken. It stays there until it is
	// written, so that a failure loses none, and unsettled overlooks none.
	waiting, writing map[games.MatchID]news
}

// news is what has become of the latest replies about one match.
type news struct {
	sightings []sighting
	missed    store.Lag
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

func (r *replies) miss(match games.MatchID, lag store.Lag) {
	r.note(match, func(n *news) { n.missed = max(n.missed, lag) })
}

func (r *replies) see(s sighting) {
	r.note(s.Match.ID, func(n *news) { n.sightings = append(n.sightings, s) })
}

func (r *replies) note(match games.MatchID, change func(*news)) {
	if match == 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.waiting == nil {
		r.waiting = map[games.MatchID]news{}
	}
	n := r.waiting[match]
	change(&n)
	r.waiting[match] = n
}

// unsettled reports whether a click that came before m's deadline is still
// being answered, or one was lost and the database does not know of it yet.
func (r *replies) unsettled(m *store.Match) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return max(r.waiting[m.ID].missed, r.writing[m.ID].missed) != store.Current ||
		slices.ContainsFunc(r.watches[m.ID], func(w *Watch) bool { return w.arrived.Before(m.Deadline) })
}

// take returns the batch to write: the last one again, unless that was written.
func (r *replies) take() map[games.MatchID]news {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.writing) == 0 {
		r.writing, r.waiting = r.waiting, nil
	}
	return r.writing
}

func (r *replies) written() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.writing = nil
}
