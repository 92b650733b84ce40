package tabletest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"recess/internal/fakediscord"
)

// What players see, and checks on it.

// Control finds the button whose label contains label, or the menu if label is empty.
func Control(m Message, label string) (fakediscord.Component, bool) {
	for _, c := range m.Controls() {
		if c.Type == fakediscord.Menu && label == "" || label != "" && strings.Contains(c.Label, label) {
			return c, true
		}
	}
	return fakediscord.Component{}, false
}

// Offered lists the values in m's menu.
func Offered(m Message) (values []string) {
	menu, _ := Control(m, "")
	for _, option := range menu.Options {
		values = append(values, option.Value)
	}
	return values
}

// Labels lists m's buttons, but for the cells of a board.
func Labels(m Message) string {
	var all []string
	for _, c := range m.Controls()[len(Cells(m)):] {
		if c.Type == fakediscord.Button {
			all = append(all, c.Label)
		}
	}
	return strings.Join(all, ", ")
}

// Cells returns the buttons of m's grid, if it has one.
func Cells(m Message) []fakediscord.Component {
	return slices.DeleteFunc(m.Controls(), func(c fakediscord.Component) bool { return !strings.HasPrefix(c.CustomID, "cell:") })
}

// MatchID returns the ID of the match that m's first control names.
func MatchID(m Message) string { return strings.Split(m.Controls()[0].CustomID, ":")[1] }

// Grid spells the cells out, as in "X23O56789".
func Grid(m Message) (spelt string) {
	for _, c := range Cells(m) {
		spelt += c.Label
	}
	return spelt
}

// Marks counts the cells that are taken.
func Marks(m Message) int { return strings.Count(Grid(m), "X") + strings.Count(Grid(m), "O") }

// FirstFree returns the lowest cell that is not taken.
func FirstFree(m Message) int {
	return 1 + slices.IndexFunc(Cells(m), func(c fakediscord.Component) bool { return c.Label != "X" && c.Label != "O" })
}

// FirstLine returns the line that a guess is called in.
func FirstLine(m Message) string { return strings.Split(m.Content, "\n")[0] }

// Shows reports whether a number stands anywhere in m, controls included.
func Shows(m Message, number string) bool {
	return regexp.MustCompile(`\b` + number + `\b`).MatchString(fmt.Sprint(m.Content, m.Rows))
}

// Edited checks that r changed the clicked message in place.
func (tb *Table) Edited(r Response) Message {
	tb.T.Helper()
	if r.Callback != fakediscord.Updated {
		tb.T.Fatalf("want an edit; got callback %d with:\n%s", r.Callback, r.Content)
	}
	return r.Message
}

// Posted checks that r is a new public message.
func (tb *Table) Posted(r Response) Message {
	tb.T.Helper()
	if r.Callback != fakediscord.Posted || r.Private {
		tb.T.Fatalf("want a public message; got callback %d, private %v, with:\n%s", r.Callback, r.Private, r.Content)
	}
	return r.Message
}

// Whispered checks that r is a new private message that says each of words.
func (tb *Table) Whispered(r Response, words ...string) Message {
	tb.T.Helper()
	if r.Callback != fakediscord.Posted || !r.Private {
		tb.T.Fatalf("want a private message; got callback %d with:\n%s", r.Callback, r.Content)
	}
	tb.Says(r.Message, words...)
	return r.Message
}

// Says checks that m has each of words.
func (tb *Table) Says(m Message, words ...string) {
	tb.T.Helper()
	for _, word := range words {
		if !strings.Contains(m.Content, word) {
			tb.T.Fatalf("want %q in:\n%s", word, m.Content)
		}
	}
}

// Lacks checks that m has none of words.
func (tb *Table) Lacks(m Message, words ...string) {
	tb.T.Helper()
	for _, word := range words {
		if strings.Contains(m.Content, word) {
			tb.T.Fatalf("want no %q in:\n%s", word, m.Content)
		}
	}
}

// Want checks one value.
func Want[T comparable](tb *Table, what string, got, want T) {
	tb.T.Helper()
	if got != want {
		tb.T.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// Latest returns the newest message that u sees.
func (tb *Table) Latest(u User) Message {
	seen := tb.Messages(tb.Here, u)
	if len(seen) == 0 {
		return Message{}
	}
	return seen[len(seen)-1]
}

var deadlineShown = regexp.MustCompile(`⏱️.<t:(\d+):R>`)

// IsRunning reports whether a two-seat board shows a deadline.
func IsRunning(m Message) bool { return deadlineShown.MatchString(m.Content) }

// Deadline returns the one that a board shows, which is in whole seconds.
func (tb *Table) Deadline(m Message) time.Time {
	tb.T.Helper()
	tb.Says(m, "⏱️")
	seconds, _ := strconv.ParseInt(deadlineShown.FindStringSubmatch(m.Content)[1], 10, 64)
	return time.Unix(seconds, 0)
}
