package player_test

import (
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestGamesListsYourOwnHereWithYourTurnFirst(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.Whispered(tb.Slash(tb.Ben, "games"), "no game running")
		waiting := tb.Challenge()
		next := tb.In(tb.Here.Server)
		own := next.Play(next.Challenge(), 1)
		foreign, private := tb.In(tb.NewID()).Challenge(), tb.Outside("").Challenge()
		others := tb.Slash(tb.Ana, "tictactoe", Opponent(tb.Cho)).Message
		tb.Daily(tb.Ben, "102")
		time.Sleep(6 * time.Second) // by HTTP, a board's ID has to be asked for

		list := tb.Whispered(tb.Slash(tb.Ben, "games"), "`1` Tic-tac-toe · "+tb.Ana.Mention()+" · **Your turn**\n-# Classic · Move 1: X on cell 1 · https://discord.com/channels/"+
			tb.Here.Server+"/"+next.Here.ID+"/"+own.ID+" · Times out <t:", "`2` Tic-tac-toe · "+tb.Ana.Mention()+" · Waiting", waiting.ID)
		tb.Lacks(list, foreign.ID, private.ID, others.ID, "`3`")
		Want(tb, "buttons", Labels(list), "Bring here: 2, Turn reminders off")
		tb.Lacks(tb.Whispered(tb.In("").Slash(tb.Ben, "games"), "/@me/"+private.Channel.ID+"/"+private.ID), "`2`")
	})
}

func TestALongListFitsAMessage(t *testing.T) {
	At(t, func(tb *Table) {
		for range 25 {
			tb.In(tb.Here.Server).Slash(tb.Ana, "baseball-duel", Opponent(fakediscord.Bot))
		}
		tb.Whispered(tb.Slash(tb.Ana, "games"), "`8`", "And 17 more")
	})
}

func bring(tb *Table, u User) Message {
	tb.T.Helper()
	return tb.Posted(tb.Press(u, tb.Slash(u, "games").Message, "Bring here"))
}

func TestBringHerePostsTheBoardAgainAndRetiresTheOldOne(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		old := tb.Play(tb.Challenge(), 1, 2)
		time.Sleep(2 * time.Second)
		m := bring(tb, tb.Ana)
		Want(tb, "the board, with its deadline", m.Content+Grid(m), old.Content+Grid(old))
		LetSweep()
		tb.Says(tb.Message(old.ID), "goes on below")
		Want(tb, "the old board's buttons", len(tb.Message(old.ID).Rows), 0)

		tb.Says(tb.Idle(tb.Play(m, 3)), "ran out of time")
		tb.Lacks(tb.Message(old.ID), "🏆")
	}, ShortTurn)
}

func TestAnOldBoardThatWasOutOfReachIsRetiredAtItsNextClick(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb = tb.Outside("")
		old := tb.Play(tb.Choose(tb.Ana, tb.Challenge(), "1 day"), 1, 2)
		tb.Pass(time.Hour)
		m := bring(tb, tb.Ana)
		LetSweep()
		tb.Says(tb.Edited(tb.Tap(tb.Ana, old, 9)), "goes on below")
		Want(tb, "the grid", Grid(tb.Play(m, 3)), "XOX456789")
	})
}

func TestTheOldBoardStaysIfTheNewOneIsLost(t *testing.T) {
	At(t, func(tb *Table) {
		old := tb.Play(tb.Challenge(), 1, 2)
		LetSweep()
		list := tb.Slash(tb.Ana, "games").Message
		tb.LoseInlineResponses(true)
		_, err := tb.Click(tb.Ana, list, list.Controls()[0])
		Want(tb, "its fate", err, fakediscord.ErrNoResponse)
		tb.LoseInlineResponses(false)
		time.Sleep(time.Minute)
		Want(tb, "the board, with its deadline", tb.Message(old.ID).Content, old.Content)
		Want(tb, "the grid", Grid(tb.Play(tb.Message(old.ID), 3)), "XOX456789")
	}, ByHTTP)
}

func TestATurnStartsAgainWhenItsDeletedBoardIsBroughtBack(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.Delete(tb.Play(tb.Challenge(), 1, 2).ID)
		tb.Pass(9 * time.Minute)
		m := bring(tb, tb.Ben)
		LetSweep()
		Want(tb, "time left", tb.Deadline(tb.Message(m.ID)).Sub(tb.Now()).Round(time.Minute), 10*time.Minute)
	})
}

func TestBringHereIsForAPlayerInTheGamesOwnChannel(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Challenge()
		list := tb.Slash(tb.Ana, "games").Message
		forged := func(u User, in *Table) Response {
			return tb.Must(tb.Click(u, in.Slash(u, "games").Message, list.Controls()[0]))
		}
		tb.Whispered(forged(tb.Cho, tb), "does not know this game")
		tb.Whispered(forged(tb.Ana, tb.In(tb.Here.Server)), "stays in its own channel")
		tb.Press(tb.Ana, m, "Cancel")
		tb.Whispered(tb.Press(tb.Ana, list, "Bring here"), "ended already")

		tb.Deal(172)
		tb.Pitch(tb.Ana, "345")
		Want(tb, "a scoreboard", strings.Contains(tb.Edited(tb.Fill(tb.Ana, bring(tb, tb.Ana), "Guess", "346")).Content, "`2  346"), true)
	})
}

func TestABoardThatDiscordHidesLeavesTheOldOneAndItsClock(t *testing.T) {
	At(t, func(tb *Table) {
		tb = tb.Outside(tb.NewID())
		m := tb.Play(tb.Challenge(), 1, 2)
		tb.Here.Hushed = true
		hidden := tb.Whispered(tb.Press(tb.Ana, tb.Slash(tb.Ana, "games").Message, "Bring here"))
		LetSweep()
		tb.Says(tb.Message(hidden.ID), "showed this to you alone")
		Want(tb, "the board", tb.Message(m.ID).Content+Grid(tb.Message(m.ID)), m.Content+Grid(m))
		tb.Says(tb.Idle(m), "🏆 "+tb.Ben.Mention())
	}, ShortTurn)
}

func TestAGuessFromAFormOfTheOldBoardShowsOnTheNewOne(t *testing.T) {
	At(t, func(tb *Table) {
		old := tb.Duel()
		opened := tb.Press(tb.Ana, old, "Guess")
		m := bring(tb, tb.Ben)
		LetSweep()
		tb.Must(tb.Submit(tb.Ana, old, opened.Modal, "123"))
		LetSweep()
		tb.Says(tb.Message(m.ID), "**123**", tb.Ben.Mention()+" to guess")
		tb.Says(tb.Message(old.ID), "goes on below")
	})
}
