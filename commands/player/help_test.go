package player_test

import (
	"fmt"
	"strings"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// manual turns through every page, and returns them as one message.
func manual(tb *Table, u User) (all Message) {
	all = tb.Whispered(tb.Slash(u, "help"))
	for _, page := range all.Controls()[1:] {
		all.Content += "\n" + tb.Edited(tb.Must(tb.Click(u, all, page))).Content
	}
	return all
}

func TestHelpTeachesEveryMode(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Says(manual(tb, tb.Ana), "Vanishing", "2×2 square", "`1S 2B`", "4 digits", "0 anywhere", "fewer innings wins", "streak", "20 seconds", "30 days")
	}, ShortTurn)
}

func TestEveryCommandInHelpCanBeClickedInBothLanguages(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Ben.Locale = "ko"
		for _, u := range []User{tb.Ana, tb.Ben} {
			pages := manual(tb, u)
			Want(tb, "a brace is left", strings.ContainsAny(pages.Content, "{}"), false)
			for _, command := range tb.Commands() {
				if command.Name != "help" && command.Type != fakediscord.UserCommand {
					tb.Says(pages, fmt.Sprintf("</%s:%s>", command.Name, command.ID))
				}
			}
		}
	})
}
