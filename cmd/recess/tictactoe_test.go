package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

func TestAChallengePostsTheBoardAndPingsTheFriend(t *testing.T) {
	tb := newTable(t)
	m := tb.posted(tb.slash(tb.ana, "tictactoe", opponent(tb.ben)))
	want(tb, "board", board(m), "123456789")
	want(tb, "buttons", labels(m), "Vanishing mode, Cancel")
	want(tb, "pinged", fmt.Sprint(m.Pinged), fmt.Sprint([]string{tb.ben.ID}))
	tb.says(m, tb.ana.Mention()+" to move as **X**", "Times out <t:")

	want(tb, "pings of a second challenge", len(tb.challenge().Pinged), 0)
	want(tb, "pings of someone else", len(tb.slash(tb.ana, "tictactoe", opponent(tb.cho)).Pinged), 1)
	want(tb, "pings by someone else", len(tb.slash(tb.cho, "tictactoe", opponent(tb.ben)).Pinged), 1)
	tb.pass(10 * time.Minute)
	want(tb, "pings after ten minutes", len(tb.challenge().Pinged), 1)
}

func TestEndings(t *testing.T) {
	tb := newTable(t)
	for _, game := range []struct {
		moves       []int
		says, green string
	}{
		{[]int{1, 4, 2, 5, 3}, "🏆 " + tb.ana.Mention() + " wins with the top row.", "123"},
		{[]int{1, 2, 3, 5, 4, 8}, "🏆 " + tb.ben.Mention() + " wins with the middle column.", "258"},
		{[]int{1, 2, 3, 4, 5, 6, 8, 7, 9}, "wins with the 1-5-9 diagonal.", "159"},
		{[]int{2, 5, 3, 6, 4, 8, 7, 9, 1}, "wins with the top row and the left column.", "12347"},
		{[]int{1, 2, 3, 5, 4, 6, 8, 7, 9}, "🤝 A draw: the board is full.", ""},
	} {
		m := tb.play(tb.challenge(), game.moves...)
		tb.says(m, game.says)
		tb.lacks(m, "to move")
		green := ""
		for i, cell := range cells(m) {
			want(tb, "a cell is disabled", cell.Disabled, true)
			if cell.Style == 3 {
				green += fmt.Sprint(i + 1)
			}
		}
		want(tb, "green cells", green, game.green)
		want(tb, "buttons", labels(m), "Rematch, Replay")
	}
	want(tb, "tokens kept after the games", query[int](tb, `SELECT count(*) FROM matches WHERE token <> ''`), 0)
}

func TestEachRefusalHasItsOwnReason(t *testing.T) {
	tb := newTable(t)
	m := tb.play(tb.challenge(), 5)
	forged := func(id string) response {
		return tb.must(tb.Click(tb.ben, m, fakediscord.Component{Type: fakediscord.Button, CustomID: id}))
	}
	match := strings.Split(cells(m)[0].CustomID, ":")[1]
	tb.whispered(tb.tap(tb.cho, m, 1), "between other players")
	tb.whispered(tb.tap(tb.ana, m, 1), "not your turn")
	tb.whispered(tb.tap(tb.ben, m, 5), "taken")
	tb.whispered(tb.slash(tb.ana, "tictactoe", opponent(tb.ana)), "yourself")
	tb.whispered(tb.slash(tb.ana, "tictactoe", opponent(user{ID: tb.NewID(), Bot: true})), "Other bots")
	tb.whispered(tb.in("").slash(tb.ana, "tictactoe", opponent(tb.ben)), "this DM")
	for _, cell := range []string{"0", "10", "-1", "261"} {
		tb.whispered(forged("cell:"+match+":"+cell+":1"), "choose a cell from 1 to 9")
	}
	for _, id := range []string{"cell:12345:1:0", "cell", "nonsense:" + match + ":1:1", "cell:" + match + ":x:1", "throw:" + match + ":3:0"} {
		tb.whispered(forged(id), "does not know this game")
	}
	want(tb, "the board after all that", board(tb.play(m, 1)), "O234X6789")
}

func TestAnOutdatedClickRedrawsTheBoard(t *testing.T) {
	tb := newTable(t)
	old := tb.challenge()
	m := tb.play(old, 1, 2)
	want(tb, "board", board(tb.edited(tb.tap(tb.ana, old, 9))), "XO3456789")
	tb.press(tb.ben, m, "Resign")
	tb.says(tb.edited(tb.tap(tb.ana, m, 9)), "resigned")
}

