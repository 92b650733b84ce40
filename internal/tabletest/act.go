package tabletest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"recess/games/baseball"
	"recess/internal/fakediscord"
)

// What players do.

// Must fails the test if an interaction got no response.
func (tb *Table) Must(r Response, err error) Response {
	tb.T.Helper()
	if err != nil {
		tb.T.Fatal(err)
	}
	if strings.Contains(r.Content, "<no value>") {
		tb.T.Errorf("a text was given the wrong arguments:\n%s", r.Content)
	}
	return r
}

// Slash runs a command in the table's channel.
func (tb *Table) Slash(u User, name string, arguments ...fakediscord.Argument) Response {
	tb.T.Helper()
	return tb.Must(tb.Run(u, tb.Here, name, arguments...))
}

// Opponent fills the option of that name.
func Opponent(u User) fakediscord.Argument { return fakediscord.Argument{Option: "opponent", User: u} }

// Player fills the option of that name.
func Player(u User) fakediscord.Argument { return fakediscord.Argument{Option: "player", User: u} }

// Guess fills the option of that name.
func Guess(typed string) fakediscord.Argument {
	return fakediscord.Argument{Option: "guess", Text: typed}
}

// ownPace is the least time that a player leaves between two clicks. The bot takes less for a double tap.
const ownPace = 501 * time.Millisecond

// Click is a click that u means: it waits out their last one. [Table.Slip] does not.
func (tb *Table) Click(u User, m Message, c fakediscord.Component, values ...string) (Response, error) {
	tb.Pause(u)
	return tb.Slip(u, m, c, values...)
}

// Pause waits until u's next click would be no double tap.
func (tb *Table) Pause(u User) {
	for tb.SinceClick(u) < ownPace {
		time.Sleep(ownPace - tb.SinceClick(u))
	}
}

// Slip clicks at once.
func (tb *Table) Slip(u User, m Message, c fakediscord.Component, values ...string) (Response, error) {
	return tb.Server.Click(u, m, c, values...)
}

// Press clicks the button whose label contains label. Before a Yes it reads the question.
func (tb *Table) Press(u User, m Message, label string) Response {
	tb.T.Helper()
	button, found := Control(m, label)
	if !found {
		tb.T.Fatalf("no %q among %q in:\n%s", label, Labels(m), m.Content)
	}
	if strings.HasPrefix(button.CustomID, "yes-") || strings.HasPrefix(button.CustomID, "forget:") {
		tb.Read(m)
	}
	return tb.Must(tb.Click(u, m, button))
}

// Read waits until a question has stood for as long as the bot asks before a Yes.
func (tb *Table) Read(question Message) {
	time.Sleep(700*time.Millisecond - tb.Age(question.ID))
}

// Pick chooses a value in whichever of m's menus offers it.
func (tb *Table) Pick(u User, m Message, value string) Response {
	tb.T.Helper()
	for _, menu := range m.Controls() {
		if slices.ContainsFunc(menu.Options, func(o fakediscord.MenuOption) bool { return o.Value == value }) {
			return tb.Must(tb.Click(u, m, menu, value))
		}
	}
	tb.T.Fatalf("the menu offers %q, not %q", Offered(m), value)
	return Response{}
}

// Fill opens a modal and submits it.
func (tb *Table) Fill(u User, m Message, label, value string) Response {
	tb.T.Helper()
	opened := tb.Press(u, m, label)
	if opened.Callback != fakediscord.OpenedModal {
		tb.T.Fatalf("%q opened no modal, but gave:\n%s", label, opened.Content)
	}
	return tb.Must(tb.Submit(u, m, opened.Modal, value))
}

// Choose opens Options, presses each of the choices, and goes back to the board.
func (tb *Table) Choose(u User, m Message, choices ...string) Message {
	tb.T.Helper()
	for _, label := range slices.Concat([]string{"Options"}, choices, []string{"Back"}) {
		m = tb.Edited(tb.Press(u, m, label))
	}
	return m
}

// Confirm presses a button that asks first, answers Yes, and returns m once the sweep has redrawn it.
func (tb *Table) Confirm(u User, m Message, label string) Message {
	tb.T.Helper()
	tb.Edited(tb.Press(u, tb.Whispered(tb.Press(u, m, label)), "Yes"))
	LetSweep()
	return tb.Message(m.ID)
}

// Challenge has Ana challenge Ben to tic-tac-toe.
func (tb *Table) Challenge() Message {
	tb.T.Helper()
	return tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Ben)).Message
}

// Tap clicks a cell.
func (tb *Table) Tap(u User, m Message, cell int) Response {
	tb.T.Helper()
	return tb.Must(tb.Click(u, m, Cells(m)[cell-1]))
}

var toMove = regexp.MustCompile(`<@(\d+)> to move`)

// Play has whoever the board names make each move.
func (tb *Table) Play(m Message, moves ...int) Message {
	tb.T.Helper()
	for _, cell := range moves {
		named := toMove.FindStringSubmatch(m.Content)
		if named == nil {
			tb.T.Fatalf("nobody is to move in:\n%s", m.Content)
		}
		m = tb.Edited(tb.Tap(User{ID: named[1]}, m, cell))
		if Cells(m)[cell-1].Label == strconv.Itoa(cell) {
			tb.T.Fatalf("cell %d is still free: %s", cell, Grid(m))
		}
	}
	return m
}

