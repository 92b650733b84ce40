package tictactoe_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestRollbackAgainstAPerson(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2, 3, 4)
		tb.Whispered(tb.Press(tb.Cho, m, "History"), "between other players")
		menu := tb.Edited(tb.Press(tb.Ben, m, "History"))
		Want(tb, "positions", fmt.Sprint(Offered(menu)), "[0 1 2 3 4]")
		Want(tb, "after picking the present", Labels(tb.Edited(tb.Pick(tb.Ben, menu, "4"))), "History, Resign")

		LetSweep()
		tb.Pass(time.Minute)
		asked := tb.Edited(tb.Pick(tb.Ben, menu, "1"))
		Want(tb, "the board meanwhile", Grid(asked), "XOXO56789")
		deadline := regexp.MustCompile(`<t:\d+:R>`).FindString(m.Content)
		tb.Says(asked, deadline)
		tb.Whispered(tb.Press(tb.Ben, asked, "Allow"), "Your opponent has to answer")
		tb.Whispered(tb.Press(tb.Cho, asked, "Allow"), "between other players")

		m = tb.Edited(tb.Press(tb.Ana, asked, "Allow"))
		Want(tb, "board", Grid(m), "X23456789")
		Want(tb, "buttons", Labels(m), "History, Resign")
		tb.Says(m, tb.Ben.Mention()+" to move")
		tb.Lacks(m, deadline)

		m = tb.Edited(tb.Press(tb.Ben, tb.Pick(tb.Ana, tb.Press(tb.Ana, m, "History").Message, "3").Message, "Allow"))
		Want(tb, "the board gone forward", Grid(m), "XOX456789")
		tb.Says(m, "Went forward to move 3")
		m = tb.Play(m, 9)
		Want(tb, "positions after a move", fmt.Sprint(Offered(tb.Press(tb.Ana, m, "History").Message)), "[0 1 2 3 4]")

		m = tb.Edited(tb.Press(tb.Ben, tb.Pick(tb.Ana, tb.Press(tb.Ana, m, "History").Message, "0").Message, "Allow"))
		Want(tb, "buttons on the empty board", Labels(m), "History, Resign")
	})
}

func TestARequestCanBeDeclinedOrWithdrawnButNotSwapped(t *testing.T) {
	At(t, func(tb *Table) {
		menu := tb.Press(tb.Ben, tb.Play(tb.Challenge(), 1, 2, 3), "History").Message
		first := tb.Pick(tb.Ben, menu, "2").Message
		tb.Says(tb.Edited(tb.Pick(tb.Ben, menu, "0")), "asks to go back to move 2")
		tb.Whispered(tb.Press(tb.Ana, first, "History"), "has been asked for")
		Want(tb, "buttons", Labels(tb.Message(first.ID)), "History, Resign, Decline, Allow")

		m := tb.Edited(tb.Press(tb.Ana, first, "Decline"))
		Want(tb, "allowing what is no longer asked", Grid(tb.Edited(tb.Press(tb.Ana, first, "Allow"))), "XOX456789")
		tb.Whispered(tb.Press(tb.Ben, m, "History"), "declined")
		tb.Whispered(tb.Pick(tb.Ben, menu, "1"), "declined")
		tb.Says(m, "was declined")

		for _, step := range []struct{ to, news string }{{"1", "Rolled back to move 1."}, {"3", "to move as **O**"}} {
			m = tb.Edited(tb.Press(tb.Ben, tb.Pick(tb.Ana, tb.Press(tb.Ana, m, "History").Message, step.to).Message, "Allow"))
			tb.Says(m, step.news)
			tb.Lacks(m, "declined")
			tb.Whispered(tb.Press(tb.Ben, m, "History"), "declined")
		}

		asked := tb.Pick(tb.Ben, tb.Press(tb.Ben, tb.Play(m, 4), "History").Message, "3").Message
		Want(tb, "buttons after a move", Labels(tb.Play(asked, 9)), "History, Resign")
		Want(tb, "allowing after that move", Grid(tb.Edited(tb.Press(tb.Ana, asked, "Allow"))), "XOXO5678X")
	})
}

func TestRollbackAgainstTheComputerIsImmediate(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message
		m = tb.Play(tb.Choose(tb.Ana, m, "Perfect"), 1, 2)
		menu := tb.Press(tb.Ana, m, "History").Message
		Want(tb, "positions", fmt.Sprint(Offered(menu)), "[0 2 4]")
		m = tb.Edited(tb.Pick(tb.Ana, menu, "0"))
		Want(tb, "board", Grid(m), "123456789")
		Want(tb, "buttons", Labels(m), "History, Resign")

		tb.Restart()
		m = tb.Pick(tb.Ana, tb.Press(tb.Ana, m, "History").Message, "4").Message
		tb.Says(tb.Play(m, 4), "🏆", "not counted")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
	})
}

func TestLongGamesOfferTheEmptyBoardAndTheNearestPositions(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Challenge(), "Vanishing")
		m = tb.Play(m, 1, 2, 3, 4, 5, 6, 8, 1, 7, 2, 3, 4, 6, 5, 1, 7, 2, 8, 4, 3, 5, 1, 7, 6, 2, 4, 3)
		positions := Offered(tb.Press(tb.Ana, m, "History").Message)
		Want(tb, "positions", fmt.Sprint(len(positions), positions[:2], positions[24]), fmt.Sprint(25, []string{"0", "4"}, "27"))
	})
}

func TestReplay(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Whispered(tb.Press(tb.Cho, tb.Beat(tb.Ana, tb.Ben), "Replay"), "Move 2, O on cell 4, threw the game away. Cell 5 would have held a draw.")
		Want(tb, "where it opens", Grid(m), "X23O56789")
		m = tb.Edited(tb.Press(tb.Cho, m, "Start"))
		seen := []string{Grid(m)}
		for range 5 {
			m = tb.Edited(tb.Press(tb.Cho, m, "Next"))
			seen = append(seen, Grid(m))
		}
		Want(tb, "positions", strings.Join(seen, " "), "123456789 X23456789 X23O56789 XX3O56789 XX3OO6789 XXXOO6789")
		tb.Says(m, "🏆")
		Want(tb, "a jump", Grid(tb.Edited(tb.Pick(tb.Cho, m, "2"))), seen[2])
		Want(tb, "a step back", Grid(tb.Edited(tb.Press(tb.Cho, m, "Previous"))), seen[4])
	})
}

func TestReplayPointsOutAWinThatWasPutOff(t *testing.T) {
	At(t, func(tb *Table) {
		round := []int{2, 5, 3, 1, 9, 6, 8, 7}
		m := tb.Play(tb.Choose(tb.Ana, tb.Challenge(), "Vanishing"), slices.Concat(round, round, round[:6])...)
		tb.Whispered(tb.Press(tb.Cho, m, "Replay"), "Move 7, X on cell 8, put off a win", "Cell 7 was the quickest way.")
	})
}

func TestReplaySaysWhenAWinWasTurnedIntoALoss(t *testing.T) {
	At(t, func(tb *Table) {
		done := tb.Play(tb.Challenge(), 1, 4, 2, 5, 9, 6)
		tb.Whispered(tb.Press(tb.Cho, done, "Replay"), "(5/6)", "Move 5, X on cell 9, turned a win into a loss. Cell 3 would have won.")
	})
}
