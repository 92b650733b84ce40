package play_test

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

// twice delivers r's interaction again, and returns the JSON that the bot responds with.
func twice(tb *Table, r Response) string {
	tb.T.Helper()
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
	tb.Eventually("the second delivery is answered", func() bool { return second.Load() != nil })
	return *second.Load()
}

func TestAnInteractionDeliveredTwiceActsOnce(t *testing.T) {
	At(t, func(tb *Table) {
		forgetting := tb.Press(tb.Ana, tb.Slash(tb.Ana, "forget-me").Message, "forget me")
		tb.Deal(172)
		twice(tb, tb.Slash(tb.Ana, "baseball", Guess("345")))
		winning := tb.Slash(tb.Ana, "baseball", Guess("172"))
		tb.Says(winning.Message, "wins in inning 2.")
		tb.Restart()
		twice(tb, winning)
		twice(tb, tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Ben)))
		tb.Says(Message{Content: twice(tb, forgetting)}, "forgotten")
		Want(tb, "matches", Query[int](tb, `SELECT count(*) FROM matches`), 2)
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 win,")
	})
}

func TestARefusedGuessStaysRefusedWhenItIsDeliveredAgain(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.Deal(172)
		tb.Pitch(tb.Ana, "345")
		tb.Pitch(tb.Ben, "346")
		tooSoon := tb.Slash(tb.Ben, "baseball", Guess("172"))
		tb.Whispered(tooSoon, "give the others a go")
		tb.Pitch(tb.Ana, "348")
		tb.Restart()
		tb.Redeliver(tooSoon)
		LetSweep()
		tb.Says(tb.Pitch(tb.Cho, "172"), "wins in inning 4.")
	})
}

func TestARefusalStandsEvenIfTheStoreIsSlow(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		tb.Pitch(tb.Ana, "345")
		tb.Pitch(tb.Ben, "346")
		time.Sleep(9 * time.Second) // Ben may guess again in one more
		unlock := tb.LockDatabase()
		tb.Redeliver(tb.Slash(tb.Ben, "baseball", Guess("348")))
		time.Sleep(time.Second)
		unlock()
		LetSweep()
		tb.Says(tb.Pitch(tb.Cho, "172"), "wins in inning 3.")
	}, ByHTTP)
}

func TestASecondDeliveryByHTTPPostsAndPingsNoMore(t *testing.T) {
	At(t, func(tb *Table) {
		done, late := tb.Beat(tb.Ben, tb.Cho), tb.Play(tb.Challenge(), 1)
		tb.Pass(61 * time.Second)
		tb.Redeliver(tb.Tap(tb.Ben, late, 2))

		unlock := tb.LockDatabase()
		rematch := tb.Press(tb.Cho, done, "Rematch")
		for range 3 {
			tb.Redeliver(rematch)
		}
		tb.Redeliver(tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Cho)))
		time.Sleep(2500 * time.Millisecond)
		unlock()
		LetSweep()

		pings := map[string]int{}
		for _, m := range tb.Messages(tb.Here, tb.Ana) {
			if m.ID > late.ID && len(m.Pinged) > 0 {
				pings[m.Pinged[0]]++
			}
		}
		Want(tb, "pings for the late answer", pings[tb.Ana.ID], 1)
		Want(tb, "pings for the rematch", pings[tb.Ben.ID], 1)
		Want(tb, "pings for the challenge", pings[tb.Cho.ID], 1)
		tb.Lacks(Message{Content: tb.Log.String()}, "another copy")
	}, ByHTTP)
}

// The number may be the player's secret, and they have not said that the channel may see it.
func TestANumberThatWasAskedAboutIsNotPlayedWhenItIsDeliveredAgain(t *testing.T) {
	At(t, func(tb *Table) {
		duel := tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message
		asked := tb.Slash(tb.Ana, "baseball", Guess("586"))
		tb.Whispered(asked, "586")
		tb.Edited(tb.Fill(tb.Ana, duel, "Secret", "586"))
		tb.Lacks(Message{Content: twice(tb, asked)}, "586")
	})
}

