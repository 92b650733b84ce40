package sweep

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"recess/games"
	"recess/internal/board"
	"recess/internal/store"
)

// receipts holds, by match, the open watches and the unsaved reports of finished replies.
// Each round saves the reports in one transaction, which keeps the cost of a move to about one commit.
// If a crash loses them, a board is redrawn once more than it needed.
type receipts struct {
	mu      sync.Mutex
	watches map[games.MatchID][]*Watch
	// A report stays here until it has been saved, so that a failure loses none, and holdsUp overlooks none.
	unsaved map[games.MatchID][]report
}

// A report is what became of one reply.
type report struct {
	match  *store.Match // as the reply showed it, if it did; this spares a load
	events []board.Event
	lost   bool
}

func (r *receipts) open(w *Watch) {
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

func (r *receipts) close(w *Watch) {
	r.mu.Lock()
	defer r.mu.Unlock()
	others := slices.DeleteFunc(r.watches[w.clicked], func(other *Watch) bool { return other == w })
	if len(others) > 0 {
		r.watches[w.clicked] = others
	} else {
		delete(r.watches, w.clicked)
	}
}

func (r *receipts) add(match games.MatchID, next report) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.unsaved == nil {
		r.unsaved = map[games.MatchID][]report{}
	}
	r.unsaved[match] = append(r.unsaved[match], next)
}

// holdsUp reports whether m must not time out yet: a click that came before its
// deadline is still being answered, or one was lost and the database does not know of it.
func (r *receipts) holdsUp(m *store.Match) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(r.unsaved[m.ID], func(unsaved report) bool { return unsaved.lost }) ||
		slices.ContainsFunc(r.watches[m.ID], func(w *Watch) bool { return w.arrived.Before(m.Deadline) })
}

// batch returns the reports so far. More may be added while the caller saves them.
func (r *receipts) batch() map[games.MatchID][]report {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.unsaved)
}

// drop removes the reports of a batch, apart from those of the matches to keep.
func (r *receipts) drop(batch map[games.MatchID][]report, keep []games.MatchID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, saved := range batch {
		switch newer := r.unsaved[id][len(saved):]; {
		case slices.Contains(keep, id):
		case len(newer) > 0:
			r.unsaved[id] = newer
		default:
			delete(r.unsaved, id)
		}
	}
}

// saveReceipts applies the unsaved reports to their matches. It tries the matches as the
// replies showed them, and then loads those that have changed since. One that is still
// skipped, as when its row is locked, is left for the next round and holds up no other.
func (s *Sweeper) saveReceipts(ctx context.Context) error {
	batch := s.receipts.batch()
	for _, useShown := range []bool{true, false} {
		var matches []*store.Match
		for id, reports := range batch {
			m, err := s.applyReports(ctx, id, reports, useShown)
			if err != nil {
				return err
			}
			if m != nil {
				matches = append(matches, m)
			}
		}
		skipped, err := s.Store.SaveBoards(ctx, matches, s.Now())
		if err != nil {
			return err
		}
		s.receipts.drop(batch, skipped)
		maps.DeleteFunc(batch, func(id games.MatchID, _ []report) bool { return !slices.Contains(skipped, id) })
	}
	return nil
}

// applyReports returns a match with reports applied to its board, or nil if there is nothing to save them to.
func (s *Sweeper) applyReports(
	ctx context.Context, id games.MatchID, reports []report, useShown bool,
) (*store.Match, error) {
	var m *store.Match
	for _, r := range reports {
		if useShown && r.match != nil && (m == nil || r.match.Version() > m.Version()) {
			m = new(*r.match)
		}
	}
	if m == nil {
		var err error
		m, err = s.Store.Load(ctx, id)
		if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDamaged) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
	}
	if m.Channel == 0 {
		return nil, nil // an erasure has removed what leads to its messages, which must not come back
	}
	for _, r := range reports {
		m.Note(r.events...)
	}
	return m, nil
}
