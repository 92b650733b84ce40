package store

import (
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/games"
	"recess/internal/board"
	"recess/internal/database/databasetest"
)

// crowded gives a database 1,000,000 results, 100,000 finished matches, half of them ana's, and
// 100,000 waiting ones. One server has 100,000 of the results: a fifth between
// ana and ben, for a long head to head, and the rest among 80,000 people. Its
// leaderboard has 100,000 players, of whom cho is last.
func crowded(b bench) {
	const series = `WITH RECURSIVE series (n) AS (
		SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM series WHERE n < `
	const base = `1152921504606846976` // the test server's ID
	for _, statement := range []string{
		series + `500000), pairs AS (SELECT n,
			CASE WHEN n <= 50000 THEN ` + base + ` ELSE 1 + n % 900 END AS server,
			CASE WHEN n <= 10000 THEN ` + base + ` + 1 ELSE 1000 + 2 * (n % 90000) END AS winner FROM series)
		INSERT INTO results SELECT winner, server, winner + 1, 'tictactoe', 'win', -n, 0, 0, 0, 1,
			CAST(NULL AS BIGINT) FROM pairs
			UNION ALL SELECT winner + 1, server, winner, 'tictactoe', 'loss', -n, 0, 0, 0, 1, CAST(NULL AS BIGINT)
				FROM pairs`,
		`INSERT INTO records SELECT user_id, server_id, game, 0, wins, 0, losses, 0, 0, 'null'
			FROM (SELECT user_id, server_id, game, count(*) FILTER (WHERE outcome = 'win') AS wins,
				count(*) FILTER (WHERE outcome = 'loss') AS losses
			FROM results GROUP BY 1, 2, 3) AS totals`,
		series + `100000) INSERT INTO standings SELECT 1000 + n, ` + base + `, 1, 'tictactoe', 1 + n % 7, 7 + n % 50,
			0 FROM series`,
		series + `200000) INSERT INTO matches (id, version, game, server_id, channel_id, language, touched_at,
			deadline, ended_at, due_at, board, state)
			SELECT n - 300000, 1, 'tictactoe', 1, 1, 'en', 0, CASE WHEN n > 100000 THEN 1798200000000 + n / 100 END,
				CASE WHEN n <= 100000 THEN 1798100000000 + n END,
			CASE WHEN n > 100000 THEN 1798200000000 + n / 100 END,
			'{"current":{"token":"` + strings.Repeat("t", 220) + `"}}', '{}' FROM series`,
		`INSERT INTO participants SELECT id, 0, CASE WHEN id <= -250000 THEN ` + base + ` + 1 ELSE 1000 - id END,
			count(deadline) FROM matches GROUP BY id
			UNION ALL SELECT id, 1, 2000 - id, count(deadline) FROM matches GROUP BY id`,
		`ANALYZE`,
	} {
		if statement != `ANALYZE` || !b.db.IsSQLite() { // PostgreSQL would do it by itself in time
			check(b.t, b.db.Exec(b.t.Context(), statement))
		}
	}
	b.put(won(cho, ben))
}

// BenchmarkCrowded times the store's part of each answer, on an empty database and a crowded one.
func BenchmarkCrowded(b *testing.B) {
	for _, name := range []string{"SQLite", "PostgreSQL"} {
		url := databasetest.Kinds[name]
		b.Run(name, func(b *testing.B) {
			empty, full := open(b, url(b)), open(b, url(b))
			crowded(full)
			b.Run("move", func(b *testing.B) {
				// Taking turns lets both meet the same noise.
				var onEmpty, onFull time.Duration
				for b.Loop() {
					onEmpty += playGame(empty)
					onFull += playGame(full)
				}
				b.ReportMetric(float64(onEmpty.Microseconds())/float64(9*b.N), "empty-µs/move")
				b.ReportMetric(float64(onFull.Microseconds())/float64(9*b.N), "crowded-µs/move")
				b.ReportMetric(float64(onFull)/float64(onEmpty), "ratio")
			})
			b.Run("stats", func(b *testing.B) {
				for b.Loop() {
					_, err := full.Stats(b.Context(), server, ana, ben, 0)
					check(b, err)
				}
			})
			b.Run("leaderboard", func(b *testing.B) {
				for b.Loop() {
					ranking, err := full.Leaderboard(b.Context(), server, games.TicTacToe, 0, cho, 100)
					if err != nil || ranking.Own.Rank < 100_000 {
						b.Fatal(ranking.Own, err)
					}
				}
			})
			for name, db := range map[string]bench{"sweep empty": empty, "sweep crowded": full} {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						_, err := db.ClaimDue(b.Context(), noon, noon, map[Queue]int{Unpaced: 32, Paced: 32})
						check(b, err)
					}
				})
			}
			benchmarkAdmin(b, full)
		})
	}
}

