package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/games/baseball"
	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// Benchmarks of what one room, or one person, can do to the bot. Where they
// say "others", that is 100 pairs who play meanwhile, with a click every half second.

// besideOthers runs trouble, and reports how the others' answers fared.
func (tb *host) besideOthers(b *testing.B, trouble func()) {
	others := &load{host: tb, think: 500 * time.Millisecond}
	var (
		done    atomic.Bool
		playing sync.WaitGroup
	)
	for range 100 {
		playing.Go(func() {
			for !done.Load() {
				others.game(len(DrawnGame))
			}
		})
	}
	time.Sleep(time.Second)
	trouble()
	done.Store(true)
	playing.Wait()
	others.reportTimes(b)
	b.ReportMetric(others.took[len(others.took)-1].Seconds()*1000, "slowest-ms")
}

// BenchmarkRace has 200 racers make ten guesses each. All make each one within 3 s, or else at one moment.
// It reports the time to a call, beside that of the others.
func BenchmarkRace(b *testing.B) {
	for name, settings := range map[string]func(*testing.B) []string{
		"SQLite":     func(*testing.B) []string { return nil },
		"PostgreSQL": func(b *testing.B) []string { return []string{"DATABASE_URL=" + EmptyPostgres(b).String()} },
	} {
		for _, within := range []time.Duration{3 * time.Second, time.Millisecond} {
			b.Run(fmt.Sprint(name, "/within ", within), func(b *testing.B) { benchmarkRace(b, within, settings(b)) })
		}
	}
}

func benchmarkRace(b *testing.B, within time.Duration, settings []string) {
	l := &load{host: loadHost(b, restLatency, settings...)}
	l.spawn()
	race := l.Race()
	type racer struct {
		User
		card Message
		form fakediscord.Modal
	}
	var racers []*racer
	for range baseball.MaxRacers {
		racers = append(racers, &racer{User: l.NewUser("racer"), card: race})
	}
	each := func(within time.Duration, act func(*racer)) {
		var acting sync.WaitGroup
		for _, r := range racers {
			if _, racing := Control(r.card, "Guess"); racing { // by chance, some find their secret
				acting.Go(func() {
					time.Sleep(rand.N(within))
					act(r)
				})
			}
		}
		acting.Wait()
	}
	l.besideOthers(b, func() {
		for _, typed := range Outs(10) {
			each(3*time.Second, func(r *racer) { r.form = l.Press(r.User, r.card, "Guess").Modal })
			each(within, func(r *racer) {
				sent := time.Now()
				r.card = l.Must(l.Submit(r.User, r.card, r.form, typed)).Message
				called := func() bool { return strings.HasPrefix(r.card.Content, "**"+typed+"**") }
				l.Eventually("the call is on the card", func() bool {
					if !called() { // the answer was deferred
						r.card = l.Latest(r.User)
					}
					return called()
				})
				l.note(time.Since(sent))
			})
		}
	})
	slices.Sort(l.took)
	b.ReportMetric(l.took[len(l.took)/2].Seconds()*1000, "call-p50-ms")
	b.ReportMetric(l.took[len(l.took)-1].Seconds()*1000, "call-slowest-ms")
}

// BenchmarkReminders has 5,000 reminders fall due at one moment.
func BenchmarkReminders(b *testing.B) {
	const games = 5000
	tb := loadHost(b, restLatency, "TURN_TIMEOUT=1h")
	tb.spawn()
	(&load{host: tb}).run(games, 200, 2)
	LetSweep()
	tb.besideOthers(b, func() {
		due := time.Now()
		// The turns are made to have begun earlier. Their deadlines stay, since the boards show those.
		tb.Execute(fmt.Sprintf(`UPDATE matches SET state = json_set(state, '$.turn_length', %d), due_at = 1,
			board = json_set(board, '$.seen_at', %s) WHERE id IN (SELECT id FROM matches ORDER BY id LIMIT %d)`,
			2*time.Hour, longAgo, games))
		tb.Within(2*time.Minute, "every reminder is posted", func() bool {
			time.Sleep(250 * time.Millisecond)
			return Query[int](tb.Table, `SELECT count(*) FROM matches WHERE board ->> '$.reminder.id' <> 0`) == games
		})
		b.ReportMetric(time.Since(due).Seconds(), "s-to-post-all")
	})
}

