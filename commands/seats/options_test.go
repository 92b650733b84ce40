package seats_test

import (
	"testing"
	"time"

	. "recess/internal/tabletest"
)

func TestOptionsSayWhatIsChosenAndAnyPlayerMayCloseThem(t *testing.T) {
	At(t, func(tb *Table) {
		options := tb.Edited(tb.Press(tb.Ana, tb.Challenge(), "Options"))
		Want(tb, "choices", Labels(options), "● Classic, Vanishing, 4×4, ● 10 min, 1 hour, 1 day, 3 days, Back")
		options = tb.Edited(tb.Press(tb.Ana, options, "4×4"))
		Want(tb, "choices", Labels(options), "Classic, Vanishing, ● 4×4, ● 10 min, 1 hour, 1 day, 3 days, Back")
		tb.Says(options, "four in a line, or a 2×2 square")

		tb.Whispered(tb.Press(tb.Cho, options, "Back"), "between other players")
		Want(tb, "cells", len(Cells(tb.Edited(tb.Press(tb.Ben, options, "Back")))), 16)
	})
}

func TestAClickMadeBeforeTheOptionsChangedIsNotPlayed(t *testing.T) {
	At(t, func(tb *Table) {
		for _, choice := range []string{"Vanishing", "3 days"} {
			next := tb.Posted(tb.Press(tb.Ana, tb.Beat(tb.Ana, tb.Ben), "Rematch"))
			tb.Choose(tb.Ana, next, choice)
			m := tb.Edited(tb.Tap(tb.Ben, next, 5))
			Want(tb, "marks", Marks(m), 0)
			tb.Says(m, choice)
		}
	})
}

func TestResignAsksFirstAndInPrivate(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)
		tb.Whispered(tb.Press(tb.Cho, m, "Resign"), "between other players")
		asked := tb.Whispered(tb.Press(tb.Ben, m, "Resign"), "counts as a loss")
		tb.Says(tb.Edited(tb.Press(tb.Ben, asked, "Keep playing")), "never mind")
		m = tb.Play(m, 3)

		tb.Says(tb.Edited(tb.Press(tb.Ben, asked, "Yes")), "You resigned")
		LetSweep()
		tb.Says(tb.Message(m.ID), "🏆 "+tb.Ana.Mention(), "resigned")
		tb.Says(tb.Edited(tb.Press(tb.Ben, asked, "Yes")), "ended already")
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "0 wins, 0 draws, 1 loss")
	})
}

func TestAQuestionLeftOpenDoesNotUndoAWin(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 4)
		asked := tb.Whispered(tb.Press(tb.Ana, m, "Resign"))
		tb.Play(m, 2, 5, 3)
		tb.Says(tb.Edited(tb.Press(tb.Ana, asked, "Yes")), "ended already")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 win, 0 draws, 0 losses")
	})
}

func TestTheClockIsTheStartersChoiceUntilTheOtherHasPlayed(t *testing.T) {
	At(t, func(tb *Table) {
		fresh := tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message
		options := tb.Press(tb.Ana, fresh, "Options").Message
		tb.Whispered(tb.Press(tb.Ben, options, "1 hour"), "Only the player who started")
		tb.Says(tb.Edited(tb.Press(tb.Ana, options, "1 hour")), "1 hour a turn")
		m := tb.Choose(tb.Ana, fresh, "10 min")
		Want(tb, "the turn", tb.Deadline(m).Sub(tb.Now()).Round(time.Minute), 10*time.Minute)

		tb.Fill(tb.Ben, m, "Secret", "349")
		tb.Whispered(tb.Press(tb.Ana, options, "3 days"), "no longer be changed")
	})
}
