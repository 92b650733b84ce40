package tictactoe_test

import (
	"fmt"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func fourByFour(tb *Table) Message { return tb.Choose(tb.Ana, tb.Challenge(), "4×4") }

func TestFourByFourEndings(t *testing.T) {
	At(t, func(tb *Table) {
		for says, moves := range map[string][]int{
			"wins with row 1.":                  {1, 5, 2, 6, 3, 7, 4},
			"wins with column 4.":               {1, 4, 2, 8, 5, 12, 15, 16},
			"wins with the 4-7-10-13 diagonal.": {4, 1, 7, 2, 10, 3, 13},
			"wins with the 6-7-10-11 square.":   {6, 1, 7, 2, 10, 3, 11},
			"A draw: the board is full.":        {1, 3, 2, 4, 7, 5, 8, 6, 9, 11, 10, 12, 15, 13, 16, 14},
		} {
			last := len(moves) - 1
			m := tb.Play(fourByFour(tb), moves[:last]...)
			tb.Says(m, "to move")
			tb.Says(tb.Play(m, moves[last]), says)
		}
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "3 wins, 1 draw, 1 loss")
	})
}

func TestFourByFourHasHistoryReplayAndRematch(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		m := tb.Play(fourByFour(tb), 6, 1, 16)
		m = tb.Edited(tb.Press(tb.Ben, tb.Pick(tb.Ana, tb.Press(tb.Ana, m, "History").Message, "2").Message, "Allow"))
		Want(tb, "the grid", Grid(m), "O2345X78910111213141516")
		tb.Restart()
		done := tb.Play(m, 7, 2, 10, 3, 11)

		replay := tb.Whispered(tb.Press(tb.Cho, done, "Replay"), "threw the game away")
		Want(tb, "the grid at the end", Grid(tb.Edited(tb.Press(tb.Cho, replay, "End"))), Grid(done))
		Want(tb, "cells in the rematch", len(Cells(tb.Posted(tb.Press(tb.Ben, done, "Rematch")))), 16)
	})
}

func TestEveryLevelPlaysFourByFour(t *testing.T) {
	At(t, func(tb *Table) {
		for _, level := range []string{"Easy", "Normal", "Hard", "Perfect"} {
			m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, "4×4", level)
			for round := 1; IsRunning(m); round++ {
				m = tb.Play(m, FirstFree(m))
				Want(tb, fmt.Sprint("the computer answered move ", round), Marks(m) == 2*round || !IsRunning(m), true)
			}
			tb.Says(m, "Level: "+level)
			if level == "Perfect" {
				tb.Lacks(m, "🏆 "+tb.Ana.Mention())
			}
		}
	})
}

func TestPerfectSaysThatItCanLoseInVanishingModeAlone(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, "Perfect")
		tb.Lacks(m, "can lose")
		tb.Says(tb.Choose(tb.Ana, m, "Vanishing"), "Even Perfect can lose")
	})
}