// BenchmarkReviews has 50 people a second ask for the reviews of 20 four-digit duels of poor guesses.
func BenchmarkReviews(b *testing.B) {
	tb := loadHost(b, restLatency)
	tb.spawn()
	var duels []Message
	for i := range 20 {
		room := tb.In(tb.Here.Server)
		m := room.Choose(tb.Ana, room.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message, "4 digits", "0 anywhere")
		m = room.Fill(tb.Ana, room.Fill(tb.Ben, m, "Secret", "1890").Message, "Secret", "1890").Message
		for inning := range 22 {
			order := rand.New(rand.NewPCG(uint64(i), 0)).Perm(24)[inning]
			m = room.Fill([]User{tb.Ana, tb.Ben}[inning%2], m, "Guess", permutation("1234", order)).Message
		}
		duels = append(duels, m)
	}
	tb.besideOthers(b, func() {
		var pressing sync.WaitGroup
		for i := range 500 {
			pressing.Go(func() { tb.Press(tb.NewUser("reader"), duels[i%len(duels)], "Review") })
			time.Sleep(20 * time.Millisecond)
		}
		pressing.Wait()
	})
}

// permutation returns the nth order of some digits.
func permutation(digits string, n int) string {
	if digits == "" {
		return ""
	}
	i := n % len(digits)
	return digits[i:i+1] + permutation(digits[:i]+digits[i+1:], n/len(digits))
}

// BenchmarkUnverified has 400 connections keep sending 1 MiB with a signature that does not fit.
func BenchmarkUnverified(b *testing.B) {
	tb := loadHost(b, restLatency, ByHTTP)
	bot := tb.spawn()
	client, junk := &http.Client{Transport: new(http.Transport)}, make([]byte, 1<<20)
	tb.besideOthers(b, func() {
		var sending sync.WaitGroup
		for range 400 {
			sending.Go(func() {
				for range 5 {
					req := tb.Signed(bot.endpoint, nil, time.Now())
					req.Body, req.ContentLength, req.GetBody = io.NopCloser(bytes.NewReader(junk)), int64(len(junk)), nil
					if resp, err := client.Do(req); err == nil {
						_ = resp.Body.Close()
					}
				}
			})
		}
		sending.Wait()
	})
	b.ReportMetric(mib(bot.Process.Pid, "VmHWM"), "peak-MiB")
}

// BenchmarkBackup makes the daily backup of a database with 2,000,000 results.
// A backup that is due begins as the bot starts, so the others join it in its first second.
func BenchmarkBackup(b *testing.B) {
	tb := loadHost(b, restLatency, "METRICS_ADDR=127.0.0.1:0")
	tb.spawn().kill() // which leaves the tables
	tb.ForgetGateway()
	tb.Execute(fmt.Sprintf(`WITH RECURSIVE series (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < 2000000)
		INSERT INTO results (user_id, server_id, opponent_id, game, outcome, match_id, level, innings, day)
		SELECT %[1]s + n / 20, %[1]s, %[1]s + n, 'tictactoe', 'win', %[1]s + n, 0, 0, 0 FROM series`, tb.Here.Server))
	tb.Execute(`PRAGMA wal_checkpoint(TRUNCATE)`)
	file, err := os.Stat(tb.Settings["DATABASE_URL"])
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(file.Size())/(1<<20), "file-MiB")

	tb.Settings["BACKUP_DIR"] = "backups"
	began := time.Now()
	tb.spawn()
	tb.besideOthers(b, func() {
		tb.Within(2*time.Minute, "the backup is made", func() bool {
			time.Sleep(100 * time.Millisecond)
			return tb.metric("recess_last_backup_timestamp_seconds") > 0
		})
		b.ReportMetric(time.Since(began).Seconds(), "s-to-copy")
	})
}
