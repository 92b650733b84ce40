package sweep_test

import (
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestAMoveWhoseReplyWasLostIsShownAnyway(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Challenge()
		tb.PressInVain(tb.Ana, m, "5")
		tb.Eventually("the move shows", func() bool { return Grid(tb.Message(m.ID)) == "1234X6789" })
	})
}

// holdBack runs cause, and has Discord sit on the first request that comes of it
// with part in its method or path. That request takes effect when land is called.
func holdBack(tb *Table, part string, cause func()) (land func()) {
	tb.T.Helper()
	var arrived atomic.Bool
	landing := make(chan struct{})
	tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.Contains(r.Method+" "+r.URL.Path, part) && !arrived.Swap(true) {
			<-landing
		}
		return false
	})
	land = sync.OnceFunc(func() {
		LetSweep() // an edit that does not wait its turn goes first
		close(landing)
		LetSweep()
	})
	tb.T.Cleanup(land)
	cause()
	tb.Eventually("the request is on its way", arrived.Load)
	return land
}

func TestASlowEditDoesNotCoverALaterOne(t *testing.T) {
	deferredMove := func(tb *Table, m Message) func() {
		return holdBack(tb, http.MethodPatch, func() {
			defer tb.LockDatabase()()
			Want(tb, "callback", tb.Tap(tb.Ana, m, 3).Callback, fakediscord.DeferredUpdate)
		})
	}
	openedMenu := func(tb *Table, m Message) func() {
		return holdBack(tb, http.MethodPost, func() {
			tb.PressUnanswered(tb.Ben, m, "History") // it may be too late to land, which does no harm
		})
	}
	for name, c := range map[string]struct {
		slow  func(*Table, Message) (land func())
		later func(*Table, Message)
		shows string
	}{
		"a move, then a resignation": {deferredMove, func(tb *Table, m Message) { tb.Confirm(tb.Ben, m, "Resign") }, "resigned"},
		"a menu, then a move":        {openedMenu, func(tb *Table, m Message) { tb.Tap(tb.Ana, m, 3) }, "to move as **O**"},
		"a move, then a closing that nobody clicked for": {deferredMove, func(tb *Table, _ Message) {
			tb.Press(tb.Ben, tb.Slash(tb.Ben, "forget-me").Message, "Yes")
			LetSweep()
		}, "a player left"},
	} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				m := tb.Play(tb.Challenge(), 1, 2)
				land := c.slow(tb, m)
				c.later(tb, m)
				land()
				tb.Eventually("the board says "+c.shows, func() bool { return strings.Contains(tb.Message(m.ID).Content, c.shows) })
			})
		})
	}
}

func TestDiscordAnsweringBadlyNeverLeavesAWrongBoard(t *testing.T) {
	At(t, func(tb *Table) {
		var mu sync.Mutex
		random := rand.New(rand.NewPCG(2, 2))
		tb.PlayThrough(8, func() {
			tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
				mu.Lock()
				roll := random.IntN(30)
				mu.Unlock()
				switch roll {
				case 0:
					http.Error(w, `{"retry_after":0.05,"global":true}`, http.StatusTooManyRequests)
				case 1:
					http.Error(w, "<html>slow down", http.StatusTooManyRequests)
				case 2, 3:
					http.Error(w, `{"message":"no upstream for `+r.URL.Path+`"}`, http.StatusServiceUnavailable)
				case 4:
					_, _ = io.WriteString(w, "\x00garbage")
				case 5:
					conn, _, _ := http.NewResponseController(w).Hijack()
					_, _ = io.WriteString(conn, r.URL.Path+"\r\n\r\n")
					_ = conn.Close()
				case 6:
					_, _ = io.Copy(io.Discard, r.Body)
					<-r.Context().Done() // nothing at all
				}
				return roll <= 6
			})
			time.Sleep(20 * time.Second)
			tb.SetFault(nil)
		})
	})
}

func TestOrdinaryPlayCostsOneRESTCallAClickAndNoneByHTTP(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		before, m := tb.Calls.Load(), tb.Challenge()
		for _, cell := range DrawnGame {
			time.Sleep(2 * time.Second)
			m = tb.Play(m, cell)
		}
		tb.Says(m, "🤝")
		time.Sleep(15 * time.Second)
		calls := map[bool]int64{false: 10, true: 0}[tb.Settings["INTERACTIONS_ADDR"] != ""]
		Want(tb, "REST calls", tb.Calls.Load()-before, calls)
	})
}

