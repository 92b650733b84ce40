package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

func firstFree(m message) int { return 1 + strings.IndexAny(board(m), "123456789") }

func TestTheOpenSeatGoesToWhoeverAnswers(t *testing.T) {
	tb := newTable(t)
	m := tb.posted(tb.slash(tb.ana, "tictactoe"))
	tb.whispered(tb.tap(tb.ben, m, 1), "X moves first")
	open := tb.play(m, 5)
	tb.says(open, "Anyone can play **O**")
	tb.whispered(tb.tap(tb.ana, open, 1), "not your turn")
	tb.whispered(tb.tap(tb.ben, open, 5), "taken")
	tb.whispered(tb.press(tb.ben, open, "Play computer"), "Only the player who started")

	tb.says(tb.edited(tb.tap(tb.cho, open, 1)), "**O** "+tb.cho.Mention())
	tb.whispered(tb.tap(tb.ben, open, 2), "between other players")
	tb.whispered(tb.press(tb.ana, open, "Play computer"), "seat is taken")
}

func TestTheComputerAnswersInTheSameEdit(t *testing.T) {
	tb := newTable(t)
	fresh := tb.posted(tb.slash(tb.ana, "tictactoe", opponent(fakediscord.Bot)))
	want(tb, "buttons", labels(fresh), "Easy, ✓ Normal, Hard, Perfect, Vanishing mode, Cancel")
	want(tb, "pings", len(fresh.Pinged), 0)
	tb.whispered(tb.press(tb.ben, fresh, "Easy"), "Only the player who started")

	m := tb.play(tb.edited(tb.press(tb.ana, fresh, "Perfect")), 1)
	want(tb, "the only answer that holds", board(m), "X234O6789")
	want(tb, "buttons", labels(m), "History, Resign")
	tb.whispered(tb.press(tb.ana, fresh, "Easy"), "no longer be changed")
	tb.says(tb.play(m, 2, 4), "🏆 "+fakediscord.Bot.Mention(), "Level: Perfect")

	tb.says(tb.in("").slash(tb.ana, "tictactoe").Message, "**O** "+fakediscord.Bot.Mention())
}

func TestALevelChosenAfterTheHandOverPlaysItsOwnFirstMove(t *testing.T) {
	tb := newTable(t)
	for range 5 {
		m := tb.edited(tb.press(tb.ana, tb.play(tb.slash(tb.ana, "tictactoe").Message, 1), "Play computer"))
		want(tb, "marks", strings.Count(board(m), "O"), 1)
		want(tb, "board", board(tb.edited(tb.press(tb.ana, m, "Perfect"))), "X234O6789")
	}
}

func TestRollbackAgainstAPerson(t *testing.T) {
	tb := newTable(t)
	m := tb.play(tb.challenge(), 1, 2, 3, 4)
	tb.whispered(tb.press(tb.cho, m, "History"), "between other players")
	menu := tb.edited(tb.press(tb.ben, m, "History"))
	want(tb, "positions", fmt.Sprint(offered(menu)), "[0 1 2 3 4]")
	want(tb, "after Back", labels(tb.edited(tb.press(tb.ben, menu, "Back"))), "History, Resign")

	tb.pass(time.Minute)
	asked := tb.edited(tb.pick(tb.ben, menu, "1"))
	want(tb, "the board meanwhile", board(asked), "XOXO56789")
	deadline := regexp.MustCompile(`<t:\d+:R>`).FindString(m.Content)
	tb.says(asked, deadline)
	tb.whispered(tb.press(tb.ben, asked, "Allow"), "Your opponent has to answer")
	tb.whispered(tb.press(tb.cho, asked, "Allow"), "between other players")

	m = tb.edited(tb.press(tb.ana, asked, "Allow"))
	want(tb, "board", board(m), "X23456789")
	want(tb, "buttons", labels(m), "History, Resign")
	tb.says(m, tb.ben.Mention()+" to move")
	tb.lacks(m, deadline)

	m = tb.edited(tb.press(tb.ben, tb.pick(tb.ana, tb.press(tb.ana, m, "History").Message, "3").Message, "Allow"))
	want(tb, "the board gone forward", board(m), "XOX456789")
	m = tb.play(m, 9)
	want(tb, "positions after a move", fmt.Sprint(offered(tb.press(tb.ana, m, "History").Message)), "[0 1 2 3 4]")

	m = tb.edited(tb.press(tb.ben, tb.pick(tb.ana, tb.press(tb.ana, m, "History").Message, "0").Message, "Allow"))
	want(tb, "buttons on the empty board", labels(m), "History, Resign")
}

