package store

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"recess/games"
	"recess/internal/board"
)

var roomForTen = map[Queue]int{Unpaced: 10, Paced: 10}

// claim counts how many of four instances get a match that is due at the given time.
func (b bench) claim(t *testing.T, at time.Time) int {
	return race(t, 4, ErrNotFound, func(int) error {
		claimed, err := b.ClaimDue(t.Context(), at, at.Add(time.Second), roomForTen)
		if err != nil || len(claimed[Unpaced])+len(claimed[Paced]) > 0 {
			return err
		}
		return ErrNotFound
	})
}

// showBoard has m's board show it, by a token from the given time.
func showBoard(m *Match, at time.Time) *Match {
	ref := board.Ref{ID: 1 << 62, Token: "token", TokenAt: at}
	m.Note(board.Changed{At: noon, Clicked: ref.ID})
	m.Note(board.Wrote{Ref: ref, Revision: m.Board.Wanted, Began: noon, Ended: noon})
	return m
}

func TestWhatIsDueIsClaimedOnceUntilItsLeaseEnds(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		m, deadline := b.put(begun(ana, ben)), noon.Add(time.Minute)
		got := []int{b.claim(t, noon), b.claim(t, deadline), b.claim(t, deadline), b.claim(t, deadline.Add(time.Second))}
		if !slices.Equal(got, []int{0, 1, 0, 1}) {
			t.Errorf("claims for the deadline: %v", got)
		}
		check(t, b.SaveClaimed(t.Context(), m, noon, noon))
		if b.claim(t, deadline) != 1 {
			t.Error("a claim that was given up still holds")
		}
		check(t, b.Postpone(t.Context(), m.ID, noon.Add(time.Hour)))
		if b.claim(t, noon.Add(time.Hour-time.Second)) != 0 {
			t.Error("a match that was postponed is claimed")
		}
	})
}

func TestEachQueueGivesTheMatchThatFellDueLastFirst(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		behind := func(tokenAt time.Time, due time.Duration) games.MatchID {
			m := showBoard(begun(ana, ben), tokenAt)
			m.Note(board.Changed{At: noon.Add(due)})
			return b.put(m).ID
		}
		dead := noon.Add(-time.Hour)
		behind(dead, time.Second)
		paced := behind(dead, 3*time.Second)
		unpaced := behind(noon, 2*time.Second)
		behind(noon, time.Second)
		now := noon.Add(5 * time.Second)
		got, err := b.ClaimDue(t.Context(), now, now, map[Queue]int{Unpaced: 1, Paced: 1})
		check(t, err)
		if !slices.Equal(got[Paced], []games.MatchID{paced}) || !slices.Equal(got[Unpaced], []games.MatchID{unpaced}) {
			t.Errorf("claimed %v", got)
		}
	})
}

func TestBoardsAreSavedTogetherUnlessTheirMatchHasMovedOn(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		finished, outdated := b.put(won(ana, ben)), b.put(begun(ana, cho))
		b.put(b.get(outdated.ID))
		timingOut := b.get(finished.ID)
		skipped, err := b.SaveBoards(t.Context(), []*Match{showBoard(finished, noon), showBoard(outdated, noon)}, noon)
		check(t, err)
		if !slices.Equal(skipped, []games.MatchID{outdated.ID}) || b.get(outdated.ID).Board.Current.ID != 0 {
			t.Errorf("skipped %v", skipped)
		}
		if got := b.get(finished.ID).Board.Current; got.Shows != 1 || got.Token != "" {
			t.Errorf("the finished board is not shown, or its token is kept: %+v", got)
		}
		if !errors.Is(b.try(timingOut), ErrConflict) {
			t.Error("a save from before has overwritten the board")
		}
	})
}

// If anything here waited for the locked row, the test would never end.
func TestALockedRowHoldsUpNoOtherMatch(t *testing.T) {
	url := postgresURL(t)
	b, another := open(t, url+"&pool_max_conns=3"), open(t, url)
	locked, free := b.put(begun(ana, ben)), b.put(begun(ana, cho))
	tx, err := another.pool.begin(t.Context())
	check(t, err)
	_, err = tx.Exec(`SELECT FROM matches WHERE id = $1 FOR UPDATE`, locked.ID)
	check(t, err)

	var waiting sync.WaitGroup
	defer waiting.Wait()
	defer tx.Rollback()
	for range 20 {
		own := b.get(locked.ID)
		waiting.Go(func() { _ = b.Save(t.Context(), own, noon) }) // all but one meet a conflict in the end
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // only so that a failure ends
	defer cancel()
	skipped, err := b.SaveBoards(ctx, []*Match{showBoard(locked, noon), showBoard(free, noon)}, noon)
	check(t, err)
	claimed, err := b.ClaimDue(ctx, noon.Add(time.Hour), noon, roomForTen)
	check(t, err)
	check(t, b.Update(ctx, free.ID, noon, func(*Match) bool { return true }))
	if all := slices.Concat(claimed[Unpaced], claimed[Paced]); !slices.Equal(all, []games.MatchID{free.ID}) || len(skipped) != 1 {
		t.Errorf("claimed %v, and skipped %v", claimed, skipped)
	}
}

func TestNoRematchBringsBackSomeoneWhoWasForgottenMeanwhile(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		last := b.put(won(ana, ben))
		next, err := last.Rematch(games.MatchID(lastID.Add(1)), ana, games.Clock{Now: noon, Limit: time.Minute})
		check(t, err)
		b.erase(Erasure{ben, Everywhere})
		if err := b.try(&Match{Match: next, Server: server}); !errors.Is(err, ErrConflict) {
			t.Errorf("the rematch was saved: %v", err)
		}
	})
}

func TestAnErasureLeavesNothingThatLeadsToAMessageInADM(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		m := showBoard(won(ana, ben), noon)
		m.Server = 0
		m.Note(board.Changed{At: noon})
		b.put(m)
		b.erase(Erasure{ben, Everywhere})
		stored, err := value[string](b.read(t.Context()), `SELECT board FROM matches`)
		check(t, err)
		if strings.Contains(stored, "id") || strings.Contains(stored, "token") || b.claim(t, noon.Add(time.Hour)) != 0 {
			t.Errorf("the board is %s, or is still due", stored)
		}
	})
}
