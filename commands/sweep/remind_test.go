package sweep_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// reminders returns those that stand in the channel.
func reminders(tb *Table) []Message {
	return slices.DeleteFunc(tb.Messages(tb.Here, tb.Cho), func(m Message) bool { return !strings.HasPrefix(m.Content, "⏰") })
}

func TestAnIdlePlayerIsRemindedOnceATurnAndItGoesWhenTheyMove(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb = tb.Outside("")
		m := tb.Play(tb.Challenge(), 1, 2)
		for i, idle := range []User{tb.Ana, tb.Ben} {
			time.Sleep(Turn/2 - time.Second)
			Want(tb, "early reminders", len(reminders(tb)), 0)
			time.Sleep(2 * time.Second)
			tb.Restart()
			time.Sleep(time.Second)
			Want(tb, "reminders", len(reminders(tb)), 1)
			Want(tb, "pinged", strings.Join(reminders(tb)[0].Pinged, " "), idle.ID)
			tb.Says(reminders(tb)[0], "/@me/"+tb.Here.ID+"/"+m.ID)
			m = tb.Play(m, 3+i)
		}
		tb.Says(tb.Idle(m), "ran out of time")
		LetSweep()
		Want(tb, "reminders after a time-out", len(reminders(tb)), 1)
		tb.Says(reminders(tb)[0], "Time ran out", "/"+m.ID)
		tb.Lacks(reminders(tb)[0], "your turn")
		Want(tb, "tokens kept", tb.TokensKept(), 0)
	}, ShortTurn)
}

func TestASlowGamesReminderComesAfterFiveMinutesAndGoesByTheChannel(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Choose(tb.Ana, tb.Challenge(), "1 day"), 1, 2)
		for _, step := range []struct {
			after time.Duration
			want  int
		}{{299 * time.Second, 0}, {time.Second, 1}, {13 * time.Hour, 1}} {
			tb.Pass(step.after)
			LetSweep()
			Want(tb, "reminders", len(reminders(tb)), step.want)
		}
		tb.Confirm(tb.Ana, m, "Resign")
		Want(tb, "reminders after resigning", len(reminders(tb)), 0)
	})
}

func TestWhoIsNotReminded(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Play(tb.Challenge(), 1)
		tb.Play(tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, 5)
		tb.Pitch(tb.Ana, "345")
		there, restricted := tb.Outside(tb.NewID()), tb.Ben
		restricted.Restricted = true
		there.Edited(there.Tap(restricted, there.Play(there.Challenge(), 1), 2))
		time.Sleep(Turn - time.Second)
		Want(tb, "reminders", len(reminders(tb)), 0)
		Want(tb, "what a reminder for Ana would be shown as", there.Latest(tb.Ben).Private, false)
	}, ShortTurn)
}

func TestInADuelWhoeverOwesASecretIsReminded(t *testing.T) {
	At(t, func(tb *Table) {
		done := tb.Confirm(tb.Ana, tb.Duel(), "Resign")
		tb.Fill(tb.Ben, tb.Posted(tb.Press(tb.Ana, done, "Rematch")), "Secret", "349")
		time.Sleep(Turn/2 + time.Second)
		Want(tb, "pinged", strings.Join(reminders(tb)[0].Pinged, " "), tb.Ana.ID)
	}, ShortTurn)
}

func TestAPlayerTurnsTheirOwnRemindersOffAndOn(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)
		after := func(cell int) int {
			m = tb.Play(m, cell)
			time.Sleep(Turn/2 + time.Second)
			return len(reminders(tb))
		}
		Want(tb, "Ben's", after(3), 1)
		Want(tb, "the way back", Labels(tb.Whispered(tb.Press(tb.Ben, reminders(tb)[0], "Stop my reminders"), "are off")), "Turn reminders on")
		Want(tb, "Ana's", after(5), 1)
		Want(tb, "Ben's, turned off", after(4), 0)
		tb.Edited(tb.Press(tb.Ben, tb.Whispered(tb.Slash(tb.Ben, "games"), "reminders are off"), "Turn reminders on"))
		after(6)
		Want(tb, "Ben's, turned on", after(8), 1)

		tb.Press(tb.Ben, tb.Slash(tb.Ben, "games").Message, "Turn reminders off")
		Want(tb, "who is muted", Query[int](tb, `SELECT count(*) FROM muted`), 1)
		tb.Press(tb.Ben, tb.Slash(tb.Ben, "forget-me").Message, "Yes")
		LetSweep()
		Want(tb, "what is left of Ben", Query[int](tb, `SELECT count(*) FROM muted`)+len(reminders(tb)), 0)
	}, ShortTurn)
}

func TestAReminderThatMayHaveArrivedIsNotSentAgain(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Play(tb.Challenge(), 1, 2)
		sent := counting(tb, "POST /api/v10/webhooks", Status(http.StatusBadGateway, ""))
		time.Sleep(Turn - time.Second)
		Want(tb, "tries", sent.Load(), 1)
	}, ShortTurn)
}

func TestAReminderThatCrossesTheMoveIsTakenBack(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2)
		land := holdBack(tb, "POST /api/v10/webhooks", func() {})
		tb.Play(m, 3)
		land()
		Want(tb, "reminders", len(reminders(tb)), 0)
	}, ShortTurn)
}

func TestATypedGuessInASlowDuelBringsAReminderToo(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message, "1 day")
		tb.Fill(tb.Ana, tb.Fill(tb.Ben, m, "Secret", "349").Message, "Secret", "586")
		tb.Pass(time.Hour)
		tb.Says(tb.Posted(tb.Press(tb.Ana, tb.Slash(tb.Ana, "baseball", Guess("946")).Message, "My duel")), "946  1S 1B")
		tb.Pass(5 * time.Minute)
		LetSweep()
		Want(tb, "pinged", strings.Join(tb.Latest(tb.Ben).Pinged, " "), tb.Ben.ID)
	})
}