func TestASlipStaysIgnoredWhenItIsDeliveredToAnotherInstance(t *testing.T) {
	At(t, func(tb *Table) {
		slipOnto := func(m Message, label string) Response {
			button, _ := Control(m, label)
			return tb.Must(tb.Slip(tb.Ana, m, button))
		}
		tb.Beat(tb.Ana, tb.Ben)
		question := tb.Slash(tb.Ana, "forget-me").Message
		tb.Read(question)
		challenge := tb.Edited(tb.Press(tb.Ana, tb.Edited(tb.Press(tb.Ana, tb.Challenge(), "Options")), "Back"))
		slips := []Response{slipOnto(challenge, "Cancel"), slipOnto(question, "forget me")}

		tb.SetEndpoints(tb.Launch().Endpoint)
		for _, slip := range slips {
			time.Sleep(time.Second)
			tb.Redeliver(slip)
		}
		LetSweep()
		Want(tb, "the grid", Grid(tb.Play(challenge, 5)), "1234X6789")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 win,")
	}, ByHTTP)
}

// Either delivery's response may be the one that Discord shows.
func TestASecondDeliverySaysAllThatTheFirstDid(t *testing.T) {
	At(t, func(tb *Table) {
		pings := func(r Response) bool { return strings.Contains(twice(tb, r), `"users":["`+tb.Ben.ID+`"]`) }
		Want(tb, "the first challenge pings", pings(tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Ben))), true)
		tb.Pass(time.Second)
		Want(tb, "the next one pings", pings(tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Ben))), false)
		Want(tb, "a rematch pings", pings(tb.Press(tb.Cho, tb.Beat(tb.Ben, tb.Cho), "Rematch")), true)

		tb.AtNoon(172)
		tb.Daily(tb.Ana, "345")
		tb.AtNoon(456)
		tb.Says(Message{Content: twice(tb, tb.Slash(tb.Ana, "baseball-daily", Guess("172")))}, "The number has changed")
	}, "DAILY_TIMEZONE=Asia/Seoul")
}

func TestAMoveWhoseCommitWasNotConfirmedIsShown(t *testing.T) {
	address := EmptyPostgres(t)
	wire := NewWire(t, address)
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)

		wire.AtCommit(func(commit func()) { commit() })
		m = tb.Play(m, 3)

		wire.AtCommit(func(commit func()) {
			commit()
			wire.SetCut(true)
		})
		apology := tb.Whispered(tb.Tap(tb.Ben, m, 4), "Sorry")
		wire.SetCut(false)
		tb.Eventually("the move shows", func() bool { return Grid(tb.Message(m.ID)) == "XOXO56789" })
		tb.Says(tb.Idle(tb.Message(m.ID)), "🏆 "+tb.Ben.Mention())
		Want(tb, "the apology", tb.Message(apology.ID).Content, apology.Content)
	}, "DATABASE_URL="+address.String(), ShortTurn)
}

func TestASecondDeliveryIsAnsweredInTheSameWay(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		scrolledAway := tb.Pitch(tb.Ana, "345")
		latest := tb.Pitch(tb.Ana, "346")
		tb.Says(Message{Content: twice(tb, tb.Fill(tb.Ana, latest, "Guess", "347"))}, `"type":7`, "**347**")
		tb.Says(Message{Content: twice(tb, tb.Fill(tb.Ana, scrolledAway, "Guess", "172"))}, `"type":4`, "**172**", "🏆")

		tb.AtNoon(172)
		winning := tb.Slash(tb.Ana, "baseball-daily", Guess("172"))
		tb.Lacks(Message{Content: twice(tb, winning)}, "already")
		tb.Says(Message{Content: twice(tb, tb.Press(tb.Ana, winning.Message, "Share"))}, `"type":4`, "🟩🟩🟩")
	}, "DAILY_TIMEZONE=Asia/Seoul")
}
