package sweep_test

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

// Crossings that have each cost someone a game. The simulation looks for others.

// slowDiscord makes every request wait before it takes effect.
func slowDiscord(tb *Table, by time.Duration) {
	tb.SetFault(func(http.ResponseWriter, *http.Request) bool {
		time.Sleep(by)
		return false
	})
}

// whileBringing has u bring their game down, runs cross after the given time, and returns the new board once all is settled.
func whileBringing(tb *Table, u User, after time.Duration, cross func()) Message {
	tb.T.Helper()
	list := tb.Slash(u, "games").Message
	var (
		brought  Response
		bringing sync.WaitGroup
	)
	bringing.Go(func() { brought, _ = tb.Click(u, list, list.Controls()[0]) })
	time.Sleep(after)
	cross()
	bringing.Wait()
	time.Sleep(5 * time.Second)
	return tb.Message(tb.Posted(brought).ID)
}

var crossingTimes = []time.Duration{time.Millisecond, 50 * time.Millisecond, 200 * time.Millisecond, 400 * time.Millisecond}

func atEachCrossing(t *testing.T, play func(*Table, time.Duration)) {
	for _, after := range crossingTimes {
		t.Run(after.String(), func(t *testing.T) { Everywhere(t, func(tb *Table) { play(tb, after) }, ShortTurn) })
	}
}

func TestAMoveThatCrossesBringHereShowsOnTheNewBoardOrIsRefused(t *testing.T) {
	atEachCrossing(t, func(tb *Table, after time.Duration) {
		old := begin(tb)
		slowDiscord(tb, 300*time.Millisecond)
		var move Response
		m := whileBringing(tb, tb.Ben, after, func() { move = tb.Tap(tb.Ana, old, 5) })
		Want(tb, "marks on the new board", Marks(m), max(Marks(move.Message), 2))
		Want(tb, "the old board's buttons", len(tb.Message(old.ID).Rows), 0)
	})
}

func TestAnEndingThatCrossesBringHereShowsOnTheNewBoard(t *testing.T) {
	atEachCrossing(t, func(tb *Table, after time.Duration) {
		question := tb.Press(tb.Ana, begin(tb), "Resign").Message
		slowDiscord(tb, 300*time.Millisecond)
		tb.Read(question)
		tb.Says(whileBringing(tb, tb.Ben, after, func() { tb.Press(tb.Ana, question, "Yes") }), "resigned")
	})
}

func TestARaceEndsOnTimeAfterAGuessHasCrossedBringHere(t *testing.T) {
	atEachCrossing(t, func(tb *Table, after time.Duration) {
		time.Sleep(Turn)
		race, began := tb.Race(), time.Now()
		tb.RunIn(race, tb.Ana, "172")
		form := tb.Press(tb.Ben, race, "Guess").Modal
		slowDiscord(tb, 300*time.Millisecond)
		m := whileBringing(tb, tb.Ana, after, func() { tb.Must(tb.Submit(tb.Ben, race, form, "345")) })
		tb.Says(m, tb.Ben.Mention())
		time.Sleep(time.Until(began.Add(Turn + 2*time.Second)))
		tb.Says(tb.Message(m.ID), "🏆 "+tb.Ana.Mention())
	})
}

func TestASlowRedrawOfARaceDoesNotCoverItsResultOnAnotherInstance(t *testing.T) {
	At(t, func(tb *Table) {
		tb = tb.Outside("")
		race := tb.Race()
		land := holdBack(tb, http.MethodPatch, func() { tb.RunIn(race, tb.Ana, "172") })
		tb.SetEndpoints(tb.Launch().Endpoint)
		tb.Press(tb.Ana, tb.Press(tb.Ana, race, "Finish").Message, "Yes")
		tb.Says(tb.Edited(tb.Press(tb.Ben, race, "Guess")), "🏆")
		time.Sleep(time.Second)
		land()
		tb.Within(5*time.Second, "the result shows", func() bool { return strings.Contains(tb.Message(race.ID).Content, "🏆") })
	}, ByHTTP)
}

func TestARacesClockRunsOnWhenItsBoardIsDeletedAndBroughtBack(t *testing.T) {
	for name, before := range map[string]time.Duration{"at once": 0, "once it is known": time.Second} {
		t.Run(name, func(t *testing.T) {
			Everywhere(t, func(tb *Table) {
				race := tb.Race()
				card := tb.RunIn(race, tb.Ana, "345")
				bring := func() Message { return tb.Posted(tb.Press(tb.Ana, tb.Slash(tb.Ana, "games").Message, "Bring")) }
				first := bring()
				time.Sleep(before)
				tb.Delete(first.ID)
				tb.Fill(tb.Ana, card, "Guess", "346")
				time.Sleep(12 * time.Second)
				again := bring()
				time.Sleep(3 * time.Second)
				_, ends, _ := strings.Cut(race.Content, "<t:")
				tb.Says(tb.Message(again.ID), "<t:"+ends, "2 innings")
			})
		})
	}
}

