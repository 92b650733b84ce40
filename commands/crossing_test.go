package commands_test

import (
	"strings"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// The other player's move can change a board under a thumb, and the tap then lands on whatever has taken its button's place.

// A spot is a button's place. Rows count from the bottom, since a chat grows upwards from there.
type spot struct{ fromBottom, column int }

func spotOf(m Message, label string) spot {
	for i, row := range m.Rows {
		for j, c := range row.Components {
			if strings.Contains(c.Label, label) {
				return spot{len(m.Rows) - 1 - i, j}
			}
		}
	}
	panic("no " + label + " among " + Labels(m))
}

// tap presses whatever stands at s, if anything does.
func (s spot) tap(tb *Table, u User, m Message) Message {
	if i := len(m.Rows) - 1 - s.fromBottom; i >= 0 && s.column < len(m.Rows[i].Components) {
		if c := m.Rows[i].Components[s.column]; c.Type == fakediscord.Button && !c.Disabled {
			tb.Must(tb.Click(u, m, c))
		}
	}
	LetSweep()
	return tb.Message(m.ID)
}

func TestATapThatCrossesTheOtherPlayersChangesNothing(t *testing.T) {
	At(t, func(tb *Table) {
		crosses := func(seen Message, label string, theirs func(Message) Message) {
			tb.T.Helper()
			now := theirs(seen)
			Want(tb, "the board after a late "+label, spotOf(seen, label).tap(tb, tb.Ana, now).Content, now.Content)
		}
		menu := func(m Message) Message { return tb.Press(tb.Ben, m, "History").Message }
		ask := func(m Message) Message { return tb.Pick(tb.Ben, menu(m), "0").Message }

		crosses(tb.Play(tb.Challenge(), 1), "Cancel", func(m Message) Message { return tb.Play(m, 2) })
		crosses(tb.Play(tb.Challenge(), 1, 2), "History", ask)
		crosses(tb.Play(tb.Challenge(), 1, 2), "Resign", ask)
		for _, answer := range []string{"Decline", "Allow"} {
			crosses(ask(tb.Play(tb.Challenge(), 1, 2, 3)), answer, func(m Message) Message { return tb.Play(m, 4) })
		}
		crosses(tb.Play(tb.Slash(tb.Ana, "tictactoe").Message, 1), "Play computer", func(m Message) Message { return tb.Tap(tb.Ben, m, 2).Message })
		hidden := tb.Fill(tb.Ana, tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message, "Secret", "586").Message
		crosses(hidden, "Cancel", func(m Message) Message { return tb.Fill(tb.Ben, m, "Secret", "349").Message })
	})
}