func TestCancelUntilBothHaveMovedThenResign(t *testing.T) {
	tb := newTable(t)
	early := tb.play(tb.challenge(), 1)
	tb.whispered(tb.press(tb.cho, early, "Cancel"), "between other players")
	m := tb.edited(tb.press(tb.ben, early, "Cancel"))
	tb.says(m, "Cancelled by "+tb.ben.Mention())
	tb.lacks(m, "🏆", "🤝")

	early = tb.play(tb.challenge(), 1)
	m = tb.play(early, 2)
	want(tb, "buttons", labels(m), "History, Resign")
	tb.whispered(tb.press(tb.ana, early, "Cancel"), "too late to cancel")
	tb.says(tb.edited(tb.press(tb.ben, m, "Resign")), "🏆 "+tb.ana.Mention()+" wins: "+tb.ben.Mention()+" resigned.")
}

func TestTheSixthUnansweredChallengeIsRefused(t *testing.T) {
	tb := newTable(t)
	first, second := tb.challenge(), tb.challenge()
	tb.posted(tb.slash(tb.ana, "tictactoe"))
	tb.posted(tb.slash(tb.ana, "baseball-duel", opponent(tb.cho)))
	tb.challenge()
	tb.whispered(tb.slash(tb.ana, "tictactoe", opponent(tb.cho)), "5 unanswered")
	tb.posted(tb.slash(tb.ana, "tictactoe", opponent(fakediscord.Bot)))
	tb.posted(tb.slash(tb.ben, "tictactoe", opponent(tb.ana)))

	first = tb.play(first, 1)
	tb.whispered(tb.slash(tb.ana, "tictactoe"), "5 unanswered")
	tb.play(first, 2)
	tb.press(tb.ana, second, "Cancel")
	tb.posted(tb.slash(tb.ana, "tictactoe"))
	tb.posted(tb.slash(tb.ana, "tictactoe"))
	tb.whispered(tb.slash(tb.ana, "tictactoe"), "5 unanswered")
}

func TestALateFirstAnswerPingsTheInviter(t *testing.T) {
	tb := newTable(t)
	prompt := tb.play(tb.challenge(), 1, 2)
	late := tb.play(tb.challenge(), 1)
	tb.pass(61 * time.Second)
	tb.play(prompt, 3, 4)
	tb.play(late, 2)
	tb.eventually("the ping comes", func() bool { return tb.latest(tb.ana).ID != late.ID })
	want(tb, "pinged", fmt.Sprint(tb.latest(tb.ana).Pinged), fmt.Sprint([]string{tb.ana.ID}))
	want(tb, "messages", len(tb.Messages(tb.here, tb.ana)), 3)
}

func TestSimultaneousClicksPlaceOneMark(t *testing.T) {
	tb := newTable(t)
	for range 20 {
		m := tb.challenge()
		shown := make([]string, 9)
		var clicks sync.WaitGroup
		for i, cell := range cells(m) {
			clicks.Go(func() {
				r, _ := tb.Click(tb.ana, m, cell)
				shown[i] = board(r.Message)
			})
		}
		clicks.Wait()
		if len(slices.Compact(shown)) != 1 || strings.Count(shown[0], "X") != 1 {
			t.Fatalf("the answers showed %q", shown)
		}
		tb.press(tb.ana, m, "Cancel")
	}
}

func TestLanguages(t *testing.T) {
	tb := newTable(t)
	tb.ana.Locale, tb.ben.Locale = "ko", "de"
	m := tb.edited(tb.tap(tb.ana, tb.challenge(), 1))
	tb.whispered(tb.tap(tb.ana, m, 2), "내 차례가 아니에요")
	tb.whispered(tb.tap(tb.ben, m, 1), "taken")
	m = tb.edited(tb.tap(tb.ben, m, 2))
	tb.says(m, "차례")
	want(tb, "buttons", labels(m), "무르기, 기권")
	tb.whispered(tb.slash(tb.ana, "help"), "틱택토", "숫자야구", "/기록삭제")
	tb.whispered(tb.slash(tb.ben, "help"), "Tic-tac-toe", "Number baseball", "/forget-me", "30 days")

	var names []string
	for _, command := range tb.Commands() {
		names = append(names, command.Name+" "+command.Names["ko"])
		want(tb, "scope", fmt.Sprint(command.IntegrationTypes, command.Contexts), "[0] [0 1]")
		for _, c := range append(command.Options, command) {
			want(tb, c.Name+" is described in Korean", c.Descriptions["ko"] != "" && c.Names["ko"] != "", true)
		}
	}
	want(tb, "commands", strings.Join(names, ", "), "tictactoe 틱택토, baseball 숫자야구, baseball-duel 숫자야구-대결, "+
		"baseball-daily 숫자야구-오늘, stats 전적, leaderboard 순위, help 도움말, forget-me 기록삭제")
}
