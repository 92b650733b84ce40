package play_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestASlowStoreDefersEveryKindOfReply(t *testing.T) {
	for name, settings := range map[string][]string{"gateway": nil, "HTTP": {"INTERACTIONS_ADDR=127.0.0.1:0"}} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				m, done := tb.Challenge(), tb.Beat(tb.Ben, tb.Ana)
				tb.Deal(172)
				scoreboard := tb.Pitch(tb.Ana, "345")
				busy := tb.NewUser("busy")
				for range 5 {
					tb.Slash(busy, "tictactoe")
				}
				rematch, _ := Control(done, "Rematch")

				unlock := tb.LockDatabase()
				tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 loss") // reads go on
				Want(tb, "a modal opens", tb.Press(tb.Ana, scoreboard, "Guess").Callback, fakediscord.OpenedModal)
				var move, again, challenge, daily, refused Response
				var waiting sync.WaitGroup
				waiting.Go(func() { move, _ = tb.Click(tb.Ana, m, Cells(m)[4]) })
				waiting.Go(func() { again, _ = tb.Click(tb.Ana, done, rematch) })
				waiting.Go(func() { challenge, _ = tb.Run(tb.Cho, tb.Here, "tictactoe", Opponent(tb.Ben)) })
				waiting.Go(func() { daily, _ = tb.Run(tb.Cho, tb.Here, "baseball-daily", Guess("172")) })
				waiting.Go(func() { refused, _ = tb.Run(busy, tb.Here, "tictactoe") })
				waiting.Wait()
				unlock()
				Want(tb, "callbacks", fmt.Sprint(move.Callback, again.Callback, challenge.Callback, daily.Callback, refused.Callback), "6 6 5 5 5")
				Want(tb, "private placeholders", fmt.Sprint(challenge.Private, daily.Private), "false true")

				find := func(u User, text string) (found Message) {
					tb.Eventually("there is a message with "+text, func() bool {
						for _, m := range tb.Messages(tb.Here, u) {
							if strings.Contains(m.Content, text) {
								found = m
							}
						}
						return found.ID != ""
					})
					return found
				}
				tb.Eventually("the move shows", func() bool { return Grid(tb.Message(m.ID)) == "1234X6789" })
				Want(tb, "the challenge", find(tb.Cho, "**X** "+tb.Cho.Mention()).ID, challenge.ID)
				tb.Eventually("its ping follows", func() bool {
					for _, m := range tb.Messages(tb.Here, tb.Ben) {
						if m.Content == tb.Ben.Mention() && len(m.Pinged) == 1 {
							return true
						}
					}
					return false
				})
				Want(tb, "the daily game", find(tb.Cho, "Daily number").ID, daily.ID)
				Want(tb, "the refusal is private", find(busy, "5 unanswered").Private, true)
				Want(tb, "its placeholder", tb.Message(refused.ID).ID, "")

				// The rematch came as a follow-up, so its click's token leads to the finished board.
				next := find(tb.Ana, "**0–1**")
				tb.Eventually("the bot has noted it", func() bool {
					return strings.Contains(Query[string](tb, `SELECT board FROM matches WHERE rematch_of IS NOT NULL`), next.ID)
				})
				tb.Says(tb.Idle(next), "time ran out")
				Want(tb, "the finished board", tb.Message(done.ID).Content, done.Content)
			}, append(settings, ShortTurn)...)
		})
	}
}

func TestADeferredGuessIsCalledAfterARunOfErrors(t *testing.T) {
	At(t, func(tb *Table) {
		var edits atomic.Int32
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
			failing := r.Method == http.MethodPatch && edits.Add(1) <= 4
			if failing {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			return failing
		})
		unlock := tb.LockDatabase()
		deferred := tb.Slash(tb.Ana, "baseball", Guess("345"))
		unlock()
		tb.Eventually("the call shows", func() bool { return strings.Contains(tb.Message(deferred.ID).Content, "`1  345") })
	})
}

func TestALockedDatabaseEndsInAnApology(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Challenge()
		unlock := tb.LockDatabase()
		Want(tb, "callback", tb.Tap(tb.Ana, m, 5).Callback, fakediscord.DeferredUpdate)
		tb.Eventually("the apology comes", func() bool { return strings.Contains(tb.Latest(tb.Ana).Content, "Sorry") })
		Want(tb, "it is private", tb.Latest(tb.Ana).Private, true)
		unlock()
		Want(tb, "grid", Grid(tb.Play(tb.Message(m.ID), 1)), "X23456789")
	})
}

func TestAFormOpensUncheckedWhileTheStoreFailsAndItsSubmitIsJudged(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Duel()
		tb.Whispered(tb.Press(tb.Ben, m, "Guess"), "not your turn")
		tb.Execute(`ALTER TABLE participants RENAME TO away`)
		opened := tb.Press(tb.Ben, m, "Guess")
		Want(tb, "callback", opened.Callback, fakediscord.OpenedModal)
		tb.Execute(`ALTER TABLE away RENAME TO participants`)
		tb.Whispered(tb.Must(tb.Submit(tb.Ben, m, opened.Modal, "123")), "not your turn")
	})
}

func TestPastItsBoundTheBotSaysBusyAndRecovers(t *testing.T) {
	At(t, func(tb *Table) {
		unlock := tb.LockDatabase()
		var (
			crowd sync.WaitGroup
			busy  atomic.Int64
		)
		for range 5000 {
			crowd.Go(func() {
				if r, _ := tb.Run(tb.NewUser("u"), tb.Here, "tictactoe"); r.Private && strings.Contains(r.Content, "busy") {
					busy.Add(1)
				}
			})
		}
		crowd.Wait()
		unlock()
		Want(tb, "someone was told that it is busy", busy.Load() > 0, true)
		tb.Eventually("the bot takes a challenge", func() bool {
			r, err := tb.Run(tb.NewUser("u"), tb.Here, "tictactoe")
			return err == nil && !r.Private
		})
	})
}