func TestARequestCanBeDeclinedWithdrawnOrReplaced(t *testing.T) {
	tb := newTable(t)
	menu := tb.press(tb.ben, tb.play(tb.challenge(), 1, 2, 3), "History").Message
	first := tb.pick(tb.ben, menu, "2").Message
	second := tb.pick(tb.ben, menu, "0").Message
	want(tb, "allowing what is no longer asked", board(tb.edited(tb.press(tb.ana, first, "Allow"))), "XOX456789")

	m := tb.edited(tb.press(tb.ana, second, "Decline"))
	tb.whispered(tb.press(tb.ben, m, "History"), "declined")
	tb.whispered(tb.pick(tb.ben, menu, "1"), "declined")
	tb.says(m, "was declined")

	for _, step := range []struct{ to, news string }{{"1", "Rolled back to move 1."}, {"3", "to move as **O**"}} {
		m = tb.edited(tb.press(tb.ben, tb.pick(tb.ana, tb.press(tb.ana, m, "History").Message, step.to).Message, "Allow"))
		tb.says(m, step.news)
		tb.lacks(m, "declined")
		tb.whispered(tb.press(tb.ben, m, "History"), "declined")
	}

	asked := tb.pick(tb.ben, tb.press(tb.ben, tb.play(m, 4), "History").Message, "3").Message
	want(tb, "buttons after a move", labels(tb.play(asked, 9)), "History, Resign")
	want(tb, "allowing after that move", board(tb.edited(tb.press(tb.ana, asked, "Allow"))), "XOXO5678X")
}

func TestRollbackAgainstTheComputerIsImmediate(t *testing.T) {
	tb := newTable(t)
	m := tb.slash(tb.ana, "tictactoe", opponent(fakediscord.Bot)).Message
	m = tb.play(tb.press(tb.ana, m, "Perfect").Message, 1, 2)
	menu := tb.press(tb.ana, m, "History").Message
	want(tb, "positions", fmt.Sprint(offered(menu)), "[0 2 4]")
	m = tb.edited(tb.pick(tb.ana, menu, "0"))
	want(tb, "board", board(m), "123456789")
	want(tb, "buttons", labels(m), "History, Resign")

	tb.restart()
	m = tb.pick(tb.ana, tb.press(tb.ana, m, "History").Message, "4").Message
	tb.says(tb.play(m, 4), "🏆", "not counted")
	tb.says(tb.slash(tb.ana, "stats").Message, "No finished games")
}

func TestReplay(t *testing.T) {
	tb := newTable(t)
	m := tb.whispered(tb.press(tb.cho, tb.beat(tb.ana, tb.ben), "Replay"), "Move 2, O on cell 4, threw the game away. Cell 5 would have held a draw.")
	seen := []string{board(m)}
	for range 5 {
		m = tb.edited(tb.press(tb.cho, m, "Next"))
		seen = append(seen, board(m))
	}
	want(tb, "positions", strings.Join(seen, " "), "123456789 X23456789 X23O56789 XX3O56789 XX3OO6789 XXXOO6789")
	tb.says(m, "🏆")
	want(tb, "a jump", board(tb.edited(tb.pick(tb.cho, m, "2"))), seen[2])
	want(tb, "a step back", board(tb.edited(tb.press(tb.cho, m, "Previous"))), seen[4])
}

