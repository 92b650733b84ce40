package admin_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestABlockCoversAllButHelpAndForgetMe(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		finished, board, scoreboard := tb.Beat(tb.Ana, tb.Ben), tb.Challenge(), tb.Slash(tb.Ben, "baseball").Message
		form := tb.Press(tb.Ana, scoreboard, "Guess").Modal
		card := tb.Moderation(tb.Ana)
		tb.Press(tb.Cho, card, "Block")
		card = tb.Edited(tb.Press(tb.Cho, card, "Block"))
		tb.Says(card, "Blocked in this server")

		for _, command := range tb.Commands() {
			if command.Type == fakediscord.UserCommand {
				tb.Whispered(tb.Slash(tb.Ana, command.Name, Opponent(tb.Ben)), "has blocked you")
			} else if command.Permissions == 0 && command.Name != "help" && command.Name != "forget-me" {
				tb.Whispered(tb.Slash(tb.Ana, command.Name), "has blocked you")
			}
		}
		tb.Whispered(tb.Tap(tb.Ana, board, 1), "has blocked you")
		tb.Whispered(tb.Press(tb.Ana, scoreboard, "Guess"), "has blocked you")
		tb.Whispered(tb.Must(tb.Submit(tb.Ana, scoreboard, form, "172")), "has blocked you")
		tb.Whispered(tb.Slash(tb.Ben, "tictactoe", Opponent(tb.Ana)), "cannot play in this server")
		tb.Whispered(tb.Press(tb.Ben, finished, "Rematch"), "cannot play in this server")
		tb.Posted(tb.In(tb.NewID()).Slash(tb.Ana, "tictactoe"))
		tb.Posted(tb.In("").Slash(tb.Ana, "tictactoe"))

		tb.Edited(tb.Press(tb.Ana, tb.Slash(tb.Ana, "help").Message, "Duel"))
		tb.Says(tb.Edited(tb.Press(tb.Ana, tb.Slash(tb.Ana, "forget-me").Message, "Yes")), "forgotten")
		tb.Whispered(tb.Slash(tb.Ana, "tictactoe"), "has blocked you")
		tb.Says(tb.Edited(tb.Press(tb.Cho, card, "Unblock")), "Can play")
		tb.Posted(tb.Slash(tb.Ana, "tictactoe"))
	})
}

func TestNobodyLosesOnTimeOrIsRemindedUnderABlock(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)
		tb.Press(tb.Cho, tb.Moderation(tb.Ana), "Block")
		tb.Says(tb.Idle(m), "No result")
		Want(tb, "a reminder", strings.Contains(fmt.Sprint(tb.Messages(tb.Here, tb.Ana)), "your turn"), false)
	}, ShortTurn)
}

func TestABlockedModeratorCanStillUnblock(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Press(tb.Cho, tb.Moderation(tb.Cho), "Block")
		tb.Says(tb.Edited(tb.Press(tb.Cho, tb.Moderation(tb.Cho), "Unblock")), "Can play")
		tb.Whispered(tb.Slash(tb.Cho, "moderate", Player(fakediscord.Bot)), "Pick a person")
	})
}

func TestClosingAPlayersGamesGivesNoResult(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		begun, duel, alone := tb.Play(tb.Challenge(), 1, 2), tb.Duel(), tb.In(tb.Here.Server).Slash(tb.Ana, "baseball").Message
		alone = tb.Choose(tb.Ana, alone, "4 digits")
		elsewhere := tb.In(tb.NewID()).Challenge()
		tb.Pitch(tb.Ana, "1023")
		shared := tb.Pitch(tb.Ben, "1024")

		card := tb.Moderation(tb.Ana)
		yes := tb.Press(tb.Cho, tb.Whispered(tb.Press(tb.Cho, card, "Close games"), tb.Ana.Mention(), "cannot be undone"), "Yes")
		tb.Says(yes.Message, "Games closed: 3. Going on for the other players: 1.")
		later := tb.Challenge()
		tb.Redeliver(yes)
		LetSweep()
		for _, m := range []Message{begun, duel, alone} {
			tb.Says(tb.Message(m.ID), "Closed by a moderator")
		}
		for _, m := range []Message{elsewhere, shared, later} {
			tb.Lacks(tb.Message(m.ID), "Closed")
		}
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "No finished games")
	})
}

func TestErasingARecordLeavesOtherServersAndOpponentsTheirs(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		elsewhere := tb.In(tb.NewID())
		elsewhere.Beat(tb.Ana, tb.Ben)
		tb.Beat(tb.Ana, tb.Ben)
		tb.Beat(tb.Ben, tb.Ana)
		tb.AtNoon(172)
		tb.Daily(tb.Ana, "172")

		asked := tb.Whispered(tb.Press(tb.Cho, tb.Moderation(tb.Ana), "Erase record"), tb.Ana.Mention(), "cannot be undone")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 win")
		tb.Says(tb.Edited(tb.Press(tb.Cho, asked, "Yes")), "erased")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
		tb.Says(tb.Daily(tb.Ana, "172"), "already")
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "1 win, 0 draws, 1 loss")
		tb.Lacks(tb.Slash(tb.Ben, "leaderboard").Message, "ana")
		tb.Says(elsewhere.Slash(tb.Ana, "stats").Message, "1 win")
		tb.Recount()

		tb.Press(tb.Ana, tb.Slash(tb.Ana, "forget-me").Message, "Yes")
		Want(tb, "results that name her", Query[int](tb, `SELECT count(*) FROM results WHERE opponent_id = `+tb.Ana.ID), 0)
	})
}

func TestLiftingABlockGivesTheTurnBack(t *testing.T) {
	At(t, func(tb *Table) {
		time.Sleep(Turn)
		m := tb.Play(tb.Challenge(), 1, 2)
		card := tb.Edited(tb.Press(tb.Cho, tb.Moderation(tb.Ana), "Block"))
		time.Sleep(Turn - 2*time.Second)
		tb.Press(tb.Cho, card, "Unblock")
		time.Sleep(Turn - time.Second)
		tb.Says(tb.Edited(tb.Tap(tb.Ana, m, 5)), "to move")
	}, ShortTurn)
}

func TestUnblockGivesAFreshTurnToSomeoneWhoWasBlocked(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		m := tb.Play(tb.Choose(tb.Ana, tb.Challenge(), "1 day"), 1, 2)
		left := func() time.Duration {
			LetSweep()
			return tb.Deadline(tb.Message(m.ID)).Sub(tb.Now()).Round(time.Minute)
		}
		card := tb.Edited(tb.Press(tb.Cho, tb.Moderation(tb.Ana), "Block"))
		tb.Pass(23*time.Hour + 30*time.Minute)
		tb.Press(tb.Cho, card, "Unblock")
		Want(tb, "time left after the block", left(), 24*time.Hour)

		tb.Pass(23*time.Hour + 30*time.Minute)
		tb.Press(tb.Cho, card, "Unblock")
		Want(tb, "time left after Unblock on an old card", left(), 30*time.Minute)
	})
}
