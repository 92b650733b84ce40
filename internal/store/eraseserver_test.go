package store

import (
	"context"
	"errors"
	"testing"
	"time"

	"recess/games"
	"recess/internal/board"
	"recess/internal/database/databasetest"
)

const otherServer = server + 100

// fill gives a server a row in every table that can hold its ID.
func (b bench) fill(id ServerID) {
	b.t.Helper()
	ctx := b.t.Context()
	daily := won(games.Computer, ana)
	daily.Game, daily.Setup.Day, daily.Starter = games.Daily, 7, games.Second
	for _, m := range []*Match{won(ana, ben), won(ben, cho), begun(ana, cho), daily} {
		m.Server = id
		b.put(m)
	}
	_, settingsErr := b.ChangeSettings(ctx, id, func(s *games.Settings) { s.Tidy = true })
	_, seasonErr := b.EndSeason(ctx, id, 1, noon)
	check(b.t, errors.Join(settingsErr, seasonErr, b.SetBlocked(ctx, id, cho, true)))
}

func (b bench) holdings(id ServerID) Holdings {
	b.t.Helper()
	held, err := b.HoldingsOfServer(b.t.Context(), id)
	check(b.t, err)
	return held
}

func TestForgettingAServerLeavesEveryOtherAsItWas(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		b.fill(otherServer)
		othersRows := b.rows(0)
		b.fill(server)
		full := Holdings{Running: 1, Finished: 3, Results: 5, Totals: 4, Settings: 1, Blocks: 1, Seasons: 1, Days: 1}
		if got := b.holdings(server); got != full {
			t.Errorf("the server has %+v", got)
		}
		got, err := b.HoldingsOfUser(t.Context(), cho)
		if want := (Holdings{Running: 2, Finished: 2, Results: 2, Totals: 2, Blocks: 2}); err != nil || got != want {
			t.Errorf("the user has %+v, %v", got, err)
		}

		check(t, b.Forget(t.Context(), Erasure{Everyone, server}, noon))
		const interactions = 4 // which name nobody, and go within the hour
		if left := b.rows(0) - othersRows - interactions; left != 0 || b.holdings(otherServer) != full {
			t.Errorf("%d rows are left, and the other server has %+v", left, b.holdings(otherServer))
		}
	})
}

func TestAForgottenServersRunningGameIsKeptOnlyUntilItsBoardIsClosed(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		prune := func() {
			_, err := b.Prune(t.Context(), Retention{Matches: time.Hour}, noon)
			check(t, err)
		}
		running, finished := begun(ana, ben), b.put(won(ana, ben))
		running.Note(board.Changed{At: noon, Clicked: 77})
		b.put(running)
		check(t, b.Forget(t.Context(), Erasure{Everyone, server}, noon))
		prune()

		closed := b.get(running.ID)
		step := closed.NextStep(board.Healthy, noon)
		if n := b.rows(games.UserID(server)) + b.rows(ana); n != 0 || !closed.Over() || step.Action != board.Redraw {
			t.Errorf("%d rows hold an ID, the result is %+v, and the next step is %q", n, closed.Result, step.Action)
		}
		running.End(games.Result{Ending: games.Won})
		rematch := challenge(ana, ben)
		rematch.RematchOf = finished.ID
		for _, inFlight := range []*Match{running, finished, rematch} {
			if err := b.try(inFlight); !errors.Is(err, ErrConflict) {
				t.Errorf("a save from before could bring the server back: %v", err)
			}
		}

		closed.Note(board.Restored{}) // which leaves the sweep nothing to do
		b.put(closed)
		prune()
		if _, err := b.Load(t.Context(), running.ID); !errors.Is(err, ErrNotFound) {
			t.Errorf("the closed game is still there: %v", err)
		}
	})
}

// A shortContext ends after it has been asked a number of times whether it has, which an erasure does before each step.
type shortContext struct {
	context.Context
	left *int
}

func (c shortContext) Err() error {
	if *c.left--; *c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestTheErasureOfAServerGoesOnFromWhereverItStopped(t *testing.T) {
	url := databasetest.SQLite(t)
	b := open(t, url)
	b.fill(server)
	for range eraseBatch + 1 {
		b.put(won(ana, ben))
	}
	damaged := b.put(begun(ana, ben))
	check(t, b.db.Exec(t.Context(), `UPDATE matches SET state = '{' WHERE id = $1`, damaged.ID))
	check(t, b.StartErasure(t.Context(), Erasure{Everyone, server}, 1<<62, noon))
	runs := 0
	for ; runs < 100; runs++ {
		check(t, b.db.Close())
		b = open(t, url)
		left, err := b.Erasures(t.Context())
		if check(t, err); len(left) == 0 {
			break
		}
		if err := b.Erase(shortContext{context.Background(), new(1)}, left[0], noon); !errors.Is(err, context.Canceled) {
			check(t, err)
		}
	}
	if n := b.rows(games.UserID(server)) + b.rows(ana); runs < 6 || n != 0 {
		t.Errorf("after %d runs, %d rows hold an ID", runs, n)
	}
}

func TestAnErasureThatIsFinishedSparesWhatCameAfter(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		check(t, b.Forget(t.Context(), Erasure{Everyone, server}, noon))
		b.put(won(ana, ben))
		check(t, b.Erase(t.Context(), Erasure{Everyone, server}, noon)) // by an instance that had listed it
		if got := b.holdings(server); got.Finished != 1 || got.Results != 2 {
			t.Errorf("got %+v", got)
		}
	})
}
