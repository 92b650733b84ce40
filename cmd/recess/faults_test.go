package main

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func (tb *host) metric(name string) float64 {
	tb.T.Helper()
	_, text := tb.probe("/metrics")
	_, rest, _ := strings.Cut(text, "\n"+name+" ")
	line, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(line, 64)
	if err != nil {
		tb.T.Fatalf("no metric %s", name)
	}
	return value
}

func TestACrashBeforeADeferredRematchIsPostedLeavesTheFinishedBoard(t *testing.T) {
	tb := bareHost(t)
	bot := tb.spawn()
	done := tb.Beat(tb.Ana, tb.Ben)
	tb.awaitReceipts()
	var posting atomic.Bool
	tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodPost || !strings.Contains(r.URL.Path, "/webhooks/") {
			return false
		}
		bot.kill()
		posting.Store(true)
		return true
	})
	unlock := tb.LockDatabase()
	Want(tb.Table, "callback", tb.Table.Press(tb.Ana, done, "Rematch").Callback, fakediscord.DeferredUpdate)
	unlock()
	tb.Eventually("the bot is about to post it", posting.Load)

	tb.ForgetGateway()
	tb.spawn()
	tb.Eventually("the rematch is withdrawn", func() bool {
		return Query[int](tb.Table, `SELECT count(*) FROM matches WHERE rematch_of IS NOT NULL`) == 0
	})
	Want(tb.Table, "the finished board", tb.Message(done.ID).Content, done.Content)
	tb.Posted(tb.Press(tb.Ana, done, "Rematch"))
}

// Each life of the bot gets new pairs, since a click that a kill swallows keeps
// its pair waiting for 3 s. Half of them then click again, and half walk away.
func TestKillNineAtRandomMomentsLosesNoAnsweredMoveAndLeavesNoBoardBehind(t *testing.T) {
	t.Parallel()
	for name, settings := range map[string]func(*testing.T) []string{
		"the gateway on SQLite": func(*testing.T) []string { return nil },
		"HTTP on PostgreSQL":    func(t *testing.T) []string { return []string{ByHTTP, "DATABASE_URL=" + EmptyPostgres(t).String()} },
	} {
		t.Run(name, func(t *testing.T) {
			tb := bareHost(t, settings(t)...)
			random, bot := rand.New(rand.NewPCG(1, 1)), tb.spawn()
			var (
				playing sync.WaitGroup
				pairs   []*Pair
			)
			for range 20 {
				for i := range 4 {
					p, persists := &Pair{Table: tb.Table}, i%2 == 0
					pairs = append(pairs, p)
					playing.Go(func() {
						for until := time.Now().Add(200 * time.Millisecond); (time.Now().Before(until) || p.Shown.ID != "") && !t.Failed(); {
							if !p.Step() && !persists {
								return
							}
						}
					})
				}
				time.Sleep(time.Duration(20+random.IntN(100)) * time.Millisecond)
				bot.kill()
				tb.ForgetGateway()
				bot = tb.spawn()
			}
			playing.Wait()

			var finished int64
			for _, p := range pairs {
				finished += int64(p.Finished)
				if p.Shown.ID == "" {
					continue
				}
				var stored struct{ Log []struct{} }
				match := strings.Split(Cells(p.Shown)[0].CustomID, ":")[1]
				Want(tb.Table, "a stored match", json.Unmarshal(Query[[]byte](tb.Table, `SELECT state FROM matches WHERE id = `+match), &stored), nil)
				Want(tb.Table, "every move that was shown is stored", len(stored.Log) >= Marks(p.Shown), true)
				tb.Eventually("a board that was left shows its match", func() bool { return Marks(tb.Message(p.Shown.ID)) == len(stored.Log) })
				if len(stored.Log) == len(DrawnGame) {
					finished++
				}
			}
			tb.Recount()
			draws := Query[int64](tb.Table, `SELECT coalesce(sum(draws), 0) FROM records`)
			Want(tb.Table, "draws on record", draws, 2*finished)
			if name == "the gateway on SQLite" {
				Want(tb.Table, "integrity", Query[string](tb.Table, `PRAGMA integrity_check`), "ok")
			}
		})
	}
}
