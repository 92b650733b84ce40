package seats_test

import (
	"fmt"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

func TestTheOpenSeatGoesToWhoeverAnswers(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Posted(tb.Slash(tb.Ana, "tictactoe"))
		tb.Whispered(tb.Tap(tb.Ben, m, 1), "X moves first")
		open := tb.Play(m, 5)
		tb.Says(open, "Anyone can play **O**")
		tb.Whispered(tb.Tap(tb.Ana, open, 1), "not your turn")
		tb.Whispered(tb.Tap(tb.Ben, open, 5), "taken")
		tb.Whispered(tb.Press(tb.Ben, open, "Play computer"), "Only the player who started")

		tb.Says(tb.Edited(tb.Tap(tb.Cho, open, 1)), "**O** "+tb.Cho.Mention())
		tb.Whispered(tb.Tap(tb.Ben, open, 2), "between other players")
		tb.Whispered(tb.Press(tb.Ana, open, "Play computer"), "seat is taken")
	})
}

func TestCancelUntilBothHaveMovedThenResign(t *testing.T) {
	At(t, func(tb *Table) {
		early := tb.Play(tb.Challenge(), 1)
		tb.Whispered(tb.Press(tb.Cho, early, "Cancel"), "between other players")
		m := tb.Edited(tb.Press(tb.Ben, early, "Cancel"))
		tb.Says(m, "Cancelled by "+tb.Ben.Mention())
		tb.Lacks(m, "🏆", "🤝")

		early = tb.Play(tb.Challenge(), 1)
		m = tb.Play(early, 2)
		Want(tb, "buttons", Labels(m), "History, Resign")
		tb.Whispered(tb.Press(tb.Ana, early, "Cancel"), "too late to cancel")
		tb.Says(tb.Confirm(tb.Ben, m, "Resign"), "🏆 "+tb.Ana.Mention()+" wins: "+tb.Ben.Mention()+" resigned.")
	})
}

func TestALateFirstAnswerPingsTheInviter(t *testing.T) {
	At(t, func(tb *Table) {
		prompt := tb.Play(tb.Challenge(), 1, 2)
		late := tb.Play(tb.Challenge(), 1)
		tb.Pass(61 * time.Second)
		tb.Play(prompt, 3, 4)
		tb.Play(late, 2)
		tb.Eventually("the ping comes", func() bool { return tb.Latest(tb.Ana).ID != late.ID })
		Want(tb, "pinged", fmt.Sprint(tb.Latest(tb.Ana).Pinged), fmt.Sprint([]string{tb.Ana.ID}))
		Want(tb, "messages", len(tb.Messages(tb.Here, tb.Ana)), 3)
	})
}

func TestALateFirstAnswerThatPostsANewBoardPingsToo(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message, "1 day")
		tb.Fill(tb.Ana, m, "Secret", "586")
		tb.Pass(time.Hour)
		tb.Posted(tb.Press(tb.Ben, tb.Slash(tb.Ben, "baseball", Guess("349")).Message, "The secret in my duel"))
		LetSweep()
		Want(tb, "pinged", fmt.Sprint(tb.Latest(tb.Ana).Pinged), fmt.Sprint([]string{tb.Ana.ID}))
	})
}
