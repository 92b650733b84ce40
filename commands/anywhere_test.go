package commands_test

import (
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// The stand-in fails a test in which the bot token is tried where the bot is not.

const day = 24 * time.Hour

// idle lets d go by, with the first minutes in which reminders go out and a start's grace runs out.
func idle(tb *Table, d time.Duration) {
	tb.Pass(6 * time.Minute)
	LetSweep()
	tb.Pass(d - 6*time.Minute)
	LetSweep()
}

func TestAThreeDayGameWithEveryTokenDeadBetweenMoves(t *testing.T) {
	for name, place := range map[string]func(*Table) *Table{
		"in a server":      func(tb *Table) *Table { return tb },
		"in a friends' DM": func(tb *Table) *Table { return tb.Outside("") },
	} {
		t.Run(name, func(t *testing.T) {
			Everywhere(t, func(tb *Table) {
				tb = place(tb)
				m := tb.Choose(tb.Ana, tb.Challenge(), "3 days")
				tb.Says(m, "3 days a turn")
				for _, cell := range []int{1, 4, 2, 5, 3} {
					Want(tb, "the turn", tb.Deadline(m).Sub(tb.Now()).Round(time.Hour), 3*day)
					idle(tb, 71*time.Hour)
					tb.Restart()
					m = tb.Play(tb.Message(m.ID), cell)
				}
				tb.Says(m, "🏆 "+tb.Ana.Mention())
				Want(tb, "the rematch's turn", tb.Deadline(tb.Posted(tb.Press(tb.Ben, m, "Rematch"))).Sub(tb.Now()).Round(time.Hour), 3*day)
				tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 win, 0 draws, 0 losses")
			})
		})
	}
}

func TestAnOutageGivesASlowGameItsDayAndAnUnshownResultWaitsForAClick(t *testing.T) {
	At(t, func(tb *Table) {
		dm := tb.Outside("")
		var boards []Message
		for _, at := range []*Table{tb, dm} {
			boards = append(boards, at.Play(at.Choose(tb.Ana, at.Challenge(), "1 day"), 1, 2))
		}
		idle(tb, time.Hour)
		tb.Stop()
		tb.Pass(2 * day)
		tb.Start()
		LetSweep()
		Want(tb, "what is left", tb.Deadline(tb.Message(boards[0].ID)).Sub(tb.Now()).Round(time.Hour), 23*time.Hour)

		time.Sleep(10 * time.Minute)
		idle(tb, 23*time.Hour)
		time.Sleep(5 * time.Second)
		tb.Says(tb.Message(boards[0].ID), "ran out of time")
		tb.Says(tb.Message(boards[1].ID), "to move")
		tb.Says(dm.Edited(dm.Tap(tb.Ana, boards[1], 3)), "🏆 "+tb.Ben.Mention(), "ran out of time")
	})
}

func TestOutsideNobodyLosesOnAReplyThatWentAstray(t *testing.T) {
	At(t, func(tb *Table) {
		tb = tb.Outside("")
		m := tb.Play(tb.Choose(tb.Ana, tb.Challenge(), "1 hour"), 1, 2)
		tb.LoseInlineResponses(true)
		_, err := tb.Click(tb.Ana, m, Cells(m)[2])
		Want(tb, "its fate", err, fakediscord.ErrNoResponse)
		tb.LoseInlineResponses(false)
		idle(tb, 2*time.Hour)
		time.Sleep(10 * time.Minute) // which every game gets after a start
		tb.Says(tb.Edited(tb.Tap(tb.Ben, m, 4)), "No result")
	}, ByHTTP)
}

func TestAResignationThatCannotReachItsBoardPostsANewOne(t *testing.T) {
	At(t, func(tb *Table) {
		tb = tb.Outside("")
		m := tb.Play(tb.Choose(tb.Ana, tb.Challenge(), "1 day"), 1, 2)
		idle(tb, time.Hour)
		tb.Says(tb.Posted(tb.Press(tb.Ana, tb.Press(tb.Ana, m, "Resign").Message, "Yes")), "🏆 "+tb.Ben.Mention())
		LetSweep()
		tb.Says(tb.Edited(tb.Tap(tb.Ben, m, 3)), "🏆 "+tb.Ben.Mention())
	})
}

func TestNoGameStartsThatTheOtherPlayerCouldNotSee(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		there := tb.Outside(tb.NewID())
		done := there.Beat(tb.Ana, tb.Ben)
		there.Ben.Restricted = true
		for _, r := range []Response{
			there.Slash(there.Ben, "tictactoe", Opponent(tb.Ana)), there.Slash(there.Ben, "baseball-duel"),
			there.Slash(there.Ben, "baseball", Guess("172")), there.Press(there.Ben, done, "Rematch"),
		} {
			tb.Whispered(r, "Use External Apps")
		}
		alone := there.Whispered(there.Slash(there.Ben, "tictactoe", Opponent(fakediscord.Bot)), "to move")

		there.Here.Hushed = true
		hidden := there.Whispered(there.Slash(tb.Ana, "tictactoe", Opponent(tb.Cho)))
		tb.Within(10*time.Second, "the challenge says why it is off", func() bool { return strings.Contains(tb.Message(hidden.ID).Content, "withdrawn") })
		LetSweep()
		Want(tb, "running games", Query[int](tb, `SELECT count(*) FROM matches WHERE ended_at IS NULL`), 1)
		Want(tb, "marks against the computer", Marks(there.Edited(there.Tap(there.Ben, alone, 5))), 2)
	})
}

func TestWhatIsPlayedInOneDMStaysOutOfEveryOtherPlace(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Outside("").Beat(tb.Ana, tb.Ben)
		withCho, elsewhere := tb.Outside(""), tb.Outside(tb.NewID())
		tb.Lacks(tb.Whispered(withCho.Slash(tb.Cho, "stats", Player(tb.Ana)), "have not finished a game"), "win")
		withCho.Beat(tb.Cho, tb.Ana)
		tb.Lacks(tb.Whispered(withCho.Slash(tb.Cho, "stats", Player(tb.Ana)), "0 wins, 0 draws, 1 loss"), "1 win", tb.Ben.ID)
		tb.Whispered(withCho.Slash(tb.Ana, "stats"), "1 win, 0 draws, 1 loss")
		tb.Whispered(withCho.Slash(tb.Ana, "leaderboard"), "server only")

		elsewhere.Beat(tb.Ben, tb.Ana)
		tb.Says(elsewhere.Slash(tb.Ana, "leaderboard").Message, "🥇 "+tb.Ben.Mention())
		tb.Says(tb.Slash(tb.Ana, "leaderboard").Message, "Nobody is listed")
	})
}

func TestFriendsGoOnWithTheirChannelGameWhenOneIsForgotten(t *testing.T) {
	At(t, func(tb *Table) {
		dms := []*Table{tb.Outside(""), tb.Outside("")}
		for _, dm := range dms {
			dm.Deal(172)
			dm.Pitch(tb.Ben, "345")
		}
		tb.Says(tb.Edited(tb.Press(tb.Ana, tb.Slash(tb.Ana, "forget-me").Message, "Yes")), "forgotten")
		for _, dm := range dms {
			tb.Says(dm.Pitch(tb.Cho, "172"), "wins in inning 2")
		}
	})
}
