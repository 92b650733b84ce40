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

// receipts holds, by match, the unsaved reports of finished replies.
// Each round saves the reports in one transaction, which keeps the cost of a move to about one commit.
// If a crash loses them, a board is redrawn once more than it needed.
type receipts struct {
	mu sync.Mutex
	// A report stays here until it has been saved, so that a failure loses none, and hasLostClick overlooks none.
	unsaved map[games.MatchID][]report
}

func newReceipts() *receipts {
	return &receipts{unsaved: map[games.MatchID][]report{}}
}

// A batch is some reports, by match.
type batch = map[games.MatchID][]report

// A report is what became of one reply.
type report struct {
	match  *store.Match // as the reply showed it, if it did; this spares a load
	events []board.Event
	lost   bool
}

func (r *receipts) add(match games.MatchID, next report) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsaved[match] = append(r.unsaved[match], next)
}

// hasLostClick reports whether a click on a match got no answer, and the database does not know of that yet.
func (r *receipts) hasLostClick(match games.MatchID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(r.unsaved[match], func(unsaved report) bool { return unsaved.lost })
}

// soFar returns the unsaved reports. More may be added while the caller saves them.
func (r *receipts) soFar() batch {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.unsaved)
}

// drop removes the reports of a batch, apart from those of the matches to keep.
func (r *receipts) drop(done batch, keep []games.MatchID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, saved := range done {
		switch newer := r.unsaved[id][len(saved):]; {
		case slices.Contains(keep, id):
		case len(newer) > 0:
			r.unsaved[id] = newer
		default:
			delete(r.unsaved, id)
		}
	}
}

// saveReceipts applies the unsaved reports to their matches. A match that cannot be saved,
// as when its row is locked, is left for the next round and holds up no other.
func (s *Sweeper) saveReceipts(ctx context.Context) error {
	skipped, err := s.saveReports(ctx, s.receipts.soFar(), s.asShown)
	if err != nil {
		return err
	}
	_, err = s.saveReports(ctx, skipped, s.reloaded)
	return err
}

// A matchSource returns the match that some reports are to be applied to.
type matchSource func(context.Context, games.MatchID, []report) (*store.Match, error)

// asShown spares a load, by taking the match as its latest reply showed it.
func (s *Sweeper) asShown(ctx context.Context, id games.MatchID, reports []report) (*store.Match, error) {
	var latest *store.Match
	for _, r := range reports {
		if r.match != nil && (latest == nil || r.match.Version() > latest.Version()) {
			latest = r.match
		}
	}
	if latest == nil {
		return s.Store.Load(ctx, id)
	}
	return new(*latest), nil
}

func (s *Sweeper) reloaded(ctx context.Context, id games.MatchID, _ []report) (*store.Match, error) {
	return s.Store.Load(ctx, id)
}

// saveReports saves a batch in one transaction. It returns the reports of the matches that have changed meanwhile.
func (s *Sweeper) saveReports(ctx context.Context, unsaved batch, matchOf matchSource) (skipped batch, err error) {
	var matches []*store.Match
	for id, reports := range unsaved {
		m, err := matchOf(ctx, id, reports)
		switch {
		case errors.Is(err, store.ErrNotFound), errors.Is(err, store.ErrDamaged):
			continue
		case err != nil:
			return nil, err
		case m.Channel == 0:
			continue // an erasure has removed what leads to its messages, which must not come back
		}
		for _, r := range reports {
			m.Note(r.events...)
		}
		matches = append(matches, m)
	}
	changed, err := s.Store.SaveBoards(ctx, matches, s.Now())
	if err != nil {
		return nil, err
	}
	s.receipts.drop(unsaved, changed)
	maps.DeleteFunc(unsaved, func(id games.MatchID, _ []report) bool { return !slices.Contains(changed, id) })
	return unsaved, nil
}