func TestATextThatDiscordAlwaysAltersCostsOneTurnAndAWarning(t *testing.T) {
	At(t, func(tb *Table) {
		m := begin(tb)
		tb.Fail("GET /api/v10/webhooks", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"id":"`+m.ID+`","content":"altered"}`) // a failure shows below
		})
		time.Sleep(Turn + 2*time.Second)
		tb.Lacks(tb.Message(m.ID), "🏆")
		time.Sleep(Turn)
		tb.Says(tb.Message(m.ID), "ran out of time")
		tb.Says(Message{Content: tb.Log.String()}, `level=WARN msg="a board does not read as it was sent`)
	}, ShortTurn)
}

func TestAReminderFollowsItsBoardDownTheChannel(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb = tb.Outside("")
		tb.Play(tb.Challenge(), 1, 2)
		time.Sleep(Turn/2 + time.Second)
		m := whileBringing(tb, tb.Ben, 0, func() {})
		Want(tb, "reminders", len(reminders(tb)), 1)
		tb.Says(reminders(tb)[0], tb.Ana.Mention(), "/"+m.ID)
	}, ShortTurn)
}

// BenchmarkBacklog has the same with 3,000 games, on the real clock.
func TestAFreshBoardDoesNotWaitBehindABacklog(t *testing.T) {
	At(t, func(tb *Table) {
		for range 400 {
			x := tb.In(tb.Here.Server)
			x.Ana, x.Ben = tb.NewUser("x"), tb.NewUser("o")
			x.Play(x.Challenge(), 1, 2)
		}
		slow := tb.Play(tb.Choose(tb.Ana, tb.Challenge(), "1 day"), 1, 2)
		tb.Stop()
		tb.Pass(time.Hour)
		tb.Start()
		for _, m := range []Message{tb.Play(tb.Challenge(), 1, 2), slow} {
			tb.PressInVain(tb.Ana, m, "5")
			tb.Within(time.Second, "the move shows", func() bool { return Marks(tb.Message(m.ID)) == 3 })
		}
		overdue := Query[int](tb, `SELECT count(*) FROM matches WHERE due_at < $1`, tb.Now().UnixMilli())
		Want(tb, "the backlog is still there", overdue > 0, true)
	})
}

// The second delivery finds that the duel has begun, and is answered with the board. Discord ignores
// that answer, so the token still leads to the private message that answered the first.
func TestASecondDeliveryDoesNotLeadTheBoardsEditsAstray(t *testing.T) {
	plainly := func(tb *Table, r Response) { tb.Redeliver(r) }
	deferred := func(tb *Table, r Response) {
		defer tb.LockDatabase()()
		tb.Redeliver(r)
		time.Sleep(2500 * time.Millisecond)
	}
	// Discord then says "answered already", as it does when the try that failed has arrived after all.
	retried := func(tb *Table, r Response) {
		tb.SetFault(func(w http.ResponseWriter, req *http.Request) bool {
			tb.Mend()
			Unavailable(w, req)
			return true
		})
		tb.Redeliver(r)
	}
	for name, c := range map[string]struct {
		redeliver func(*Table, Response)
		settings  []string
		private   string // what the private message says in the end
	}{
		"by HTTP":                      {plainly, []string{ByHTTP}, "Your secret is"},
		"by HTTP, and deferred":        {deferred, []string{ByHTTP}, "to guess"}, // only its own edit shows where the token leads
		"on the gateway, in two tries": {retried, nil, "Your secret is"},
	} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				for _, tb := range []*Table{tb, tb.Outside("")} {
					m := tb.Edited(tb.Fill(tb.Ana, tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message, "Secret", "586"))
					form := tb.Press(tb.Ben, m, "Secret").Modal
					time.Sleep(time.Second)
					own := tb.Press(tb.Ana, m, "Secret")
					begun := tb.Edited(tb.Must(tb.Submit(tb.Ben, m, form, "349")))
					c.redeliver(tb, own)
					LetSweep()
					tb.Confirm(tb.Ben, begun, "Resign")
					time.Sleep(5 * time.Second)
					tb.Says(tb.Message(m.ID), "🏆")
					tb.Says(tb.Message(own.ID), c.private)
				}
			}, c.settings...)
		})
	}
}

// The same, where the board that was clicked is a post whose ID Discord has yet to give.
// Its own token is older than that of the click, and is the only one that leads to it.
func TestASecondDeliveryByHTTPDoesNotDisplaceTheTokenOfAPost(t *testing.T) {
	At(t, func(tb *Table) {
		tb = tb.Outside("")
		old := tb.Edited(tb.Fill(tb.Ana, tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message, "Secret", "586"))
		LetSweep()
		tb.Fail("/webhooks", Unavailable)
		brought := tb.Posted(tb.Press(tb.Ana, tb.Slash(tb.Ana, "games").Message, "Bring"))
		time.Sleep(time.Second)
		onlookers := tb.Press(tb.Cho, brought, "Cancel")
		tb.Edited(tb.Press(tb.Ana, old, "Cancel"))
		tb.Redeliver(onlookers)
		time.Sleep(time.Second)
		tb.Mend()
		time.Sleep(10 * time.Second)
		tb.Says(tb.Message(brought.ID), "Cancelled")
		tb.Says(tb.Message(onlookers.ID), "between other players")
	}, ByHTTP)
}
