package sweep_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// A player's time runs only while they could see their turn and answer it. There
// is a test here or in proof_test.go for each row of the clock's table in docs/rules.md.

// begin returns a board on which Ana is to move, once the start-up's grace is over.
func begin(tb *Table) Message {
	tb.T.Helper()
	time.Sleep(Turn)
	m := tb.Play(tb.Challenge(), 1, 2)
	LetSweep()
	return m
}

// hasAWholeTurn checks that the player to move has a turn from now, that the
// board never shows a deadline that has passed for long, and that they then lose.
func hasAWholeTurn(tb *Table, m Message, loser User) {
	tb.T.Helper()
	hasAWholeTurnAnd(tb, m, loser, 0)
}

// hasAWholeTurnAnd allows the turn to run past the deadline on show, as it may by up to 3 s with no edit.
func hasAWholeTurnAnd(tb *Table, m Message, loser User, overrun time.Duration) {
	tb.T.Helper()
	time.Sleep(Turn - time.Second)
	m = tb.Message(m.ID)
	tb.Lacks(m, "🏆", "No result")
	Want(tb, "the deadline on show is near", time.Since(tb.Deadline(m)) < overrun+time.Second, true) // a board gives whole seconds
	tb.Within(5*time.Second, "the turn runs out", func() bool { return !IsRunning(tb.Message(m.ID)) })
	tb.Says(tb.Message(m.ID), loser.Mention()+" ran out of time")
}

// moveInVain has Ana take cell 5, and her reply go astray. On the gateway the caller
// has made REST fail; by HTTP it is lost on the way back, which the bot cannot see.
func moveInVain(tb *Table, m Message) {
	tb.T.Helper()
	if tb.Settings["INTERACTIONS_ADDR"] != "" {
		tb.LoseInlineResponses(true)
		defer tb.LoseInlineResponses(false)
	}
	_, err := tb.Click(tb.Ana, m, Cells(m)[4])
	Want(tb, "its fate", err, fakediscord.ErrNoResponse)
}

var troubles = map[string]Trouble{
	"503":     Unavailable,
	"429":     Status(http.StatusTooManyRequests, `{"retry_after":1.5}`),
	"silence": Silence,
}

func TestAMoveThatWasNotShownStartsNoClock(t *testing.T) {
	for name, trouble := range troubles {
		for length, outage := range map[string]time.Duration{"part of a turn": Turn / 2, "over a turn": 2 * Turn} {
			t.Run(name+" for "+length, func(t *testing.T) {
				At(t, func(tb *Table) {
					m := begin(tb)
					tb.Fail("", trouble)
					moveInVain(tb, m)
					time.Sleep(outage)
					tb.Mend()
					tb.Within(10*time.Second, "the move shows", func() bool { return Grid(tb.Message(m.ID)) == "XO34X6789" })
					hasAWholeTurn(tb, m, tb.Ben)
				}, ShortTurn)
			})
		}
	}
}

func TestALostReplyIsMadeUpForAcrossARestart(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		m := begin(tb)
		tb.Fail("", Unavailable)
		moveInVain(tb, m)
		tb.Stop()
		tb.Mend()
		time.Sleep(2 * Turn)
		tb.Start()
		tb.Within(10*time.Second, "the move shows", func() bool { return Grid(tb.Message(m.ID)) == "XO34X6789" })
		hasAWholeTurn(tb, m, tb.Ben)
	}, ShortTurn)
}

// By HTTP a reply can be lost unnoticed. Then it is the look at the board, before anyone loses, that finds it.
func TestNobodyLosesOnABoardThatShowsAnotherTurn(t *testing.T) {
	At(t, func(tb *Table) {
		m := begin(tb)
		moveInVain(tb, m)
		tb.Within(Turn, "the move shows", func() bool { return Grid(tb.Message(m.ID)) == "XO34X6789" })
		hasAWholeTurn(tb, m, tb.Ben)
	}, ShortTurn, ByHTTP)
}

func TestTheRedrawUsesATokenThatIsKnownToWork(t *testing.T) {
	At(t, func(tb *Table) {
		m := begin(tb)
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
			if strings.Contains(r.URL.Path, "/channels/") || strings.HasSuffix(r.URL.Path, "/callback") {
				NoAccess(w, r)
				return true
			}
			return false
		})
		moveInVain(tb, m)
		Want(tb, "grid", Grid(tb.Message(m.ID)), "XO34X6789")
	}, ShortTurn)
}

func TestAfterAnOutageEveryPlayerHasAWholeTurn(t *testing.T) {
	for name, outage := range map[string]func(tb *Table, length time.Duration){
		"the bot was stopped": func(tb *Table, length time.Duration) {
			tb.Stop()
			time.Sleep(length)
			tb.Start()
		},
		"REST was away": func(tb *Table, length time.Duration) {
			tb.Fail("", Unavailable)
			tb.PutBoardsBehind() // so that the bot has a request to notice by
			time.Sleep(length)
			tb.Mend()
		},
	} {
		for long, length := range map[string]time.Duration{"most of a turn": Turn - 5*time.Second, "two turns": 2 * Turn} {
			t.Run(name+" for "+long, func(t *testing.T) {
				Everywhere(t, func(tb *Table) {
					tb.Beat(tb.Cho, tb.Ben)
					m := begin(tb)
					outage(tb, length)
					hasAWholeTurn(tb, m, tb.Ana)
				}, ShortTurn)
			})
		}
	}
}