// BenchmarkGame times the store's part of a game of nine moves, on an empty SQLite file.
func BenchmarkGame(b *testing.B) {
	db := open(b, databasetest.SQLite(b))
	b.ReportAllocs()
	for b.Loop() {
		playGame(db)
	}
}

// playGame returns the time taken by nine moves, each with the report of its reply. The last writes the records.
func playGame(b bench) time.Duration {
	x := games.UserID(1000 + rand.IntN(180_000))
	m := begun(x, x+1)
	m.Server = ServerID(1 + rand.IntN(900))
	ref := board.Ref{ID: 1 << 62, Token: strings.Repeat("t", 220), TokenAt: noon}
	b.put(m)
	began := time.Now()
	for cell := 1; cell <= 9; cell++ {
		_, _, err := b.Membership(b.t.Context(), m.Server, x)
		check(b.t, err)
		m = b.get(m.ID)
		clock := games.Clock{Now: noon, Limit: time.Duration(cell) * time.Minute}
		m.Play(games.Move{By: m.Turn(), Play: cell}, clock)
		if cell == 9 {
			m.End(games.Result{Ending: games.Won})
		}
		m.Note(board.Changed{At: noon, NewTurn: true, Clicked: ref.ID})
		b.put(m)
		m.Note(board.Wrote{Ref: ref, Revision: m.Board.Wanted, Began: noon, Ended: noon})
		_, err = b.SaveBoards(b.t.Context(), []*Match{m}, noon)
		check(b.t, err)
	}
	return time.Since(began)
}

// benchmarkAdmin does each of an admin's jobs once, and then the longest erasures, while
// another game is played. It reports the job's own time, and that of the slowest move.
func benchmarkAdmin(b *testing.B, db bench) {
	ctx := b.Context()
	for range 25 {
		db.put(begun(cho, 3))
	}
	for _, job := range []struct {
		name string
		do   func() error
	}{
		{"settings", func() error {
			_, err := db.ChangeSettings(ctx, server, func(s *games.Settings) { s.Turn = time.Hour })
			return err
		}},
		{"block", func() error {
			_, err := db.RunningOf(ctx, server, ana)
			return errors.Join(err, db.SetBlocked(ctx, server, ana, true))
		}},
		{"limits", func() error {
			return db.Write(ctx, func(tx Tx) error {
				_, posting := tx.Post(ana, 1, 1, noon, noon)
				_, playing := tx.Playing(ana, 0)
				return errors.Join(posting, playing)
			})
		}},
		{"close 25 games", func() error {
			ids, err := db.RunningOf(ctx, server, cho)
			for _, id := range ids {
				err = errors.Join(err, db.Update(ctx, id, noon, func(m *Match) bool {
					m.End(games.Result{Ending: games.Stopped})
					return true
				}))
			}
			return err
		}},
		{"new season", func() error {
			_, err := db.EndSeason(ctx, server, 1, noon)
			return err
		}},
		{"erase one game", func() error { db.erase(Erasure{cho, server}); return nil }},
		{"forget 50,000 games", func() error { db.erase(Erasure{ana, Everywhere}); return nil }},
	} {
		b.Run(job.name, func(b *testing.B) {
			var (
				done    atomic.Bool
				slowest time.Duration
				playing sync.WaitGroup
				m       = db.put(begun(1, 2))
			)
			playing.Go(func() {
				for ; slowest == 0 || !done.Load(); time.Sleep(time.Millisecond) {
					began := time.Now()
					db.put(db.get(m.ID))
					slowest = max(slowest, time.Since(began))
				}
			})
			began := time.Now()
			check(b, job.do())
			b.ReportMetric(float64(time.Since(began).Microseconds())/1e3, "ms")
			done.Store(true)
			playing.Wait()
			b.ReportMetric(float64(slowest.Microseconds())/1e3, "slowest-move-ms")
		})
	}
}