func TestRematch(t *testing.T) {
	tb := newTable(t)
	m := tb.edited(tb.press(tb.ana, tb.challenge(), "Vanishing"))
	done := tb.play(m, 1, 4, 2, 5, 3)
	tb.whispered(tb.press(tb.cho, done, "Rematch"), "between other players")

	next := tb.posted(tb.press(tb.ben, done, "Rematch"))
	tb.says(next, "**X** "+tb.ben.Mention(), "Vanishing mode", "Score 0–1")
	want(tb, "pinged", fmt.Sprint(next.Pinged), fmt.Sprint([]string{tb.ana.ID}))
	want(tb, "the finished board", tb.Message(done.ID).Content, done.Content)
	tb.whispered(tb.press(tb.ana, done, "Rematch"), "https://discord.com/channels/"+tb.here.Server+"/"+tb.here.ID+"/"+next.ID)

	next = tb.play(next, 1, 4, 2, 5, 3)
	tb.says(next, "Score 1–1")
	tb.says(tb.edited(tb.press(tb.ben, tb.press(tb.ana, next, "Rematch").Message, "Cancel")), "Cancelled")
}

func TestARematchAgainstTheComputerHasItMoveFirst(t *testing.T) {
	tb := newTable(t)
	m := tb.press(tb.ana, tb.slash(tb.ana, "tictactoe", opponent(fakediscord.Bot)).Message, "Hard").Message
	m = tb.posted(tb.press(tb.ana, tb.press(tb.ana, tb.play(m, 5), "Resign").Message, "Rematch"))
	tb.says(m, "Level: Hard", "Score 1–0", tb.ana.Mention()+" to move as **O**")
	m = tb.play(m, firstFree(m))
	want(tb, "positions", fmt.Sprint(offered(tb.press(tb.ana, m, "History").Message)), "[1 3]")
}

func TestVanishingMode(t *testing.T) {
	tb := newTable(t)
	fresh := tb.challenge()
	tb.whispered(tb.press(tb.ben, fresh, "Vanishing"), "Only the player who started")
	m := tb.play(tb.edited(tb.press(tb.ana, fresh, "Vanishing")), 1, 2, 3, 5, 8, 7)
	tb.whispered(tb.press(tb.ana, fresh, "Vanishing"), "no longer be changed")
	tb.says(m, "The X on cell 1 vanishes")
	want(tb, "the fading mark", cells(m)[0].Emoji.Name, "⏳")
	tb.whispered(tb.tap(tb.ana, m, 1), "cannot take its place")
	m = tb.play(m, 4)
	want(tb, "board", board(m), "1OXXO6OX9")
	tb.says(tb.play(m, 9, 1, 2, 3, 5, 8, 7, 4, 9, 1, 2, 3, 5, 8, 7), "🤝", "three times")
}

func TestLongGamesOfferTheEmptyBoardAndTheNearestPositions(t *testing.T) {
	tb := newTable(t)
	m := tb.press(tb.ana, tb.challenge(), "Vanishing").Message
	m = tb.play(m, 1, 2, 3, 4, 5, 6, 8, 1, 7, 2, 3, 4, 6, 5, 1, 7, 2, 8, 4, 3, 5, 1, 7, 6, 2, 4, 3)
	positions := offered(tb.press(tb.ana, m, "History").Message)
	want(tb, "positions", fmt.Sprint(len(positions), positions[:2], positions[24]), fmt.Sprint(25, []string{"0", "4"}, "27"))
}

func TestARematchThatNobodyHasClickedIsStillTheOnlyOne(t *testing.T) {
	tb := newTable(t)
	first := tb.beat(tb.ana, tb.ben)
	expired := tb.idle(tb.posted(tb.press(tb.ana, first, "Rematch")))
	tb.eventually("the pointer leads to the expired board", func() bool {
		return strings.HasSuffix(tb.whispered(tb.press(tb.ben, first, "Rematch")).Content, expired.ID)
	})

	tb.posted(tb.press(tb.ben, expired, "Rematch"))
	tb.stop()
	tb.pass(16 * time.Minute)
	tb.ExpireTokens()
	tb.start()
	tb.whispered(tb.press(tb.ana, expired, "Rematch"), "There is a rematch already")
}

func TestReplayPointsOutAWinThatWasPutOff(t *testing.T) {
	tb := newTable(t)
	round := []int{2, 5, 3, 1, 9, 6, 8, 7}
	m := tb.play(tb.press(tb.ana, tb.challenge(), "Vanishing").Message, slices.Concat(round, round, round[:6])...)
	tb.whispered(tb.press(tb.cho, m, "Replay"), "Move 7, X on cell 8, put off a win", "Cell 7 was the quickest way.")
}