func TestAfterAnOutageOfTheGatewayOrTheDatabaseEveryPlayerHasAWholeTurn(t *testing.T) {
	for name, outage := range map[string]func(tb *Table){
		"the gateway was away": func(tb *Table) {
			tb.Fail("GET /socket", Unavailable)
			tb.ForgetGateway()
			time.Sleep(2 * Turn)
			tb.Mend()
			tb.Within(2*time.Minute, "the bot is back", tb.Connected) // its pauses grow to a minute
		},
		"the gateway was silent, and then resumed at once": func(tb *Table) {
			tb.IgnoreHeartbeats(true)
			time.Sleep(Turn - 5*time.Second)
			tb.CloseGateway(0)
			tb.IgnoreHeartbeats(false)
			tb.Within(2*time.Second, "the bot is back", tb.Connected)
		},
		"the database was locked": func(tb *Table) {
			defer tb.LockDatabase()()
			time.Sleep(2 * Turn)
			tb.Says(Message{Content: tb.Log.String()}, "the sweep is failing")
		},
		"the database was locked for a moment": func(tb *Table) {
			time.Sleep(Turn - 6*time.Second)
			defer tb.LockDatabase()()
			time.Sleep(4 * time.Second)
		},
	} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				m := begin(tb)
				outage(tb)
				var overrun time.Duration
				if strings.Contains(name, "gateway") {
					overrun = 3 * time.Second // the pause before a reconnection is random
				}
				hasAWholeTurnAnd(tb, m, tb.Ana, overrun)
			}, ShortTurn)
		})
	}
}

func TestAfterPostgresWasAwayEveryPlayerHasAWholeTurn(t *testing.T) {
	for transport, way := range map[string][]string{"gateway": nil, "HTTP": {ByHTTP}} {
		t.Run(transport, func(t *testing.T) {
			address := EmptyPostgres(t)
			wire := NewWire(t, address)
			At(t, func(tb *Table) {
				m := begin(tb)
				wire.SetCut(true)
				time.Sleep(Turn + time.Second)
				wire.SetCut(false)
				hasAWholeTurn(tb, m, tb.Ana)
			}, append(way, ShortTurn, "DATABASE_URL="+address.String())...)
		})
	}
}

func TestAnOutageGivesBackWhatItTook(t *testing.T) {
	for name, c := range map[string]struct{ before, away, after, left time.Duration }{
		"the whole turn":         {away: 30 * time.Hour, left: 24 * time.Hour},
		"its last hours":         {before: 20 * time.Hour, away: 30 * time.Hour, left: 4 * time.Hour},
		"hours in its middle":    {before: time.Hour, away: 6 * time.Hour, after: 17 * time.Hour, left: 6 * time.Hour},
		"a minute for a restart": {before: 23*time.Hour + 59*time.Minute, away: time.Minute, left: 10 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			Everywhere(t, func(tb *Table) {
				m := tb.Play(tb.Challenge(), 1, 2)
				LetSweep()
				tb.Pass(c.before)
				tb.Stop()
				tb.Pass(c.away)
				tb.Settings["TURN_TIMEOUT"] = "1s" // which is for new matches
				tb.Start()
				LetSweep()
				tb.Pass(c.after)
				time.Sleep(5 * time.Second)
				Want(tb, "time left", tb.Deadline(tb.Message(m.ID)).Sub(tb.Now()).Round(time.Minute), c.left)
				Want(tb, "the next turn", tb.Deadline(tb.Play(m, 3)).Sub(tb.Now()).Round(time.Minute), 24*time.Hour)
			}, "TURN_TIMEOUT=24h")
		})
	}
}

func TestADuellistWhoseClicksFailKeepsTheirTurn(t *testing.T) {
	for name, trouble := range troubles {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				time.Sleep(Turn)
				m := tb.Duel()
				time.Sleep(Turn - 2*time.Second)
				guess, _ := Control(m, "Guess")
				tb.Fail("/callback", trouble)
				for range 10 {
					_, err := tb.Click(tb.Ana, m, guess)
					Want(tb, "its fate", err, fakediscord.ErrNoResponse)
				}
				tb.Mend()
				time.Sleep(Turn - time.Second)
				tb.Says(tb.Throw(tb.Message(m.ID), "123"), tb.Ben.Mention()+" to guess")
			}, ShortTurn)
		})
	}
}

func TestNobodyLosesOnADeletedBoard(t *testing.T) {
	for name, tokens := range map[string]func(*Table){"by token": func(*Table) {}, "by channel": (*Table).ExpireTokens} {
		t.Run(name, func(t *testing.T) {
			Everywhere(t, func(tb *Table) {
				m := tb.Play(tb.Challenge(), 1, 2, 3)
				tb.Delete(m.ID)
				tokens(tb)
				time.Sleep(Turn + 2*time.Second)
				Want(tb, "running matches", Query[int](tb, `SELECT count(*) FROM matches WHERE ended_at IS NULL`), 0)
				tb.Says(tb.Slash(tb.Ben, "stats").Message, "No finished games")
			}, ShortTurn)
		})
	}
}

