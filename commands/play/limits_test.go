package play_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestOneInviterPingsFivePeopleInTenMinutes(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		pings := func(n int) (pinged int) {
			for range n {
				m := tb.Posted(tb.In(tb.Here.Server).Slash(tb.Ana, "tictactoe", Opponent(tb.NewUser("friend"))))
				tb.Press(tb.Ana, m, "Cancel")
				pinged += len(m.Pinged)
			}
			return pinged
		}
		Want(tb, "pings", pings(12), 5)
		tb.Press(tb.Ana, tb.Slash(tb.Ana, "forget-me").Message, "Yes")
		Want(tb, "after being forgotten", pings(1), 0)
		tb.Pass(9 * time.Minute)
		Want(tb, "nine minutes later", pings(1), 0)
		tb.Pass(time.Minute)
		Want(tb, "ten minutes later", pings(6), 5)
	})
}

func TestPastTenPostsAMinuteALookIsPrivateAndAChallengeIsRefused(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.AtNoon(172)
		daily, finished := tb.Daily(tb.Ana, "172"), tb.Beat(tb.Ana, tb.Ben)
		tb.Challenge()
		for range 4 {
			tb.Posted(tb.Slash(tb.Ana, "leaderboard"))
			tb.Redeliver(tb.Slash(tb.Ana, "stats"))
		}
		tb.Whispered(tb.Slash(tb.Ana, "leaderboard"), "🥇 ana")
		tb.Whispered(tb.Slash(tb.Ana, "stats"), "1 win", "Only you see this")
		Want(tb, "the private card's buttons", Labels(tb.Whispered(tb.Slash(tb.Ana, "baseball"), "Find the secret")), "")
		tb.Whispered(tb.Slash(tb.Ana, "tictactoe"), "posted 10 times")
		tb.Whispered(tb.Press(tb.Ana, finished, "Rematch"), "posted 10 times")
		tb.Whispered(tb.Press(tb.Ana, daily, "Share"), "posted 10 times")
		tb.Whispered(tb.Press(tb.Ana, tb.Slash(tb.Ana, "games").Message, "Bring here"), "posted 10 times")

		tb.Choose(tb.Ben, tb.Posted(tb.Slash(tb.Ben, "baseball")), "4 digits")
		board := tb.Pitch(tb.Ana, "1023")
		Want(tb, "the private scoreboard's buttons", Labels(tb.Whispered(tb.Slash(tb.Ana, "baseball"), "1023")), "")
		LetSweep()
		Want(tb, "the public one", tb.Message(board.ID).Content, board.Content)

		tb.Posted(tb.In(tb.Here.Server).Slash(tb.Ana, "stats"))
		for dm, i := tb.In(""), 0; i < 11; i++ {
			tb.Posted(dm.Slash(tb.Ana, "stats"))
		}
		tb.Pass(time.Minute)
		tb.Posted(tb.Press(tb.Ana, daily, "Share"))
	})
}

func TestOnePersonHasAtMost25RunningGames(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		invited := tb.Edited(tb.Tap(tb.Ben, tb.Slash(tb.Ben, "tictactoe", Opponent(tb.Ana)).Message, 1))
		var (
			replies  [30]Response
			together sync.WaitGroup
		)
		for i := range replies {
			together.Go(func() { replies[i] = tb.In(tb.NewID()).Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)) })
		}
		together.Wait()
		var opened []Message
		for _, r := range replies {
			if !r.Private {
				opened = append(opened, r.Message)
			}
		}
		Want(tb, "games opened", len(opened), 25)
		tb.Whispered(tb.Slash(tb.Ana, "baseball-duel"), "25 games running")
		tb.Whispered(tb.Tap(tb.Ana, invited, 2), "25 games running")
		tb.Whispered(tb.Slash(tb.Ana, "baseball-race"), "25 games running")
		tb.Whispered(tb.Fill(tb.Ana, tb.Slash(tb.Cho, "baseball-race").Message, "Guess", "172"), "25 games running")
		tb.Pitch(tb.Ana, "172")
		tb.Daily(tb.Ana, "172")

		tb.Press(tb.Ana, opened[0], "Cancel")
		tb.Play(invited, 2, 3)
	})
}

func TestAnEditOfABoardListsItsPlayersAndPingsNobody(t *testing.T) {
	At(t, func(tb *Table) {
		both := fmt.Sprint([]string{tb.Ana.ID, tb.Ben.ID})
		m := tb.Challenge()
		Want(tb, "listed by Options", fmt.Sprint(tb.Press(tb.Ana, m, "Options").Resolved), both)
		m = tb.Play(m, 1)
		Want(tb, "listed by a move", fmt.Sprint(m.Resolved), both)

		unlock := tb.LockDatabase()
		Want(tb, "a slow move's response", tb.Tap(tb.Ben, m, 2).Callback, fakediscord.DeferredUpdate)
		unlock()
		LetSweep()
		Want(tb, "messages", len(tb.Messages(tb.Here, tb.Ana)), 1)
		Want(tb, "listed by a time-out", fmt.Sprint(tb.Idle(m).Resolved), both)
	}, ShortTurn)
}
