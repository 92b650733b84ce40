package main

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"recess/internal/fakediscord"
)

func TestASlowStoreDefersEveryKindOfReply(t *testing.T) {
	for name, settings := range map[string][]string{"gateway": nil, "HTTP": {"INTERACTIONS_ADDR=127.0.0.1:0"}} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t, settings...)
			m, done := tb.challenge(), tb.beat(tb.ben, tb.ana)
			tb.deal(172)
			scoreboard := tb.pitch(tb.ana, "345")
			busy := tb.NewUser("busy")
			for range 5 {
				tb.slash(busy, "tictactoe")
			}
			rematch, _ := control(done, "Rematch")

			unlock := tb.lockDatabase()
			tb.says(tb.slash(tb.ana, "stats").Message, "1 loss") // reads go on
			want(tb, "a modal opens", tb.press(tb.ana, scoreboard, "Guess").Callback, fakediscord.OpenedModal)
			var move, again, challenge, daily, refused response
			var waiting sync.WaitGroup
			waiting.Go(func() { move, _ = tb.Click(tb.ana, m, cells(m)[4]) })
			waiting.Go(func() { again, _ = tb.Click(tb.ana, done, rematch) })
			waiting.Go(func() { challenge, _ = tb.Run(tb.cho, tb.here, "tictactoe", opponent(tb.ben)) })
			waiting.Go(func() { daily, _ = tb.Run(tb.cho, tb.here, "baseball-daily", guess("172")) })
			waiting.Go(func() { refused, _ = tb.Run(busy, tb.here, "tictactoe") })
			waiting.Wait()
			unlock()
			want(tb, "callbacks", fmt.Sprint(move.Callback, again.Callback, challenge.Callback, daily.Callback, refused.Callback), "6 6 5 5 5")
			want(tb, "private placeholders", fmt.Sprint(challenge.Private, daily.Private), "false true")

			find := func(u user, text string) (found message) {
				tb.eventually("there is a message with "+text, func() bool {
					for _, m := range tb.Messages(tb.here, u) {
						if strings.Contains(m.Content, text) {
							found = m
						}
					}
					return found.ID != ""
				})
				return found
			}
			tb.eventually("the move shows", func() bool { return board(tb.Message(m.ID)) == "1234X6789" })
			want(tb, "the challenge", find(tb.cho, "**X** "+tb.cho.Mention()).ID, challenge.ID)
			tb.eventually("its ping follows", func() bool {
				for _, m := range tb.Messages(tb.here, tb.ben) {
					if m.Content == tb.ben.Mention() && len(m.Pinged) == 1 {
						return true
					}
				}
				return false
			})
			want(tb, "the daily game", find(tb.cho, "Daily number").ID, daily.ID)
			want(tb, "the refusal is private", find(busy, "5 unanswered").Private, true)
			want(tb, "its placeholder", tb.Message(refused.ID).ID, "")

			// The rematch came as a follow-up, so its click's token leads to the finished board.
			next := find(tb.ana, "Score 0–1")
			tb.eventually("the bot has noted it", func() bool {
				return query[string](tb, `SELECT message_id FROM matches WHERE rematch_of IS NOT NULL`) == next.ID
			})
			tb.says(tb.idle(next), "time ran out")
			want(tb, "the finished board", tb.Message(done.ID).Content, done.Content)
		})
	}
}

func TestACrashBeforeADeferredRematchIsPostedLeavesTheFinishedBoard(t *testing.T) {
	tb := bareTable(t, "TURN_TIMEOUT=4s")
	bot := tb.spawn()
	done := tb.beat(tb.ana, tb.ben)
	var posting atomic.Bool
	tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodPost || !strings.Contains(r.URL.Path, "/webhooks/") {
			return false
		}
		bot.kill()
		posting.Store(true)
		return true
	})
	unlock := tb.lockDatabase()
	want(tb, "callback", tb.press(tb.ana, done, "Rematch").Callback, fakediscord.DeferredUpdate)
	unlock()
	tb.eventually("the bot is about to post it", posting.Load)

	tb.ForgetGateway()
	tb.spawn()
	tb.eventually("the rematch has expired, and needs no more edits", func() bool {
		return query[bool](tb, `SELECT ended_at IS NOT NULL AND edit_due IS NULL FROM matches WHERE rematch_of IS NOT NULL`)
	})
	want(tb, "the finished board", tb.Message(done.ID).Content, done.Content)
}

func TestADeferredGuessIsCalledAfterARunOfErrors(t *testing.T) {
	tb := newTable(t)
	var edits atomic.Int32
	tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
		failing := r.Method == http.MethodPatch && edits.Add(1) <= 4
		if failing {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		return failing
	})
	unlock := tb.lockDatabase()
	deferred := tb.slash(tb.ana, "baseball", guess("345"))
	unlock()
	tb.eventually("the call shows", func() bool { return strings.Contains(tb.Message(deferred.ID).Content, "`1  345") })
}
