package commands_test

import (
	"strings"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// A slip is a tap that lands on whatever has taken the place of the button that
// was aimed at: after a first tap, or after the other player's.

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

func TestNoDoubleTapDoesMoreThanOneTap(t *testing.T) {
	computer := Opponent(fakediscord.Bot)
	options := func(command string, arguments ...fakediscord.Argument) func(*Table) Message {
		return func(tb *Table) Message {
			return tb.Press(tb.Ana, tb.Slash(tb.Ana, command, arguments...).Message, "Options").Message
		}
	}
	request := func(tb *Table) Message {
		return tb.Pick(tb.Ben, tb.Press(tb.Ben, tb.Play(tb.Challenge(), 1, 2, 3), "History").Message, "1").Message
	}
	for name, board := range map[string]func(*Table) Message{
		"an open seat":           func(tb *Table) Message { return tb.Play(tb.Slash(tb.Ana, "tictactoe").Message, 1) },
		"a fresh open seat":      func(tb *Table) Message { return tb.Slash(tb.Ana, "tictactoe").Message },
		"the computer":           func(tb *Table) Message { return tb.Slash(tb.Ana, "tictactoe", computer).Message },
		"a running game":         func(tb *Table) Message { return tb.Play(tb.Challenge(), 1, 2) },
		"a request":              request,
		"a grid's options":       options("tictactoe", computer),
		"an open duel":           func(tb *Table) Message { return tb.Slash(tb.Ana, "baseball-duel").Message },
		"a running duel":         (*Table).Duel,
		"a duel's options":       options("baseball-duel", computer),
		"the rules card":         func(tb *Table) Message { return tb.Slash(tb.Ana, "baseball").Message },
		"the rules card's rules": options("baseball"),
		"a scoreboard":           func(tb *Table) Message { tb.Deal(172); return tb.Pitch(tb.Ana, "345") },
	} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				fresh := func() (*Table, Message) {
					there := tb.In(tb.NewID())
					there.Ana = tb.NewUser("ana")
					return there, board(there)
				}
				_, first := fresh()
				for label := range strings.SplitSeq(Labels(first), ", ") {
					there, m := fresh()
					at := spotOf(m, label)
					once := at.tap(there, there.Ana, m)
					twice := at.tap(there, there.Ana, once)
					Want(tb, "the text after "+label+" again", twice.Content, once.Content)
					Want(tb, "a mark placed by "+label+" again", Marks(twice) > max(Marks(once), Marks(m)), false)
					Want(tb, "a result after "+label, verdicts.MatchString(twice.Content), false)
				}
			})
		})
	}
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

func TestTheGridStaysPutFromTheFirstMoveToTheLast(t *testing.T) {
	At(t, func(tb *Table) {
		shape := func(m Message) [2]int { return [2]int{strings.Count(m.Content, "\n"), len(m.Rows)} }
		for _, mode := range []string{"Classic", "Vanishing", "4×4"} {
			for _, opponent := range []User{tb.Ben, fakediscord.Bot} {
				m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "tictactoe", Opponent(opponent)).Message, mode)
				first := shape(m)
				for ; IsRunning(m); m = tb.Play(m, FirstFree(m)) {
					Want(tb, mode+": lines and rows", shape(m), first)
				}
				Want(tb, mode+": rows at the end", len(m.Rows), first[1])
			}
		}

		m := tb.Play(tb.Challenge(), 1, 2, 3)
		menu := tb.Press(tb.Ben, m, "History").Message
		asked := tb.Pick(tb.Ben, menu, "1").Message
		for _, later := range []Message{menu, asked, tb.Press(tb.Ana, asked, "Allow").Message} {
			Want(tb, "lines and rows round a rollback", shape(later), shape(m))
		}
	})
}
