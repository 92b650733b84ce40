package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"testing"

	"recess/games"
	"recess/internal/database/databasetest"
)

func (b bench) erase(e Erasure) {
	b.t.Helper()
	check(b.t, b.StartErasure(b.t.Context(), e, lastID.Add(1), noon))
	check(b.t, b.Erase(b.t.Context(), e, noon))
}

func (b bench) place(user games.UserID) games.Place {
	b.t.Helper()
	ranking, err := b.Leaderboard(b.t.Context(), server, games.TicTacToe, 0, user, 10)
	check(b.t, err)
	return ranking.Own
}

func TestForget(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		b.put(won(ben, ana))
		b.invite(challenge(cho, ana))
		running, daily := b.invite(challenge(ana, ben)), won(ana, games.Computer)
		daily.Game, daily.Server, daily.Setup.Day = games.Daily, 0, 7
		b.put(daily)

		b.erase(Erasure{ana, Everywhere})
		if n := b.rows(ana); n != 0 || b.rows(ben) == 0 {
			t.Errorf("%d rows still hold the ID", n)
		}
		if b.get(daily.ID).Channel != 0 || b.get(running.ID).Channel == 0 {
			t.Error("want the channel of a direct message gone, and no other")
		}
		if got := b.place(ben); got.Wins != 1 || got.Beaten != 1 || b.get(running.ID).Result.Ending != games.Closed {
			t.Errorf("the opponent has %+v, and their game %+v", got, b.get(running.ID).Result)
		}
		if err := b.try(running); !errors.Is(err, ErrConflict) {
			t.Errorf("a save from before could bring the ID back: %v", err)
		}
	})
}

// Each step here has a store of its own, as if the process had died after every one.
func TestALongErasureGoesOnFromWhereverItStopped(t *testing.T) {
	for name, newURL := range databasetest.Kinds {
		t.Run(name, func(t *testing.T) {
			url := newURL(t)
			b := open(t, url)
			b.put(won(ben, cho))
			b.erase(Erasure{cho, Everywhere})
			for range eraseBatch {
				b.put(won(ben, ana))
				b.put(won(ana, ben))
			}
			check(t, b.StartErasure(t.Context(), Erasure{ana, Everywhere}, 1<<62, noon))
			steps := 0
			for ; steps < 100; steps++ {
				check(t, b.db.Close())
				b = open(t, url)
				left, err := b.Erasures(t.Context())
				if check(t, err); len(left) == 0 {
					break
				}
				check(t, b.write(context.Background(), func(q session) error {
					_, err := q.eraseStep(left[0], noon)
					return err
				}))
			}
			if got := b.place(ben); steps < 6 || b.rows(ana) != 0 || got.Wins != eraseBatch+1 || got.Beaten != 1 {
				t.Errorf("after %d steps, %d rows hold the ID and the opponent has %+v", steps, b.rows(ana), got)
			}
		})
	}
}

func TestAfterACleanStopTheFileHasNoTraceOfAForgottenUser(t *testing.T) {
	source := databasetest.SQLite(t)
	b := open(t, source)
	const users = 300
	for i := range games.UserID(users) {
		b.put(won(ana+i, ana+i+1))
	}
	for i := games.UserID(0); i < users; i += 2 {
		b.erase(Erasure{ana + i, Everywhere})
	}
	check(t, b.db.Close())
	content, err := os.ReadFile(source)
	check(t, err)
	for i := range games.UserID(users) {
		found := bytes.Contains(content, binary.BigEndian.AppendUint64(nil, uint64(ana+i)))
		if forgotten := i%2 == 0; found == forgotten {
			t.Errorf("user %d: forgotten is %v, and found is %v", i, forgotten, found)
		}
	}
}
