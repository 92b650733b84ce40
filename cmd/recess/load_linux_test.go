package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

const restLatency = 50 * time.Millisecond

// cpuMs returns a process's CPU time so far.
func cpuMs(pid int) float64 {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	var User, system float64
	_, _ = fmt.Sscan(fields[11]+" "+fields[12], &User, &system)
	return (User + system) * 10 // a tick is 10 ms
}

// mib returns a process's memory: VmRSS now, or VmHWM at its peak.
func mib(pid int, field string) (size float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), field+":")
	_, _ = fmt.Sscan(rest, &size)
	return size / 1024
}

// A load is many pairs playing to a draw, and the times that their answers took.
type load struct {
	*host
	think           time.Duration // the mean pause before a click
	retries         int           // of a challenge that is turned away
	begun, finished atomic.Int64
	mu              sync.Mutex
	took            []time.Duration
}

func (l *load) note(took time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.took = append(l.took, took)
}

// game plays up to moves moves. It stops at an answer that is late, deferred or an excuse.
func (l *load) game(moves int) {
	players, here := [2]User{l.NewUser("x"), l.NewUser("o")}, fakediscord.Channel{ID: l.NewID(), Server: l.NewID()}
	var r Response
	step := func(act func() (Response, error)) bool {
		time.Sleep(l.think/2 + rand.N(l.think+1))
		var err error
		if r, err = act(); err != nil {
			r.Took = 3 * time.Second
		}
		l.note(r.Took)
		return len(r.Rows) > 0 && r.Callback != fakediscord.DeferredUpdate
	}
	ok := false
	for try := 0; !ok && try <= l.retries; try++ {
		ok = step(func() (Response, error) { return l.Run(players[0], here, "tictactoe", Opponent(players[1])) })
	}
	if ok {
		l.begun.Add(1)
	}
	for turn := 0; ok && turn < moves; turn++ {
		ok = step(func() (Response, error) {
			return l.Click(players[turn%2], r.Message, Cells(r.Message)[DrawnGame[turn]-1])
		})
	}
	if ok {
		l.finished.Add(1)
	}
}

// run has atOnce pairs share games between them.
func (l *load) run(games, atOnce, moves int) {
	var pairs sync.WaitGroup
	for range atOnce {
		pairs.Go(func() {
			for range games / atOnce {
				l.game(moves)
			}
		})
	}
	pairs.Wait()
}

