package store

import (
	"database/sql"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"recess/games"
	"recess/internal/board"
	"recess/internal/database/databasetest"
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
		got := []int{b.claim(t, noon), b.claim(t, deadline), b.claim(t, deadline),
			b.claim(t, deadline.Add(time.Second))}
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

func TestALockedRowHoldsUpNoOtherMatch(t *testing.T) {
	url := databasetest.Postgres(t)
	synctest.Test(t, func(t *testing.T) {
		b := open(t, url+"&pool_max_conns=3")
		locked, free := b.put(begun(ana, ben)), b.put(begun(ana, cho))
		// If one of the sweep's statements waits for the locked row, lock_timeout makes it fail and not hang.
		sweep := open(t, url+"&lock_timeout=10s")
		other, err := sql.Open("pgx", url)
		check(t, err)
		defer other.Close()
		holder, err := other.Begin()
		check(t, err)
		_, err = holder.Exec(`SELECT FROM matches WHERE id = $1 FOR UPDATE`, locked.ID)
		check(t, err)

		var saves sync.WaitGroup
		defer saves.Wait()
		defer holder.Rollback()
		var inUse atomic.Int64
		allWaiting := make(chan struct{})
		for range 20 {
			own := sweep.get(locked.ID)
			saves.Go(func() {
				// All but one of these end in a conflict.
				_ = b.WriteMatch(t.Context(), own.ID, func(tx Tx) error {
					inUse.Add(1)
					<-allWaiting
					return tx.Save(own, noon)
				})
			})
		}
		synctest.Wait()
		held := inUse.Load()
		close(allWaiting)
		if held != 1 {
			t.Fatalf("the saves of one match hold %d of the 3 connections", held)
		}

		skipped, err := sweep.SaveBoards(t.Context(), []*Match{showBoard(locked, noon), showBoard(free, noon)}, noon)
		if err != nil || !slices.Equal(skipped, []games.MatchID{locked.ID}) {
			t.Errorf("SaveBoards skipped %v, %v", skipped, err)
		}
		claimed, err := sweep.ClaimDue(t.Context(), noon.Add(time.Hour), noon, roomForTen)
		if err != nil || !slices.Equal(slices.Concat(claimed[Unpaced], claimed[Paced]), []games.MatchID{free.ID}) {
			t.Errorf("ClaimDue claimed %v, %v", claimed, err)
		}
		check(t, b.Update(t.Context(), free.ID, noon, func(*Match) bool { return true }))
	})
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