func TestByHTTPBothGamesArePlayedWithNoRESTCall(t *testing.T) {
	At(t, func(tb *Table) {
		before := tb.Calls.Load()
		tb.Says(tb.Beat(tb.Ana, tb.Ben), "🏆")
		tb.Says(tb.Fill(tb.Ben, tb.Deal(172), "Guess", "172").Message, "🏆")
		Want(tb, "REST calls", tb.Calls.Load(), before)
		Want(tb, "identifies", tb.Identifies(), 0)
		tb.Says(tb.Idle(tb.Play(tb.Challenge(), 1, 2)), "ran out of time")
	}, ByHTTP, ShortTurn)
}

func TestAStopNotesTheLastRepliesSoThatTheStartRedrawsNothing(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Play(tb.Challenge(), 1, 2)
		tb.Restart()
		before := tb.Calls.Load()
		time.Sleep(15 * time.Second)
		Want(tb, "REST calls", tb.Calls.Load(), before)
	})
}

func TestAGuessWhoseReplyWasLostShowsOnTheLatestScoreboard(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		m := tb.Pitch(tb.Ana, "345")
		tb.InVain(func() (Response, error) { return tb.Run(tb.Ben, tb.Here, "baseball", Guess("127")) })
		tb.Says(tb.Message(m.ID), "`2  127  1S 2B`")
	})
}

func TestASlowRedrawDoesNotCoverAMoveOnAnotherInstance(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)
		LetSweep()
		land := holdBack(tb, http.MethodPatch, tb.PutBoardsBehind)
		tb.SetEndpoints(tb.Launch().Endpoint)
		tb.Play(m, 3)
		land()
		tb.Within(3*time.Second, "the move shows", func() bool { return Grid(tb.Message(m.ID)) == "XOX456789" })
	}, ByHTTP)
}

func TestGatewayDropsUnderPlay(t *testing.T) {
	At(t, func(tb *Table) {
		tb.PlayThrough(4, func() {
			for _, drop := range []func(){
				func() { tb.CloseGateway(0) }, func() { tb.SendOp(fakediscord.OpReconnect, false) },
				func() { tb.SendOp(fakediscord.OpInvalidSession, false) }, func() { tb.CloseGateway(1001) },
			} {
				time.Sleep(330 * time.Millisecond)
				drop()
				tb.Eventually("the bot is back", tb.Connected)
			}
		})
	})
}

// Two clicks that save nothing can cross too. Whichever lands last, the board ends as the match stands.
func TestAMenuThatLandsLateIsDrawnOver(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)
		history, _ := Control(m, "History")
		land := holdBack(tb, "/callback", func() { tb.PressUnanswered(tb.Ben, m, "History") })
		tb.Tap(tb.Ana, tb.Message(m.ID), 1) // refused, and no edit
		tb.Must(tb.Click(tb.Ana, m, fakediscord.Component{Type: fakediscord.Button, CustomID: strings.Replace(history.CustomID, "history", "back", 1)}))
		land()
		Want(tb, "buttons", Labels(tb.Message(m.ID)), "History, Resign")
	})
}

func TestARedrawThatLandsAndThenLosesItsConnectionDoesNotCoverAMove(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)
		LetSweep()
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
			if r.Method == http.MethodPatch {
				PeekBody(r)
				time.Sleep(1200 * time.Millisecond)
				HangUp(w, r)
			}
			return false
		})
		tb.PutBoardsBehind()
		time.Sleep(500 * time.Millisecond)
		tb.Play(m, 3)
		time.Sleep(4 * time.Second)
		tb.Mend()
		time.Sleep(10 * time.Second)
		Want(tb, "board", Grid(tb.Message(m.ID)), "XOX456789")
	})
}

func TestALateSecondDeliveryPostsNoSecondBoard(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		rematch := tb.Press(tb.Ana, tb.Beat(tb.Ana, tb.Ben), "Rematch")
		time.Sleep(2500 * time.Millisecond)
		tb.Redeliver(rematch)
		time.Sleep(10 * time.Second)
		Want(tb, "messages", len(tb.Messages(tb.Here, tb.Ana)), 2)
	})
}
