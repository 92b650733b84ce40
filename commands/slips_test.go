package commands_test

import (
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestAClickWithinHalfASecondOfTheLastDoesNothing(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		slip := func(u User, m Message, label string) Response {
			button, found := Control(m, label)
			Want(tb, label+" is there", found, true)
			return tb.Must(tb.Slip(u, m, button))
		}
		ignored := func(u User, m Message, label string) {
			tb.T.Helper()
			time.Sleep(430*time.Millisecond - tb.SinceClick(u))
			Want(tb, "the answer to a slip onto "+label, slip(u, m, label).Callback, fakediscord.DeferredUpdate)
			LetSweep()
			Want(tb, "the message under "+label, tb.Message(m.ID).Content, m.Content)
		}

		tb.Play(tb.Challenge(), 1, 2)
		brought := tb.Posted(tb.Press(tb.Ana, tb.Slash(tb.Ana, "games").Message, "Bring here"))
		ignored(tb.Ana, brought, "5")

		tb.Deal(172)
		for label, m := range map[string]Message{"Resign": brought, "Give up": tb.Pitch(tb.Ana, "345"), "Finish": tb.Race()} {
			older := tb.Whispered(tb.Press(tb.Ana, m, label))
			tb.Read(older)
			tb.Press(tb.Ana, m, label)
			ignored(tb.Ana, older, "Yes")
			ignored(tb.Ana, tb.Whispered(tb.Press(tb.Ana, m, label)), "Keep playing")
		}

		vanishing := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, "Vanishing")
		vanishing = tb.Play(vanishing, 1)
		ignored(tb.Ana, vanishing, Cells(vanishing)[FirstFree(vanishing)-1].Label)

		ignored(tb.Cho, tb.Edited(tb.Press(tb.Cho, tb.ServerSettings(), "Turn length")), "1 min")
		ignored(tb.Cho, tb.Edited(tb.Press(tb.Cho, tb.ServerSettings(), "Numbers")), "4 digits")

		drawn := tb.Play(tb.Challenge(), DrawnGame...)
		next := tb.Posted(tb.Press(tb.Ben, drawn, "Try Vanishing"))
		ignored(tb.Ben, next, "Cancel")
		ignored(tb.Ben, tb.Edited(tb.Press(tb.Ben, next, "Cancel")), "Rematch")

		// The keys of Notes and the steps of Replay take every tap.
		notes := tb.Whispered(tb.Press(tb.Ben, tb.Pitch(tb.Ben, "346"), "Notes"))
		_, marked := Control(tb.Edited(slip(tb.Ben, tb.Edited(slip(tb.Ben, notes, "7")), "7")), "✓ 7")
		Want(tb, "two quick taps rule 7 in", marked, true)
		replay := tb.Whispered(tb.Press(tb.Ben, drawn, "Replay"))
		tb.Says(tb.Edited(slip(tb.Ben, tb.Edited(slip(tb.Ben, replay, "Start")), "Next")), "(1/9)")

		// A second delivery is no second click, and half a second is long enough.
		tb.Pause(tb.Ben)
		first := tb.Tap(tb.Ana, tb.Challenge(), 1)
		time.Sleep(400*time.Millisecond - tb.SinceClick(tb.Ana))
		tb.Redeliver(first)
		board := tb.Edited(tb.Must(tb.Slip(tb.Ben, first.Message, Cells(first.Message)[1])))
		time.Sleep(500*time.Millisecond - tb.SinceClick(tb.Ana))
		Want(tb, "the grid", Grid(tb.Edited(slip(tb.Ana, board, "3"))), "XOX456789")
	})
}
