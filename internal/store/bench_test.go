package store

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"recess/games"
)

// crowded gives a database 1,000,000 results, 100,000 finished matches and
// 100,000 waiting ones. One server has 100,000 of the results: a fifth between
// ana and ben, for a long head to head, and the rest among 80,000 people, for a
// long leaderboard on which cho is last.
func crowded(b bench) {
	const series = `WITH RECURSIVE series (n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM series WHERE n < `
	const base = `1152921504606846976` // the test server's ID
	for _, statement := range []string{
		series + `500000), pairs AS (SELECT n,
			CASE WHEN n <= 50000 THEN ` + base + ` ELSE 1 + n % 900 END AS server,
			CASE WHEN n <= 10000 THEN ` + base + ` + 1 ELSE 1000 + 2 * (n % 90000) END AS winner FROM series)
		INSERT INTO results SELECT winner, server, winner + 1, 'tictactoe', 'win', -n, 0, 0, 0 FROM pairs
			UNION ALL SELECT winner + 1, server, winner, 'tictactoe', 'loss', -n, 0, 0, 0 FROM pairs`,
		`INSERT INTO records SELECT user_id, server_id, game, 0, wins, 0, losses, 0, 0, 1, 'null', CASE WHEN wins > 0 THEN 8589934592 + wins ELSE 0 END
			FROM (SELECT user_id, server_id, game, count(*) FILTER (WHERE outcome = 'win') AS wins, count(*) FILTER (WHERE outcome = 'loss') AS losses
			FROM results GROUP BY 1, 2, 3) AS totals`,
		series + `200000) INSERT INTO matches (id, version, game, server_id, channel_id, language, touched_at, deadline, ended_at, message_id, token, token_at, state)
			SELECT n - 300000, 1, 'tictactoe', 1, 1, 'en', 0, CASE WHEN n > 100000 THEN 1798200000000 + n / 100 END, CASE WHEN n <= 100000 THEN 1798100000000 + n END,
			0, '` + strings.Repeat("t", 220) + `', 0, '{}' FROM series`,
		`INSERT INTO participants SELECT id, 0, 1000 - id FROM matches UNION ALL SELECT id, 1, 2000 - id FROM matches`,
		`ANALYZE`,
	} {
		if statement != `ANALYZE` || !b.onSQLite() { // PostgreSQL would do it by itself in time
			check(b.t, b.exec(b.t.Context(), statement))
		}
	}
	b.put(won(cho, ben))
}

// BenchmarkCrowded times the store's part of each answer, on an empty database and a crowded one.
func BenchmarkCrowded(b *testing.B) {
	for name, url := range databases {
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
					if ranking, err := full.Leaderboard(b.Context(), server, games.TicTacToe, cho); err != nil || ranking.Own.Rank < 40_000 {
						b.Fatal(ranking.Own, err)
					}
				}
			})
			for name, db := range map[string]bench{"sweep empty": empty, "sweep crowded": full} {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						_, err := db.ClaimDue(b.Context(), noon, noon, 32)
						check(b, err)
					}
				})
			}
		})
	}
}

// playGame returns the time taken by nine moves, each with the report of its reply. The last writes the records.
func playGame(b bench) time.Duration {
	x := games.UserID(1000 + rand.IntN(180_000))
	m := begun(x, x+1)
	m.Server, m.Board.Token = ServerID(1+rand.IntN(900)), strings.Repeat("t", 220)
	b.put(m)
	began := time.Now()
	for cell := 1; cell <= 9; cell++ {
		m = b.get(m.ID)
		if m.Play(games.Move{By: m.Turn(), Play: cell}, games.Clock{Now: noon, Limit: time.Duration(cell) * time.Minute}); cell == 9 {
			m.End(games.Result{Ending: games.Won})
		}
		m.Board.Lag, m.Board.Due = Unseen, noon.Add(time.Hour)
		b.put(m)
		check(b.t, b.Report(b.t.Context(), []Report{{Match: m.ID, Way: m.Board.Way, Shown: m.Version()}}, noon))
	}
	return time.Since(began)
}
