package baseball_test

import (
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestWhoMayGiveUp(t *testing.T) {
	At(t, func(tb *Table) {
		begin := func(guesser User) Message {
			tb.Deal(172)
			return tb.Pitch(guesser, "345")
		}
		m := begin(tb.Ana)
		tb.Whispered(tb.Press(tb.Ben, m, "Give up"), "Only the starter")
		tb.Says(tb.Confirm(tb.Ana, m, "Give up"), "🏆 "+fakediscord.Bot.Mention(), "**172**")

		m = begin(tb.Ben)
		tb.Whispered(tb.Press(tb.Ana, m, "Give up"), "Others have joined")
		tb.Says(tb.Confirm(User{ID: tb.Cho.ID, Moderator: true}, m, "Give up"), tb.Cho.Mention()+" gave up")

		m = begin(tb.Ben)
		tb.Pass(9 * time.Minute)
		tb.Whispered(tb.Press(tb.Cho, m, "Give up"), "10 minutes")
		tb.Pass(time.Minute)
		tb.Says(tb.Confirm(tb.Cho, m, "Give up"), "gave up")
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "No finished games") // none of it was ben's doing
	})
}

func TestYesIsJudgedOnTheGameAsItIsByThen(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		asked := tb.Whispered(tb.Press(tb.Ana, tb.Pitch(tb.Ana, "345"), "Give up"), "Give up this game?")
		Want(tb, "the question shows the secret", Shows(asked, "172"), false)
		tb.Pitch(tb.Ben, "346")
		tb.Whispered(tb.Press(tb.Ana, asked, "Yes"), "Others have joined")

		tb.Pitch(tb.Ana, "172")
		tb.Deal(456)
		tb.Whispered(tb.Press(tb.Ana, asked, "Yes"), "over")
		tb.Says(tb.Pitch(tb.Ana, "456"), "wins in inning 1")
	})
}
