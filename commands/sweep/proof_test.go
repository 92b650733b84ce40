package sweep_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// A loss on time needs proof that the player could have moved. In each test it is Ana's turn.

func wantNoRecord(tb *Table) {
	tb.T.Helper()
	Want(tb, "running matches", Query[int](tb, `SELECT count(*) FROM matches WHERE ended_at IS NULL`), 0)
	Want(tb, "results", Query[int](tb, `SELECT count(*) FROM results`), 0)
}

func TestAMemberWhoIsTimedOutDoesNotLose(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		m := begin(tb)
		tb.TimeOut(tb.Ana, time.Now().Add(time.Hour))
		tb.Says(tb.Idle(m), "No result", "in timeout")
		wantNoRecord(tb)
	}, ShortTurn)
}

func TestATimeOutThatEndsWithinTheTurnIsMadeUpFor(t *testing.T) {
	At(t, func(tb *Table) {
		m := begin(tb)
		tb.TimeOut(tb.Ana, time.Now().Add(Turn/2))
		time.Sleep(Turn / 2)
		hasAWholeTurn(tb, m, tb.Ana)
	}, ShortTurn)
}

func TestARacerWhoIsTimedOutGetsNoLoss(t *testing.T) {
	At(t, func(tb *Table) {
		race := tb.Race()
		tb.RunIn(race, tb.Ana, "345")
		tb.RunIn(race, tb.Cho, "345")
		tb.RunIn(race, tb.Ben, "345", "346", "172")
		tb.TimeOut(tb.Ana, time.Now().Add(5*time.Second))
		tb.Within(time.Hour, "the race ends", func() bool {
			time.Sleep(time.Second)
			return Query[int](tb, `SELECT count(*) FROM results`) > 0
		})
		Want(tb, "who has lost", Query[string](tb, `SELECT min(user_id) FROM results WHERE outcome = 'loss'`), tb.Cho.ID)
	}, ShortTurn)
}

func TestNobodyLosesWhereNobodyCouldClick(t *testing.T) {
	for name, shut := range map[string]func(*Table, bool){
		"a locked thread":          func(tb *Table, shut bool) { tb.SetLocked(tb.Here, shut) },
		"a server without the bot": func(tb *Table, shut bool) { tb.SetRemoved(tb.Here.Server, shut) },
	} {
		for way, tokens := range map[string]func(*Table){"by token": func(*Table) {}, "by channel": (*Table).ExpireTokens} {
			t.Run(name+" "+way, func(t *testing.T) {
				At(t, func(tb *Table) {
					m := begin(tb)
					tokens(tb)
					shut(tb, true)
					time.Sleep(Turn + 3*time.Second)
					wantNoRecord(tb)
					shut(tb, false)
					tb.Says(tb.Edited(tb.Tap(tb.Ana, m, 5)), "No result", "locked")
				}, ShortTurn)
			})
		}
	}
}

func TestWaitingIsNoEscape(t *testing.T) {
	for name, hide := range map[string]func(*Table) *Table{
		"after leaving the server": func(tb *Table) *Table { tb.Leave(tb.Ana); return tb },
		"where the bot is not":     func(tb *Table) *Table { return tb.Outside(tb.NewID()) },
		"in an archived thread": func(tb *Table) *Table {
			tb.Fail("PATCH /", Status(http.StatusBadRequest, `{"code":50083}`))
			return tb
		},
		"after an old time-out": func(tb *Table) *Table { tb.TimeOut(tb.Ana, time.Now()); return tb },
	} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				begin(hide(tb))
				time.Sleep(Turn + 3*time.Second)
				Want(tb, "who has lost", Query[string](tb, `SELECT user_id FROM results WHERE outcome = 'loss'`), tb.Ana.ID)
			}, ShortTurn)
		})
	}
}

func TestALossWaitsForItsLookUpAndHoldsUpNothingElse(t *testing.T) {
	At(t, func(tb *Table) {
		var waiting []Message
		time.Sleep(Turn)
		for range 30 {
			there := tb.In(tb.NewID())
			there.Ana, there.Ben = tb.NewUser("ana"), tb.NewUser("ben")
			waiting = append(waiting, there.Play(there.Challenge(), 1, 2))
		}
		time.Sleep(2 * time.Second)
		unplayed := tb.Challenge()
		tb.Fail("/members/", Silence)
		time.Sleep(Turn + time.Second)
		tb.Says(tb.Message(unplayed.ID), "time ran out")
		Want(tb, "results", Query[int](tb, `SELECT count(*) FROM results`), 0)
		tb.Mend()
		for _, m := range waiting {
			tb.Says(tb.Idle(m), "ran out of time")
		}
	}, ShortTurn)
}

