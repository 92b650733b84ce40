package main

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

func TestTimeOuts(t *testing.T) {
	tb := newTable(t)
	begun, ignored, untouched := tb.play(tb.challenge(), 1, 2), tb.play(tb.challenge(), 1), tb.challenge()
	computer := tb.play(tb.slash(tb.ana, "tictactoe", opponent(fakediscord.Bot)).Message, 1)

	m := tb.idle(begun)
	tb.says(m, "🏆 "+tb.ben.Mention()+" wins: "+tb.ana.Mention()+" ran out of time.")
	want(tb, "board", board(m), "XO3456789")
	for _, m := range []message{ignored, untouched, computer} {
		m = tb.idle(m)
		tb.says(m, "time ran out", "No result")
		tb.lacks(m, "🏆", "🤝")
		want(tb, "disabled", cells(m)[8].Disabled, true)
	}
	late := tb.posted(tb.press(tb.ben, tb.Message(untouched.ID), "Rematch"))
	tb.says(late, tb.ben.Mention()+" to move as **X**")
	tb.says(tb.idle(late), "time ran out")
	tb.says(tb.slash(tb.ana, "stats").Message, "0 wins, 0 draws, 1 loss")
	tb.eventually("spent tokens are cleared", func() bool {
		return query[int](tb, `SELECT count(*) FROM matches WHERE ended_at IS NOT NULL AND token <> ''`) == 0
	})
}

func TestARealClockRunsOutByTheBoardsOwnToken(t *testing.T) {
	tb := newTable(t, "TURN_TIMEOUT=3s")
	tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.Contains(r.URL.Path, "/channels/") {
			return false
		}
		http.Error(w, `{"code":50001}`, http.StatusForbidden)
		return true
	})
	m := tb.play(tb.challenge(), 1, 2)
	refusal := tb.whispered(tb.tap(tb.cho, m, 3))
	tb.eventually("the board closes", func() bool { return strings.Contains(tb.Message(m.ID).Content, "ran out of time") })
	want(tb, "the refusal", tb.Message(refusal.ID).Content, refusal.Content)
}

func TestAfterItsTokenABoardIsEditedThroughTheChannelOrByItsNextClick(t *testing.T) {
	tb := newTable(t)
	clicked, never, deleted := tb.play(tb.challenge(), 1, 2), tb.challenge(), tb.play(tb.challenge(), 1)
	tb.ExpireTokens()
	tb.Delete(deleted.ID)
	tb.says(tb.idle(clicked), "ran out of time")
	tb.eventually("no edit is left to try", func() bool {
		return query[int](tb, `SELECT count(*) FROM matches WHERE edit_due IS NOT NULL OR ended_at IS NULL`) == 0
	})
	want(tb, "the board that nobody clicked", tb.Message(never.ID).Content, never.Content)
	tb.says(tb.edited(tb.tap(tb.ana, never, 1)), "time ran out")
}

func TestDowntimeIsNotHeldAgainstAPlayer(t *testing.T) {
	for name, outage := range map[string]func(tb *table, meanwhile func()){
		"the bot was stopped": func(tb *table, meanwhile func()) {
			tb.stop()
			meanwhile()
			tb.start()
		},
		"the gateway was away": func(tb *table, meanwhile func()) {
			tb.SetFault(func(w http.ResponseWriter, _ *http.Request) bool {
				w.WriteHeader(http.StatusBadGateway)
				return true
			})
			tb.CloseGateway(0)
			tb.eventually("the bot notices", func() bool { return !tb.healthy() })
			meanwhile()
			tb.SetFault(nil)
		},
		"the database was locked": func(tb *table, meanwhile func()) {
			defer tb.lockDatabase()()
			meanwhile()
			tb.eventually("the bot notices", func() bool { return strings.Contains(tb.log.String(), "the sweep is failing") })
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t, "METRICS_ADDR=127.0.0.1:0")
			letSweep()
			tb.pass(time.Hour) // long after start-up
			m := tb.play(tb.challenge(), 1, 2)
			outage(tb, func() {
				tb.pass(time.Hour)
				time.Sleep(1500 * time.Millisecond)
			})
			tb.eventually("the bot is back", tb.healthy)
			letSweep()
			tb.pass(9 * time.Minute)
			letSweep()
			tb.says(tb.idle(tb.play(m, 3)), "🏆 "+tb.ana.Mention())
		})
	}
}

func TestEditsWaitOutRateLimitsAndFaults(t *testing.T) {
	tb := newTable(t)
	var boards []message
	for range 8 {
		boards = append(boards, tb.play(tb.challenge(), 1, 2))
	}
	tb.ExpireTokens()

	// The channel takes two edits a second, after one failure.
	var (
		mu        sync.Mutex
		reset     time.Time
		remaining int
		failed    bool
		overLimit atomic.Int32
	)
	tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.Contains(r.URL.Path, "/channels/") {
			return false
		}
		mu.Lock()
		defer mu.Unlock()
		if time.Now().After(reset) {
			reset, remaining = time.Now().Add(time.Second), 2
		}
		switch remaining--; {
		case !failed:
			failed = true
			http.Error(w, "<html>", http.StatusBadGateway)
			return true
		case remaining < 0:
			overLimit.Add(1)
			http.Error(w, `{"retry_after":1}`, http.StatusTooManyRequests)
			return true
		case remaining == 0:
			w.Header().Set("X-RateLimit-Remaining", "0")
			w.Header().Set("X-RateLimit-Reset-After", "1")
		}
		return false
	})
	for _, m := range boards {
		tb.says(tb.idle(m), "ran out of time")
	}
	want(tb, "requests over the limit", overLimit.Load(), 0)
}
