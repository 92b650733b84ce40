package boards

import (
	"context"
	"slices"
	"time"

	"recess/games"
	"recess/internal/store"
)

// findAfter is when Discord is asked for the ID of a board that was posted by
// HTTP. Until then a click may bring the ID for nothing.
const findAfter = 5 * time.Second

// A sighting is a reply that Discord has taken as a match's board.
type sighting struct {
	Showing
	store.Way
	version int64 // that it is known to show, or 0
}

func (s sighting) isFirstPost() bool { return s.Posted && s.Match.Version() == 1 }

// mayMoveBoard reports whether s could be in another message than the board is.
func (s sighting) mayMoveBoard() bool {
	return !s.Match.Game.HasTwoSeats() || s.Match.Reposted
}

// isIn reports whether s is in the same message as board. An ID is missing only
// after a post by HTTP, and an update that follows one is taken to be of that post.
func (s sighting) isIn(board store.Way) bool {
	if s.Message != 0 && board.Message != 0 {
		return s.Message == board.Message
	}
	return !s.Posted || s.Token == board.Token
}

// isAbove reports whether s stands earlier in the channel than board.
func (s sighting) isAbove(board store.Way) bool {
	if s.Message != 0 && board.Message != 0 {
		return s.Message < board.Message
	}
	return s.TokenAt.Before(board.TokenAt)
}

// writeReports writes the waiting news down, and queues the boards that it supersedes.
func (k *Keeper) writeReports(ctx context.Context) error {
	batch := k.replies.take()
	if len(batch) == 0 {
		return nil
	}
	var moving []games.MatchID
	for id, n := range batch {
		if slices.ContainsFunc(n.sightings, sighting.mayMoveBoard) {
			moving = append(moving, id)
		}
	}
	before, err := k.Store.Reported(ctx, moving)
	if err != nil {
		return err
	}
	var (
		reports    []store.Report
		superseded []retirement
	)
	for id, n := range batch {
		report, older := n.report(id, before[id])
		reports, superseded = append(reports, report), append(superseded, older...)
	}
	if err := k.Store.Report(ctx, reports, k.Now()); err != nil {
		return err
	}
	k.replies.written()
	k.retiring.add(superseded...)
	return nil
}

// report sums n up. The board is whichever message stands last in the channel,
// however the replies have overtaken each other, and the others are to be
// retired. If one of those had a later version, the board is stale.
func (n news) report(id games.MatchID, before store.Report) (board store.Report, superseded []retirement) {
	board = store.Report{Match: id, Way: before.Way, Shown: before.Shown, Missed: n.missed}
	latest := board.Shown
	var newest *store.Match
	for _, s := range n.sightings {
		latest = max(latest, s.version)
		if newest == nil || s.Match.Version() > newest.Version() {
			newest = s.Match
		}
		switch {
		case !board.Way.Exists(), s.isIn(board.Way):
			board.Way, board.Shown = s.Way, max(board.Shown, s.version)
		case s.isFirstPost(): // it was saved with the match, so whatever replaced it has dealt with it
		case s.isAbove(board.Way):
			if s.Message != 0 || board.Way.Message == 0 { // or else the two may be one after all
				superseded = append(superseded, retirement{match: s.Match, way: s.Way, moves: len(s.Match.Log)})
			}
		default:
			superseded = append(superseded, retirement{match: s.Match, way: board.Way, moves: s.Earlier})
			board.Way, board.Shown = s.Way, s.version
		}
	}
	if newest != nil {
		board.Due = nextVisit(*newest, board.Way)
	}
	if board.Shown < latest {
		board.Missed = max(board.Missed, store.Stale)
	}
	return board, superseded
}

// nextVisit returns when m is due once the board at way has shown it, or zero for its deadline.
func nextVisit(m store.Match, way store.Way) time.Time {
	if way.Message == 0 && !m.Over() {
		return way.TokenAt.Add(min(findAfter, m.TurnLength/2))
	}
	m.Board.Lag = store.Current
	return reminderDue(&m)
}
