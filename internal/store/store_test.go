package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jmoiron/sqlx"

	"recess/games"
	"recess/internal/board"
	"recess/internal/database"
	"recess/internal/database/databasetest"
)

const (
	server        ServerID     = 1 << 60
	ana, ben, cho games.UserID = 1<<60 + 1, 1<<60 + 2, 1<<60 + 3
)

var (
	quiet  = slog.New(slog.DiscardHandler)
	noon   = time.UnixMilli(1_798_200_000_000)
	lastID atomic.Int64
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A bench is a store under test.
type bench struct {
	*Store
	t testing.TB
}

func open(t testing.TB, url string) bench {
	t.Helper()
	db, err := database.Open(t.Context(), database.Location{URL: url}, quiet)
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return bench{New(db), t}
}

func onEach(t *testing.T, test func(*testing.T, bench)) {
	for name, url := range databasetest.Kinds {
		t.Run(name, func(t *testing.T) { test(t, open(t, url(t))) })
	}
}

func challenge(x, o games.UserID) *Match {
	m, _ := games.Challenge(games.MatchID(lastID.Add(1)), games.TicTacToe, games.Setup{}, x, o,
		games.Clock{Now: noon, Limit: time.Minute})
	return &Match{Match: m, Server: server, Channel: 1 << 61, Language: "ko"}
}

func begun(x, o games.UserID) *Match {
	m := challenge(x, o)
	m.Answered, m.Begun = true, true
	return m
}

func won(x, o games.UserID) *Match {
	m := begun(x, o)
	m.End(games.Result{Ending: games.Won})
	return m
}

func (b bench) try(m *Match) error { return b.tryAs(lastID.Add(1), m) }

func (b bench) tryAs(interaction int64, m *Match) error {
	return b.Write(b.t.Context(), func(tx Tx) error {
		if err := tx.Once(interaction, m.ID, []byte("an answer"), noon); err != nil {
			return err
		}
		return tx.Save(m, noon)
	})
}

// invite saves a challenge with its ping.
func (b bench) invite(m *Match) *Match {
	b.t.Helper()
	check(b.t, b.Write(b.t.Context(), func(tx Tx) error {
		_, err := tx.Ping(m, noon.Add(-time.Minute))
		return errors.Join(err, tx.Save(m, noon))
	}))
	return m
}

func (b bench) put(m *Match) *Match {
	b.t.Helper()
	check(b.t, b.try(m))
	return m
}

func (b bench) get(id games.MatchID) *Match {
	b.t.Helper()
	m, err := b.Load(b.t.Context(), id)
	check(b.t, err)
	return m
}

func (b bench) record(user games.UserID) games.Record {
	b.t.Helper()
	stats, err := b.Stats(b.t.Context(), server, user, user, 0)
	check(b.t, err)
	return append(stats.Records, games.Record{})[0]
}

// race runs n calls at once, and counts those that succeed. The rest must fail with expected.
func race(t *testing.T, n int, expected error, call func(i int) error) int {
	var (
		calls     sync.WaitGroup
		succeeded atomic.Int64
	)
	for i := range n {
		calls.Go(func() {
			if err := call(i); err == nil {
				succeeded.Add(1)
			} else if !errors.Is(err, expected) {
				t.Errorf("got %v, want %v", err, expected)
			}
		})
	}
	calls.Wait()
	return int(succeeded.Load())
}

func TestAMatchComesBackWhole(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		m := b.put(challenge(ana, games.Nobody))
		m.Sit(games.Second, ben)
		m.Play(games.Move{Play: 5}, games.Clock{Now: noon.Add(time.Second), Limit: time.Minute})
		m.History = games.History{Undone: []games.Move{{By: 1, Play: 3}}, Request: &games.Request{By: 1},
			Declined: [2]bool{true}}
		m.Note(board.Changed{At: noon.UTC(), Clicked: 1 << 62}, board.ClickLost{At: noon.UTC()})
		if got := b.get(b.put(m).ID); !reflect.DeepEqual(got, m) {
			t.Errorf("got  %+v\nwant %+v", got, m)
		}
		if _, err := b.Load(t.Context(), -1); !errors.Is(err, ErrNotFound) {
			t.Errorf("an unknown match: %v", err)
		}
	})
}

func TestOneOfSimultaneousSavesWins(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		id := b.put(begun(ana, ben)).ID
		var copies []*Match
		for range 8 {
			copies = append(copies, b.get(id))
		}
		wins := race(t, len(copies), ErrConflict, func(i int) error {
			copies[i].TimeOut()
			return b.Save(t.Context(), copies[i], noon)
		})
		if wins != 1 || b.record(ben).Wins != 1 {
			t.Errorf("%d saves won, for %d wins on record", wins, b.record(ben).Wins)
		}
	})
}

func TestAnInteractionWritesOnce(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		interaction := lastID.Add(1)
		wins := race(t, 4, ErrDuplicate, func(int) error { return b.tryAs(interaction, won(ana, ben)) })
		m, answer, err := b.ChangedBy(t.Context(), interaction)
		if wins != 1 || err != nil || !m.Over() || string(answer) != "an answer" {
			t.Errorf("%d saves won; then %v", wins, err)
		}
	})
}