func TestWithoutLeaveToReadABoardAnEditShowsWhetherItIsThere(t *testing.T) {
	At(t, func(tb *Table) {
		deleted, kept := tb.Play(tb.Challenge(), 1, 2, 3), tb.Play(tb.Challenge(), 1, 2)
		tb.Delete(deleted.ID)
		tb.ExpireTokens()
		tb.Fail("GET /api/v10/channels/", NoAccess)
		tb.Says(tb.Idle(kept), "🏆 "+tb.Ben.Mention())
		LetSweep()
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "1 win, 0 draws, 0 losses")
	}, ShortTurn)
}

func TestOutOfReachButUpToDateTheClockRuns(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		m := begin(tb)
		tb.ExpireTokens()
		tb.Fail("/channels/", NoAccess)
		tb.Restart()
		time.Sleep(Turn + 2*time.Second)
		Want(tb, "the board meanwhile", tb.Message(m.ID).Content, m.Content)
		tb.Says(tb.Edited(tb.Tap(tb.Ana, m, 5)), tb.Ana.Mention()+" ran out of time")
	}, ShortTurn)
}

// outOfReachAndBehind returns a board that lacks Ana's move, and that only a click can change.
func outOfReachAndBehind(tb *Table) Message {
	tb.T.Helper()
	m := begin(tb)
	tb.ExpireTokens()
	tb.Fail("", Unavailable)
	moveInVain(tb, m)
	tb.Fail("/channels/", NoAccess)
	return m
}

func TestOutOfReachAndBehindTheMatchClosesWithNoResult(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		m := outOfReachAndBehind(tb)
		time.Sleep(2 * Turn)
		tb.Says(tb.Edited(tb.Tap(tb.Ana, m, 5)), "No result")
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "No finished games")
	}, ShortTurn)
}

func TestAClickOnABoardThatIsBehindStartsTheTurn(t *testing.T) {
	At(t, func(tb *Table) {
		m := outOfReachAndBehind(tb)
		time.Sleep(Turn / 2)
		Want(tb, "grid", Grid(tb.Edited(tb.Tap(tb.Ben, m, 9))), "XO34X6789")
		hasAWholeTurn(tb, m, tb.Ben)
	}, ShortTurn)
}

func TestOneFailedRequestTouchesNoOtherClock(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		elsewhere := tb.In(tb.NewID())
		other := elsewhere.Beat(tb.Cho, tb.Ben)
		tb.Execute(`UPDATE records SET solves = '{'`)
		m := begin(tb)
		time.Sleep(Turn / 2)
		elsewhere.Whispered(elsewhere.Slash(tb.Cho, "stats"), "Sorry")
		if tb.Settings["INTERACTIONS_ADDR"] == "" {
			elsewhere.PressInVain(tb.Cho, other, "Replay")
		}
		time.Sleep(time.Until(tb.Deadline(m)) + 2*time.Second)
		tb.Says(tb.Message(m.ID), tb.Ana.Mention()+" ran out of time")
	}, ShortTurn)
}

func TestClickingWithoutMovingGainsNoTime(t *testing.T) {
	At(t, func(tb *Table) {
		m := begin(tb)
		for until := tb.Deadline(m).Add(2 * time.Second); time.Now().Before(until); time.Sleep(200 * time.Millisecond) {
			tb.Press(tb.Ana, m, "History")
		}
		tb.Says(tb.Message(m.ID), tb.Ana.Mention()+" ran out of time")
	}, ShortTurn)
}

func TestAnUnclickedChallengeIsClosedAfterItsTokenHasGone(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		m := tb.Challenge()
		time.Sleep(6 * time.Second) // by HTTP the bot has to ask for the ID
		tb.ExpireTokens()
		tb.Says(tb.Idle(m), "time ran out")
	}, ShortTurn)
}

func TestALongTurnThatWasNotShownStartsInFullWhenItIs(t *testing.T) {
	At(t, func(tb *Table) {
		m := begin(tb)
		tb.Fail("", Unavailable)
		moveInVain(tb, m)
		tb.Pass(4 * time.Hour)
		tb.Mend()
		tb.Within(10*time.Second, "the move shows", func() bool { return Marks(tb.Message(m.ID)) == 3 })
		Want(tb, "time left", tb.Deadline(tb.Message(m.ID)).Sub(tb.Now()).Round(time.Minute), 5*time.Hour)
	}, "TURN_TIMEOUT=5h")
}

func TestAChannelsGameOutlivesItsScoreboard(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		tb.Delete(tb.Pitch(tb.Ana, "345").ID)
		tb.InVain(func() (Response, error) { return tb.Run(tb.Ana, tb.Here, "baseball", Guess("346")) })
		tb.Says(tb.Pitch(tb.Ana, "172"), "wins in inning 3.")
	})
}