func (l *load) reportTimes(b *testing.B) {
	slices.Sort(l.took)
	b.ReportMetric(l.took[len(l.took)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(l.took[len(l.took)*99/100].Seconds()*1000, "p99-ms")
}

func loadHost(b *testing.B, latency time.Duration, settings ...string) *host {
	b.ReportMetric(0, "ns/op")
	return emptyHost(b, fakediscord.Options{Latency: latency}, append(settings, "LOG_LEVEL=info")...)
}

func BenchmarkStart(b *testing.B) {
	if _, err := binary(); err != nil {
		b.Fatal(err)
	}
	tb, began := loadHost(b, 0), time.Now()
	pid := tb.spawn().Process.Pid
	b.ReportMetric(time.Since(began).Seconds()*1000, "start-ms")
	time.Sleep(time.Second)
	b.ReportMetric(mib(pid, "VmRSS"), "idle-MiB")
}

// BenchmarkLoad plays many games at once, each with a click about every 2 s.
func BenchmarkLoad(b *testing.B) {
	for _, run := range []struct {
		database, transport string
		games               int
	}{
		{"sqlite", "gateway", 1000}, {"sqlite", "gateway", 2500}, {"sqlite", "http", 5000},
		{"postgres", "gateway", 1000}, {"sqlite", "gateway", 15_000}, {"sqlite", "http", 15_000},
	} {
		b.Run(fmt.Sprintf("%s-%s-%d", run.database, run.transport, run.games), func(b *testing.B) {
			l := &load{host: loadHost(b, restLatency), think: 2 * time.Second, retries: 9}
			if run.transport == "http" {
				l.Settings["INTERACTIONS_ADDR"] = "127.0.0.1:0"
			}
			if run.database == "postgres" {
				l.Settings["DATABASE_URL"] = EmptyPostgres(b).String()
			}
			pid := l.spawn().Process.Pid
			cpu, calls := cpuMs(pid), l.Calls.Load()
			l.run(run.games, run.games, len(DrawnGame))

			b.ReportMetric(float64(l.begun.Load()), "begun")
			b.ReportMetric(float64(l.finished.Load()), "finished")
			b.ReportMetric((cpuMs(pid)-cpu)/float64(run.games), "cpu-ms/game")
			b.ReportMetric(float64(l.Calls.Load()-calls)/float64(run.games), "rest/game")
			b.ReportMetric(mib(pid, "VmHWM"), "peak-MiB")
			l.reportTimes(b)
		})
	}
}

// BenchmarkGrowth compares the process after 50,000 interactions, after
// 500,000, and after 100,000 more that each leave a game waiting.
func BenchmarkGrowth(b *testing.B) {
	l := &load{host: loadHost(b, 0, "METRICS_ADDR=127.0.0.1:0", "TURN_TIMEOUT=1h"), retries: 9}
	pid := l.spawn().Process.Pid
	for _, stage := range []struct {
		name         string
		games, moves int
	}{{"50k", 5000, 9}, {"500k", 45_000, 9}, {"waiting", 100_000, 0}} {
		for range stage.games / 5000 {
			l.run(5000, 1000, stage.moves)
			l.ExpireTokens() // or the stand-in would be what grows
		}
		b.ReportMetric(mib(pid, "VmRSS"), stage.name+"-MiB")
		b.ReportMetric(l.metric("go_goroutines"), stage.name+"-goroutines")
	}
	Want(l.Table, "games played through", l.finished.Load(), 150_000)
}

// BenchmarkMassTimeOut plays on while 1,000 other games time out at one moment.
func BenchmarkMassTimeOut(b *testing.B) {
	const games = 1000
	tb := loadHost(b, restLatency, "TURN_TIMEOUT=20s")
	began, pid := time.Now(), tb.spawn().Process.Pid
	(&load{host: tb}).run(games, 200, 2)
	LetSweep()
	tb.Execute(`UPDATE matches SET deadline = deadline + 3600000, due_at = deadline + 3600000`) // so no reminders either
	time.Sleep(21*time.Second - time.Since(began))                                              // nothing expires in the first turn after a start

	tb.Execute(`UPDATE matches SET deadline = 1, due_at = 1, board = json_set(board, '$.seen_at', ` + longAgo + `) WHERE ended_at IS NULL`)
	due, others := time.Now(), &load{host: tb, think: 500 * time.Millisecond}
	var playing sync.WaitGroup
	playing.Go(func() { others.run(600, 200, len(DrawnGame)) })
	tb.Within(2*time.Minute, "every board is edited", func() bool {
		time.Sleep(250 * time.Millisecond)
		return Query[bool](tb.Table, `SELECT NOT EXISTS (SELECT 1 FROM matches WHERE deadline = 1)
			AND NOT EXISTS (SELECT 1 FROM matches WHERE ended_at IS NOT NULL AND due_at IS NOT NULL)`)
	})
	b.ReportMetric(time.Since(due).Seconds(), "s-to-edit-all")
	playing.Wait()
	Want(tb.Table, "other games finished", others.finished.Load(), 600)
	b.ReportMetric(mib(pid, "VmHWM"), "peak-MiB")
	others.reportTimes(b)
}

// BenchmarkBacklog loses the reply to a move while 3,000 other games are overdue after an outage.
// Their tokens are dead, so their boards have to be edited at the pace of the bot token.
func BenchmarkBacklog(b *testing.B) {
	const games = 3000
	for name, tokenAt := range map[string]string{"expired": longAgo, "refused": `board ->> '$.current.token_at'`} {
		b.Run(name, func(b *testing.B) {
			tb := loadHost(b, restLatency)
			before := tb.spawn()
			(&load{host: tb}).run(games, 200, 2)
			slow := tb.Play(tb.Choose(tb.Ana, tb.Challenge(), "1 day"), 1, 2)
			LetSweep()
			before.kill()
			tb.ForgetGateway()
			tb.ExpireTokens()
			tb.Execute(`UPDATE matches SET deadline = 1, due_at = 1, board = json_set(board, '$.seen_at', ` + longAgo +
				`, '$.current.token_at', ` + tokenAt + `) WHERE id <> ` + MatchID(slow))
			tb.spawn()

			for kind, m := range map[string]Message{"live": tb.Play(tb.Challenge(), 1, 2), "dead": slow} {
				clicked := time.Now()
				tb.Fail("/callback", Unavailable)
				go func() { _, _ = tb.Click(tb.Ana, m, Cells(m)[4]) }() // its reply is to be lost
				tb.Within(2*time.Minute, "the move shows", func() bool { return Marks(tb.Message(m.ID)) == 3 })
				tb.Mend()
				b.ReportMetric(time.Since(clicked).Seconds(), "s-with-"+kind+"-token")
			}
			b.ReportMetric(Query[float64](tb.Table, `SELECT count(*) FROM matches WHERE due_at < unixepoch() * 1000`), "still-overdue")
		})
	}
}

// BenchmarkOverload sends 60,000 commands in about 30 s while the database is locked.
func BenchmarkOverload(b *testing.B) {
	tb := loadHost(b, restLatency, "METRICS_ADDR=127.0.0.1:0")
	pid := tb.spawn().Process.Pid
	unlock := tb.LockDatabase()
	var (
		crowd      sync.WaitGroup
		unanswered atomic.Int64
	)
	for round := range 3000 {
		for range 20 {
			crowd.Go(func() {
				if _, err := tb.Run(tb.NewUser("u"), tb.Here, "tictactoe"); err != nil {
					unanswered.Add(1)
				}
			})
		}
		if time.Sleep(10 * time.Millisecond); round == 1500 {
			b.ReportMetric(mib(pid, "VmHWM"), "halfway-MiB")
		}
	}
	unlock()
	unlocked := time.Now()
	tb.Eventually("a command is answered at once", func() bool {
		r, _ := tb.Run(tb.NewUser("u"), tb.Here, "tictactoe")
		return len(r.Rows) > 0
	})
	b.ReportMetric(time.Since(unlocked).Seconds(), "s-to-recover")
	crowd.Wait()
	b.ReportMetric(mib(pid, "VmHWM"), "peak-MiB")
	b.ReportMetric(float64(unanswered.Load()), "unanswered")
	b.ReportMetric(tb.metric(`recess_interactions_total{kind="command",outcome="busy"}`), "told-busy")
}
