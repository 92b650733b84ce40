package seats_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestAChallengePostsTheBoardAndPingsTheFriend(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Posted(tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Ben)))
		Want(tb, "board", Grid(m), "123456789")
		Want(tb, "buttons", Labels(m), "Options, Cancel")
		Want(tb, "pinged", fmt.Sprint(m.Pinged), fmt.Sprint([]string{tb.Ben.ID}))
		tb.Says(m, tb.Ana.Mention()+" to move as **X**", "⏱️")

		Want(tb, "pings of a second challenge", len(tb.Challenge().Pinged), 0)
		Want(tb, "pings of someone else", len(tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Cho)).Pinged), 1)
		Want(tb, "pings by someone else", len(tb.Slash(tb.Cho, "tictactoe", Opponent(tb.Ben)).Pinged), 1)
		tb.Pass(10 * time.Minute)
		Want(tb, "pings after ten minutes", len(tb.Challenge().Pinged), 1)
	})
}

func TestTheSixthUnansweredChallengeIsRefused(t *testing.T) {
	At(t, func(tb *Table) {
		first, second := tb.Challenge(), tb.Challenge()
		tb.Posted(tb.Slash(tb.Ana, "tictactoe"))
		tb.Posted(tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Cho)))
		tb.Challenge()
		tb.Whispered(tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Cho)), "5 unanswered")
		tb.Posted(tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)))
		tb.Posted(tb.Slash(tb.Ben, "tictactoe", Opponent(tb.Ana)))

		first = tb.Play(first, 1)
		tb.Whispered(tb.Slash(tb.Ana, "tictactoe"), "5 unanswered")
		tb.Play(first, 2)
		tb.Press(tb.Ana, second, "Cancel")
		tb.Posted(tb.Slash(tb.Ana, "tictactoe"))
		tb.Posted(tb.Slash(tb.Ana, "tictactoe"))
		tb.Whispered(tb.Slash(tb.Ana, "tictactoe"), "5 unanswered")
	})
}

func TestAChallengeThatNeverAppearedIsNotHeldAgainstTheNext(t *testing.T) {
	At(t, func(tb *Table) {
		for range 4 {
			tb.Slash(tb.Ana, "tictactoe")
		}
		tb.InVain(func() (Response, error) { return tb.Run(tb.Ana, tb.Here, "tictactoe", Opponent(tb.Ben)) })
		var again Response
		tb.Eventually("a fifth challenge is taken", func() bool {
			again = tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Ben))
			return !again.Private
		})
		Want(tb, "pinged", fmt.Sprint(again.Pinged), fmt.Sprint([]string{tb.Ben.ID}))
	})
}

func TestRematch(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Challenge(), "Vanishing")
		done := tb.Play(m, 1, 4, 2, 5, 3)
		tb.Whispered(tb.Press(tb.Cho, done, "Rematch"), "between other players")

		next := tb.Posted(tb.Press(tb.Ben, done, "Rematch"))
		tb.Says(next, "**X** "+tb.Ben.Mention(), "Vanishing:", "**0–1**  **O** "+tb.Ana.Mention())
		Want(tb, "pinged", fmt.Sprint(next.Pinged), fmt.Sprint([]string{tb.Ana.ID}))
		Want(tb, "the finished board", tb.Message(done.ID).Content, done.Content)
		tb.Whispered(tb.Press(tb.Ana, done, "Rematch"), "https://discord.com/channels/"+tb.Here.Server+"/"+tb.Here.ID+"/"+next.ID)

		next = tb.Play(next, 1, 4, 2, 5, 3)
		tb.Says(next, "**1–1**")
		tb.Says(tb.Edited(tb.Press(tb.Ben, tb.Press(tb.Ana, next, "Rematch").Message, "Cancel")), "Cancelled")
	})
}

func TestARematchAgainstTheComputerHasItMoveFirst(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, "Hard")
		m = tb.Posted(tb.Press(tb.Ana, tb.Confirm(tb.Ana, tb.Play(m, 5), "Resign"), "Rematch"))
		tb.Says(m, "Level: Hard", fakediscord.Bot.Mention()+"  **1–0**", tb.Ana.Mention()+" to move as **O**")
		m = tb.Play(m, FirstFree(m))
		Want(tb, "positions", fmt.Sprint(Offered(tb.Press(tb.Ana, m, "History").Message)), "[1 3]")
	})
}

func TestARematchThatNobodyHasClickedIsStillTheOnlyOne(t *testing.T) {
	At(t, func(tb *Table) {
		first := tb.Beat(tb.Ana, tb.Ben)
		next := tb.Posted(tb.Press(tb.Ana, first, "Rematch"))
		tb.Whispered(tb.Press(tb.Ben, first, "Rematch"), next.ID)
		tb.Stop()
		tb.Pass(16 * time.Minute)
		tb.ExpireTokens()
		tb.Start()
		tb.Whispered(tb.Press(tb.Ana, first, "Rematch"), "There is a rematch already")
	}, ShortTurn)
}

func TestARematchThatCameToNothingIsReplacedAndTheScoreKept(t *testing.T) {
	At(t, func(tb *Table) {
		first := tb.Beat(tb.Ana, tb.Ben)
		tb.Edited(tb.Press(tb.Ana, tb.Posted(tb.Press(tb.Ana, first, "Rematch")), "Cancel"))
		expired := tb.Idle(tb.Posted(tb.Press(tb.Ana, first, "Rematch")))
		next := tb.Posted(tb.Press(tb.Ben, first, "Rematch"))
		tb.Says(next, "**X** "+tb.Ben.Mention()+"  **0–1**")
		tb.Whispered(tb.Press(tb.Ana, expired, "Rematch"), next.ID)
		tb.Says(tb.Play(next, 1, 4, 2, 5, 3), "**1–1**")
	}, ShortTurn)
}

func TestARematchThatWasLostCanBeAskedForAgainAndPingsOnce(t *testing.T) {
	for _, again := range []string{"ana", "ben"} {
		t.Run("by "+again, func(t *testing.T) {
			At(t, func(tb *Table) {
				done := tb.Beat(tb.Ben, tb.Ana)
				tb.Pass(10 * time.Minute) // since Ben's ping of Ana
				tb.PressInVain(tb.Ana, done, "Rematch")
				asker, other := tb.Ana, tb.Ben
				if again == "ben" {
					asker, other = other, asker
				}
				next := tb.Posted(tb.Press(asker, done, "Rematch"))
				Want(tb, "pinged", fmt.Sprint(next.Pinged), fmt.Sprint([]string{other.ID}))
				tb.Pass(time.Minute)
				tb.Whispered(tb.Press(other, done, "Rematch"), next.ID)
				tb.Play(next, 1, 2)
			})
		})
	}
}

func TestSimultaneousChallengesKeepToTheLimitAndPingOnce(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		var challenges sync.WaitGroup
		for range 12 {
			challenges.Go(func() { _, _ = tb.Run(tb.Ana, tb.Here, "tictactoe", Opponent(tb.Ben)) })
		}
		challenges.Wait()
		boards, pings := tb.Messages(tb.Here, tb.Ben), 0
		for _, m := range boards {
			pings += len(m.Pinged)
		}
		Want(tb, "boards and pings", fmt.Sprint(len(boards), pings), "5 1")
	})
}