func TestAnInteractionIsRefusedOrWritesButNotBoth(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		refused, played := lastID.Add(1), lastID.Add(1)
		if err := errors.Join(b.Refuse(t.Context(), refused, noon), b.tryAs(played, won(ana, ben))); err != nil {
			t.Fatal(err)
		}
		if err := b.tryAs(refused, won(ana, ben)); !errors.Is(err, games.ErrOutdated) {
			t.Errorf("a write after a refusal: %v", err)
		}
		if err := b.Refuse(t.Context(), played, noon); !errors.Is(err, ErrDuplicate) {
			t.Errorf("a refusal after a write: %v", err)
		}
	})
}

func TestOneOfSimultaneousCreationsWins(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		last := b.put(won(ana, ben))
		for name, shape := range map[string]func(*Match){
			"a channel's game": func(m *Match) { m.Game = games.Baseball },
			"a daily game":     func(m *Match) { m.Game, m.Setup.Day = games.Daily, 7 },
			"a rematch":        func(m *Match) { m.RematchOf = last.ID },
		} {
			wins := race(t, 4, ErrConflict, func(int) error {
				m := challenge(ana, ben)
				shape(m)
				return b.try(m)
			})
			if wins != 1 {
				t.Errorf("%s was created %d times", name, wins)
			}
		}
	})
}

func TestFinishingManyGamesAtOnceLosesNoResult(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		pairs := [][2]games.UserID{{ana, ben}, {ben, ana}, {ana, cho}}
		race(t, 30, nil, func(i int) error { return b.try(won(pairs[i%3][0], pairs[i%3][1])) })
		if got := b.record(ana); got.Tally != (games.Tally{Wins: 20, Losses: 10}) || b.place(ana).Beaten != 2 {
			t.Errorf("got %+v", got)
		}
		stats, err := b.Stats(t.Context(), server, ana, ben, 0)
		if got := stats.HeadToHead[games.TicTacToe]; err != nil || got != (games.Tally{Wins: 10, Losses: 10}) {
			t.Errorf("head to head: %+v, %v", got, err)
		}
		ranking, err := b.Leaderboard(t.Context(), server, games.TicTacToe, 0, ben, 10)
		if err != nil || len(ranking.Top) != 2 || ranking.Top[0].User != ana || ranking.Own.Rank != 2 {
			t.Errorf("leaderboard: %+v, %v", ranking, err)
		}
	})
}

// rows counts the rows of all tables in which some column equals needle, or all rows if it is 0.
func (b bench) rows(needle games.UserID) (n int) {
	for _, table := range database.DataTables {
		check(b.t, b.read(b.t.Context()).Each(func(rows *sql.Rows) error {
			values, err := sqlx.SliceScan(rows)
			if needle == 0 || slices.Contains(values, any(int64(needle))) {
				n++
			}
			return err
		}, `SELECT * FROM `+table))
	}
	return n
}

func TestPruneTakesSmallBatchesAndLeavesRecords(t *testing.T) {
	onEach(t, func(t *testing.T, b bench) {
		for range pruneBatch + 1 {
			b.put(won(ana, ben))
		}
		b.invite(challenge(ana, ben))
		prune := func(after time.Duration) bool {
			more, err := b.Prune(t.Context(), Retention{30 * 24 * time.Hour, time.Hour, time.Hour, time.Hour},
				noon.Add(after))
			check(t, err)
			return more
		}
		if all := b.rows(0); prune(time.Minute) || b.rows(0) != all {
			t.Error("something went early")
		}
		if !prune(32*24*time.Hour) || prune(32*24*time.Hour) {
			t.Error("want two batches")
		}
		// Left: the results, two records, a standing, and the running match with its two seats.
		if running, err := b.Running(t.Context()); err != nil || running != 1 || b.rows(0) != 2*(pruneBatch+1)+2+1+3 {
			t.Errorf("%d rows and %d running matches are left, %v", b.rows(0), running, err)
		}
	})
}

func TestALimitIsCheckedWithoutTheLockThatAnEndingTakes(t *testing.T) {
	b := open(t, databasetest.Postgres(t))
	m := b.put(begun(ana, ben))
	check(t, b.Write(t.Context(), func(tx Tx) error {
		_, posting := tx.Post(ben, 1, 1, noon, noon)
		_, playing := tx.Playing(ben, 0)
		_, inviting := tx.Unanswered(ben)
		// If this waited for a lock that is held here, a save of m from here would be a deadlock.
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // only so that a deadlock ends
		defer cancel()
		m.TimeOut()
		return errors.Join(posting, playing, inviting, b.Save(ctx, m, noon))
	}))
}

func TestOneInstanceSeesAnothersSettingsAndBlocks(t *testing.T) {
	for name, newURL := range databasetest.Kinds {
		t.Run(name, func(t *testing.T) {
			url := newURL(t)
			one, other := open(t, url), open(t, url)
			_, err := one.ChangeSettings(t.Context(), server, func(s *games.Settings) { s.Digits = 4 })
			check(t, errors.Join(err, one.SetBlocked(t.Context(), server, ana, true)))
			settings, blocked, err := other.Membership(t.Context(), server, ana)
			if err != nil || settings.Digits != 4 || !blocked {
				t.Errorf("got %+v, %v, %v", settings, blocked, err)
			}
		})
	}
}