// Beat has winner challenge loser and win.
func (tb *Table) Beat(winner, loser User) Message {
	tb.T.Helper()
	return tb.Play(tb.Slash(winner, "tictactoe", Opponent(loser)).Message, 1, 4, 2, 5, 3)
}

// Deal opens a game in the channel with no guess yet, and sets its secret.
func (tb *Table) Deal(secret int) Message {
	tb.T.Helper()
	m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "baseball").Message, fmt.Sprint(len(strconv.Itoa(secret)), " digits"))
	tb.Hide(secret)
	return m
}

// Hide sets the secret of the channel's running game.
func (tb *Table) Hide(secret int) {
	tb.T.Helper()
	set := `json_set(state, '$.setup.secrets[0]', %d)`
	if strings.HasPrefix(tb.Settings["DATABASE_URL"], "postgres") {
		set = `jsonb_set(CAST(state AS jsonb), '{setup,secrets,0}', '%d')`
	}
	// The new version keeps the sweep from saving over the secret, if it has the match loaded just now.
	tb.Execute(fmt.Sprintf(`UPDATE matches SET version = version + 1, state = `+set+`
		WHERE channel_id = %s AND game = 'baseball' AND ended_at IS NULL`, secret, tb.Here.ID))
}

// Pitch types each guess for u, and returns the last answer.
func (tb *Table) Pitch(u User, guesses ...string) (m Message) {
	tb.T.Helper()
	for _, typed := range guesses {
		m = tb.Posted(tb.Slash(u, "baseball", Guess(typed)))
	}
	return m
}

// Race has Ana start a race in which every racer is dealt 172.
func (tb *Table) Race() Message {
	tb.T.Helper()
	tb.Random.Stack(baseball.DefaultRule, 172)
	return tb.Posted(tb.Slash(tb.Ana, "baseball-race"))
}

// RunIn makes u's guesses in a race: the first on its board, and the rest on the card that it returns.
func (tb *Table) RunIn(race Message, u User, guesses ...string) Message {
	tb.T.Helper()
	card := tb.Whispered(tb.Fill(u, race, "Guess", guesses[0]))
	for _, typed := range guesses[1:] {
		card = tb.Edited(tb.Fill(u, card, "Guess", typed))
	}
	return card
}

// Outs returns n different guesses, up to 11, that are Out against 172.
func Outs(n int) []string {
	return []string{"345", "354", "435", "453", "534", "543", "346", "364", "436", "463", "634"}[:n:n]
}

// Duel begins one in which ana hides 586, and ben 349.
func (tb *Table) Duel() Message {
	tb.T.Helper()
	m := tb.Posted(tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)))
	return tb.Edited(tb.Fill(tb.Ana, tb.Edited(tb.Fill(tb.Ben, m, "Secret", "349")), "Secret", "586"))
}

// Throw plays guesses in turn, ana first.
func (tb *Table) Throw(m Message, guesses ...string) Message {
	tb.T.Helper()
	for i, typed := range guesses {
		m = tb.Edited(tb.Fill([]User{tb.Ana, tb.Ben}[i%2], m, "Guess", typed))
	}
	return m
}

// AtNoon moves the bot's clock to the next noon in Seoul, and has everyone dealt one secret.
func (tb *Table) AtNoon(secret baseball.Number) {
	tb.T.Helper()
	const day, noon = 24 * time.Hour, 3 * time.Hour
	next := tb.Now().Add(-noon).Truncate(day).Add(day + noon)
	tb.Pass(next.Sub(tb.Now()))
	tb.Random.Stack(baseball.DefaultRule, secret)
}

// Daily types each guess at the daily number for u, and returns the last answer.
func (tb *Table) Daily(u User, guesses ...string) (m Message) {
	tb.T.Helper()
	for _, typed := range guesses {
		m = tb.Whispered(tb.Slash(u, "baseball-daily", Guess(typed)))
	}
	return m
}

// ServerSettings gives Cho the permission, and opens the settings card.
func (tb *Table) ServerSettings() Message {
	tb.T.Helper()
	tb.Cho.Manager = true
	return tb.Whispered(tb.Slash(tb.Cho, "settings"))
}

// Set opens a page of the settings card, presses each of the choices, and goes back.
func (tb *Table) Set(card Message, page string, choices ...string) Message {
	tb.T.Helper()
	for _, label := range slices.Concat([]string{page}, choices, []string{"Back"}) {
		card = tb.Edited(tb.Press(tb.Cho, card, label))
	}
	return card
}

// Moderation gives Cho the permission, and opens the card on a player.
func (tb *Table) Moderation(player User) Message {
	tb.T.Helper()
	tb.Cho.Moderator = true
	return tb.Whispered(tb.Slash(tb.Cho, "moderate", Player(player)))
}

// DrawnGame is nine moves that fill the grid with no line.
var DrawnGame = []int{1, 2, 3, 5, 4, 6, 8, 7, 9}
