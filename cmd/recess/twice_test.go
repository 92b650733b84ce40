package main

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// twice delivers r's interaction again, and returns the JSON that the bot responds with.
func (tb *table) twice(r response) string {
	tb.t.Helper()
	var second atomic.Pointer[string]
	tb.SetFault(func(w http.ResponseWriter, req *http.Request) bool {
		if !strings.HasSuffix(req.URL.Path, "/callback") {
			return false
		}
		body, _ := io.ReadAll(req.Body) // one cut short fails the caller's check
		second.Store(new(string(body)))
		http.Error(w, `{"code":40060}`, http.StatusBadRequest)
		return true
	})
	defer tb.SetFault(nil)
	tb.Redeliver(r)
	tb.eventually("the second delivery is answered", func() bool { return second.Load() != nil })
	return *second.Load()
}

func TestAnInteractionDeliveredTwiceActsOnce(t *testing.T) {
	tb := newTable(t)
	forgetting := tb.press(tb.ana, tb.slash(tb.ana, "forget-me").Message, "forget me")
	tb.deal(172)
	tb.twice(tb.slash(tb.ana, "baseball", guess("345")))
	winning := tb.slash(tb.ana, "baseball", guess("172"))
	tb.says(winning.Message, "wins in inning 2.")
	tb.restart()
	tb.twice(winning)
	tb.twice(tb.slash(tb.ana, "tictactoe", opponent(tb.ben)))
	tb.says(message{Content: tb.twice(forgetting)}, "forgotten")
	want(tb, "matches", query[int](tb, `SELECT count(*) FROM matches`), 2)
	tb.says(tb.slash(tb.ana, "stats").Message, "1 win,")
}

// Either delivery's response may be the one that Discord shows.
func TestASecondDeliverySaysAllThatTheFirstDid(t *testing.T) {
	tb := newTable(t, "DAILY_TIMEZONE=Asia/Seoul")
	pings := func(r response) bool { return strings.Contains(tb.twice(r), `"users":["`+tb.ben.ID+`"]`) }
	want(tb, "the first challenge pings", pings(tb.slash(tb.ana, "tictactoe", opponent(tb.ben))), true)
	tb.pass(time.Second)
	want(tb, "the next one pings", pings(tb.slash(tb.ana, "tictactoe", opponent(tb.ben))), false)
	want(tb, "a rematch pings", pings(tb.press(tb.cho, tb.beat(tb.ben, tb.cho), "Rematch")), true)

	tb.atNoon(172)
	tb.daily(tb.ana, "345")
	tb.atNoon(456)
	tb.says(message{Content: tb.twice(tb.slash(tb.ana, "baseball-daily", guess("172")))}, "The number has changed")
}
