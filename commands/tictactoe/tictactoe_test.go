package tictactoe_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestEndings(t *testing.T) {
	At(t, func(tb *Table) {
		for _, game := range []struct {
			moves       []int
			says, green string
		}{
			{[]int{1, 4, 2, 5, 3}, "🏆 " + tb.Ana.Mention() + " wins with the top row.", "123"},
			{[]int{1, 2, 3, 5, 4, 8}, "🏆 " + tb.Ben.Mention() + " wins with the middle column.", "258"},
			{[]int{1, 2, 3, 4, 5, 6, 8, 7, 9}, "wins with the 1-5-9 diagonal.", "159"},
			{[]int{2, 5, 3, 6, 4, 8, 7, 9, 1}, "wins with the top row and the left column.", "12347"},
			{[]int{1, 2, 3, 5, 4, 6, 8, 7, 9}, "🤝 A draw: the board is full.", ""},
		} {
			m := tb.Play(tb.Challenge(), game.moves...)
			tb.Says(m, game.says)
			tb.Lacks(m, "to move")
			green := ""
			for i, cell := range Cells(m) {
				Want(tb, "a cell is disabled", cell.Disabled, true)
				if cell.Style == 3 {
					green += fmt.Sprint(i + 1)
				}
			}
			Want(tb, "green cells", green, game.green)
			buttons := "Rematch, Replay"
			if game.green == "" {
				buttons = "Rematch, Try Vanishing, Replay"
			}
			Want(tb, "buttons", Labels(m), buttons)
		}
		LetSweep()
		Want(tb, "tokens kept after the games", tb.TokensKept(), 0)
	})
}

func TestEachRefusalHasItsOwnReason(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 5)
		forged := func(id string) Response {
			return tb.Must(tb.Click(tb.Ben, m, fakediscord.Component{Type: fakediscord.Button, CustomID: id}))
		}
		match := strings.Split(Cells(m)[0].CustomID, ":")[1]
		tb.Whispered(tb.Tap(tb.Cho, m, 1), "between other players")
		tb.Whispered(tb.Tap(tb.Ana, m, 1), "not your turn")
		tb.Whispered(tb.Tap(tb.Ben, m, 5), "taken")
		tb.Whispered(tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Ana)), "yourself")
		tb.Whispered(tb.Slash(tb.Ana, "tictactoe", Opponent(User{ID: tb.NewID(), Bot: true})), "Other bots")
		tb.Whispered(tb.In("").Slash(tb.Ana, "tictactoe", Opponent(tb.Ben)), "this DM")
		for _, cell := range []string{"0", "10", "-1", "261"} {
			tb.Whispered(forged("cell:"+match+":"+cell+":1"), "no such cell")
		}
		for _, id := range []string{"cell:12345:1:0", "cell", "nonsense:12345:1:1", "cell:" + match + ":x:1", "throw:" + match + ":3:0"} {
			tb.Whispered(forged(id), "does not know this game")
		}
		Want(tb, "the board after all that", Grid(tb.Play(m, 1)), "O234X6789")
	})
}

func TestAnOutdatedClickRedrawsTheBoard(t *testing.T) {
	At(t, func(tb *Table) {
		old := tb.Challenge()
		m := tb.Play(old, 1, 2)
		Want(tb, "board", Grid(tb.Edited(tb.Tap(tb.Ana, old, 9))), "XO3456789")
		tb.Confirm(tb.Ben, m, "Resign")
		tb.Says(tb.Edited(tb.Tap(tb.Ana, m, 9)), "resigned")
	})
}

func TestSimultaneousClicksPlaceOneMark(t *testing.T) {
	At(t, func(tb *Table) {
		for range 20 {
			m := tb.In(tb.Here.Server).Challenge()
			shown := make([]string, 9)
			var clicks sync.WaitGroup
			for i, cell := range Cells(m) {
				clicks.Go(func() {
					r, _ := tb.Click(tb.Ana, m, cell)
					shown[i] = Grid(r.Message)
				})
			}
			clicks.Wait()
			if len(slices.Compact(shown)) != 1 || strings.Count(shown[0], "X") != 1 {
				tb.T.Fatalf("the answers showed %q", shown)
			}
			tb.Press(tb.Ana, m, "Cancel")
		}
	})
}

func TestTheComputerAnswersInTheSameEdit(t *testing.T) {
	At(t, func(tb *Table) {
		fresh := tb.Posted(tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)))
		Want(tb, "buttons", Labels(fresh), "Options, Cancel")
		Want(tb, "pings", len(fresh.Pinged), 0)
		tb.Whispered(tb.Press(tb.Ben, fresh, "Options"), "Only the player who started")
		options := tb.Edited(tb.Press(tb.Ana, fresh, "Options"))
		Want(tb, "choices", Labels(options), "● Classic, Vanishing, 4×4, Easy, ● Normal, Hard, Perfect, ● 10 min, 1 hour, 1 day, 3 days, Back")
		tb.Whispered(tb.Press(tb.Ben, options, "Easy"), "Only the player who started")

		m := tb.Play(tb.Choose(tb.Ana, fresh, "Perfect"), 1)
		Want(tb, "the only answer that holds", Grid(m), "X234O6789")
		Want(tb, "buttons", Labels(m), "History, Resign")
		tb.Whispered(tb.Press(tb.Ana, options, "Easy"), "no longer be changed")
		tb.Says(tb.Play(m, 2, 4), "🏆 "+fakediscord.Bot.Mention(), "Level: Perfect")

		tb.Says(tb.In("").Slash(tb.Ana, "tictactoe").Message, "**O** "+fakediscord.Bot.Mention())
	})
}

func TestALevelChosenAfterTheHandOverPlaysItsOwnFirstMove(t *testing.T) {
	At(t, func(tb *Table) {
		for range 5 {
			m := tb.Edited(tb.Press(tb.Ana, tb.Play(tb.Slash(tb.Ana, "tictactoe").Message, 1), "Play computer"))
			Want(tb, "marks", strings.Count(Grid(m), "O"), 1)
			Want(tb, "board", Grid(tb.Choose(tb.Ana, m, "Perfect")), "X234O6789")
		}
	})
}

func TestVanishingMode(t *testing.T) {
	At(t, func(tb *Table) {
		fresh := tb.Challenge()
		options := tb.Press(tb.Ana, fresh, "Options").Message
		tb.Whispered(tb.Press(tb.Ben, options, "Vanishing"), "Only the player who started")
		m := tb.Play(tb.Choose(tb.Ana, fresh, "Vanishing"), 1, 2, 3, 5, 8, 7)
		tb.Whispered(tb.Press(tb.Ana, options, "Classic"), "no longer be changed")
		tb.Says(m, "1 vanishes on this move")
		Want(tb, "the fading mark", Cells(m)[0].Emoji.Name, "⏳")
		tb.Whispered(tb.Tap(tb.Ana, m, 1), "cannot take its place")
		m = tb.Play(m, 4)
		Want(tb, "board", Grid(m), "1OXXO6OX9")
		tb.Says(tb.Play(m, 9, 1, 2, 3, 5, 8, 7, 4, 9, 1, 2, 3, 5, 8, 7), "🤝", "three times")
	})
}
