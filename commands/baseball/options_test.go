package baseball_test

import (
	"strings"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestZeroAnywhereInAChannel(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "baseball").Message, "0 anywhere")
		tb.Says(m, "3 different digits, 012 to 987", "0 anywhere")
		tb.Whispered(tb.Press(tb.Ben, m, "Options"), "Only the player who started")
		tb.Hide(10_012)

		Want(tb, "call", FirstLine(tb.Pitch(tb.Ana, "021")), "**021** · 1 strike, 2 balls")
		tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("12")), "exactly 3")
		tb.Whispered(tb.Slash(tb.Ben, "baseball", Guess("0 2 1")), "**021**", "cost nothing")
		tb.Restart()
		done := tb.Pitch(tb.Ana, "012")
		tb.Says(done, "`2  012  3S 0B`", "The secret was **012**")
		tb.Whispered(tb.Press(tb.Cho, done, "Review"), "`1  021  1S 2B` 🟩🟡🟡 720 → 3", "left: 012 120 201")

		tb.Says(tb.Posted(tb.Fill(tb.Ben, done, "New game", "034")), "`1  034", "0 anywhere")
	})
}

func TestNoZeroInAChannel(t *testing.T) {
	At(t, func(tb *Table) {
		for range 10 {
			m := tb.In("").Choose(tb.Ana, tb.In("").Slash(tb.Ana, "baseball").Message, "No 0", "4 digits")
			tb.Says(m, "4 different digits, 1234 to 9876")
			tb.Whispered(tb.Fill(tb.Ana, m, "Guess", "1023"), "no 0")
		}
		Want(tb, "secrets with a 0", Query[int](tb, `SELECT count(*) FROM matches WHERE state ->> '$.setup.secrets[0]' LIKE '%0%'`), 0)
	})
}

func TestADuelFollowsItsRuleForZeroAndARematchKeepsIt(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "baseball-duel", Opponent(fakediscord.Bot)).Message, "0 anywhere", "Expert")
		m = tb.Edited(tb.Fill(tb.Ana, m, "Secret", "012"))
		tb.Whispered(tb.Press(tb.Ana, m, "My secret"), "**012**")
		tb.Execute(`UPDATE matches SET state = json_set(state, '$.setup.secrets[1]', 987)`)
		done := m
		for i := 0; IsRunning(done); i++ {
			done = tb.Throw(done, append([]string{"041"}, Outs(10)...)[i])
		}
		tb.Says(done, "🏆 "+fakediscord.Bot.Mention(), "041  OUT", "hid **012**")

		next := tb.Posted(tb.Press(tb.Ana, done, "Rematch"))
		tb.Says(next, "0 anywhere", "Level: Expert")
		tb.Whispered(tb.Fill(tb.Ana, tb.Choose(tb.Ana, next, "No 0"), "Secret", "102"), "no 0")
	})
}

func TestASecretTypedUnderAnotherRuleIsNotTaken(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message
		opened := tb.Press(tb.Ben, m, "Secret")
		tb.Choose(tb.Ana, m, "0 anywhere")
		tb.Whispered(tb.Must(tb.Submit(tb.Ben, m, opened.Modal, "349")), "options changed")
	})
}

func TestAFirstGuessOfFourDigitsStartsAFourDigitGame(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Says(tb.Pitch(tb.Ana, "1729"), "`1  1729", "4 different digits")
	})
}

func TestRefusalsFitTheGame(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(1729)
		tb.Lacks(tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("17a9")), "digits only"), "172")
		tb.Whispered(tb.Slash(tb.Ana, "baseball-daily", Guess("012")), "cannot start with 0")
		Want(tb, "call", strings.HasPrefix(FirstLine(tb.Pitch(tb.Ana, "١٧٢٨")), "**1728** · 3 strikes"), true)
	})
}
