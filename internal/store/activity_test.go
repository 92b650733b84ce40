package store

import (
	"errors"
	"slices"
	"testing"
	"time"

	"recess/games"
	"recess/internal/database"
	"recess/internal/database/databasetest"
)

func TestActivityCountsRecentGamesThatWentIntoARecord(t *testing.T) {
	for name, newURL := range databasetest.Kinds {
		t.Run(name, func(t *testing.T) {
			url := newURL(t)
			b := open(t, url)
			inDM, old := won(ana, games.Computer), won(cho, ben)
			inDM.Server, old.Server = 0, server+9
			b.put(inDM)
			b.put(won(ana, ben))
			b.put(won(ben, ana))
			b.put(begun(cho, ana))
			check(t, b.Save(t.Context(), old, noon.Add(-time.Second)))
			check(t, b.db.Close()) // Inspect is for another process, and would drop this one's locks

			var played Activity
			_, err := database.Inspect(t.Context(), database.Location{URL: url}, func(q database.Session, _ database.Inspection) (err error) {
				played, err = ActivitySince(q, noon)
				return err
			})
			if want := (Activity{Servers: 1, Players: 2, Games: 3}); err != nil || played != want {
				t.Errorf("got %+v, %v", played, err)
			}
		})
	}
}

func TestAFinishIsReportedOnceAndOnlyIfItIsCommittedAndCounts(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		var finished []games.Game
		b.OnFinish = func(game games.Game) { finished = append(finished, game) }
		b.put(b.put(won(ana, ben)))
		cancelled := b.put(challenge(ana, ben))
		cancelled.End(games.Result{Ending: games.Cancelled})
		b.put(cancelled)
		err := b.Write(t.Context(), func(tx Tx) error { return errors.Join(tx.Save(won(ana, ben), noon), ErrConflict) })
		if !errors.Is(err, ErrConflict) || !slices.Equal(finished, []games.Game{games.TicTacToe}) {
			t.Errorf("got %v, %v", finished, err)
		}
	})
}