func TestOnAQuietGatewayALossWaitsForTheNextHeartbeat(t *testing.T) {
	for _, isDead := range []bool{false, true} {
		t.Run(fmt.Sprint("the connection is dead: ", isDead), func(t *testing.T) {
			t.Parallel()
			InFakeTime(t, fakediscord.Options{Heartbeat: time.Minute}, func(tb *Table) {
				tb.Start()
				m := begin(tb)
				tb.IgnoreHeartbeats(isDead)
				time.Sleep(Turn + 15*time.Second)
				Want(tb, "running before the heartbeat", IsRunning(tb.Message(m.ID)), true)
				time.Sleep(20 * time.Second)
				Want(tb, "running after it", IsRunning(tb.Message(m.ID)), isDead)
			}, ShortTurn)
		})
	}
}

func TestNoClockRunsUntilDiscordKnowsTheEndpoint(t *testing.T) {
	At(t, func(tb *Table) {
		m := begin(tb)
		tb.Stop()
		tb.Settings["INTERACTIONS_ADDR"] = "127.0.0.1:0"
		moved := tb.Launch()
		time.Sleep(3 * Turn)
		tb.SetEndpoints(moved.Endpoint)
		tb.Slash(tb.Cho, "help")
		hasAWholeTurnAnd(tb, m, tb.Ana, 3*time.Second)
	}, ShortTurn)
}

func TestNobodyLosesOnABoardThatHasGotFurtherThanTheDatabase(t *testing.T) {
	for name, moves := range map[string][]int{"a move further": {4}, "to its end": {4, 3, 7}} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				m := begin(tb)
				tb.Stop()
				dump := filepath.Join(tb.Dir, "dump.db")
				tb.Execute(`VACUUM INTO '` + dump + `'`)
				tb.Start()
				m = tb.Play(m, moves...)
				tb.Stop()
				tb.Settings["DATABASE_URL"] = dump
				time.Sleep(Turn)
				tb.Start()
				time.Sleep(3 * Turn)
				wantNoRecord(tb)
				Want(tb, "the board", tb.Message(m.ID).Content, m.Content)
			}, ShortTurn)
		})
	}
}

func TestAMoveThatIsMadeInTimeAndHasToWaitIsPlayed(t *testing.T) {
	At(t, func(tb *Table) {
		m := begin(tb)
		deadline := time.UnixMilli(Query[int64](tb, `SELECT deadline FROM matches`))
		time.Sleep(time.Until(deadline) - 200*time.Millisecond)
		// A crowd takes every worker while Discord is slow to take its answers, so Ana's move waits past the deadline.
		tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
			if strings.HasSuffix(r.URL.Path, "/callback") {
				time.Sleep(1500 * time.Millisecond)
			}
			return false
		})
		for range 600 {
			go func() { _, _ = tb.Run(tb.NewUser("u"), tb.Here, "help") }()
		}
		time.Sleep(150 * time.Millisecond)
		tb.Mend()
		tb.Tap(tb.Ana, m, 5)
		time.Sleep(5 * time.Second)
		Want(tb, "the grid", Grid(tb.Message(m.ID)), "XO34X6789")
	}, ShortTurn)
}

func TestASlowTurnsBoardIsReadWhileItsTokenLives(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Choose(tb.Ben, tb.Slash(tb.Ben, "tictactoe", Opponent(tb.Ana)).Message, "1 day"), 1)
		tb.LoseInlineResponses(true)
		_, err := tb.Click(tb.Ana, m, Cells(m)[4])
		Want(tb, "the answer's fate", err, fakediscord.ErrNoResponse)
		tb.LoseInlineResponses(false)
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
			readsChannel := r.Method == http.MethodGet && strings.Contains(r.URL.Path, "/channels/")
			if readsChannel {
				http.Error(w, `{"code":50001}`, http.StatusForbidden) // the bot lacks Read Message History
			}
			return readsChannel
		})
		tb.Pass(6 * time.Minute)
		tb.Eventually("the move shows", func() bool { return Marks(tb.Message(m.ID)) == 2 })
	}, ByHTTP)
}

func TestARacersTimeOutCountsThoughTheBoardHasBeenPostedAgainSince(t *testing.T) {
	At(t, func(tb *Table) {
		race := tb.Race()
		tb.RunIn(race, tb.Ana, "345")
		tb.RunIn(race, tb.Ben, "345", "346", "172")
		tb.TimeOut(tb.Ana, time.Now().Add(time.Second))
		time.Sleep(3 * time.Second)
		tb.Delete(race.ID)
		tb.Posted(tb.Press(tb.Ben, tb.Slash(tb.Ben, "games").Message, "Bring"))
		time.Sleep(4 * Turn)
		wantNoRecord(tb) // a race of one
	}, ShortTurn)
}
