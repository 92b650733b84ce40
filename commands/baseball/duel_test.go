package baseball_test

import (
	"strconv"
	"strings"
	"sync"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestADuel(t *testing.T) {
	At(t, func(tb *Table) {
		fresh := tb.Posted(tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)))
		Want(tb, "buttons", Labels(fresh), "Secret, Cancel, Options")
		tb.Whispered(tb.Press(tb.Cho, fresh, "Secret"), "between other players")
		tb.Whispered(tb.Fill(tb.Ana, fresh, "Secret", "556"), "repeated")
		opened, options := tb.Press(tb.Ana, fresh, "Secret"), tb.Press(tb.Ana, fresh, "Options").Message
		m := tb.Edited(tb.Fill(tb.Ana, fresh, "Secret", "586"))
		Want(tb, "buttons", Labels(m), "Secret, Cancel")
		tb.Whispered(tb.Press(tb.Ana, options, "4 digits"), "no longer be changed")
		tb.Whispered(tb.Press(tb.Ana, m, "Secret"), "**586**")
		tb.Whispered(tb.Must(tb.Submit(tb.Ana, m, opened.Modal, "123")), "in already")

		m = tb.Edited(tb.Fill(tb.Ben, m, "Secret", "349"))
		Want(tb, "buttons", Labels(m), "Guess, Resign, My secret, Notes")
		tb.Whispered(tb.Press(tb.Ben, m, "My secret"), "**349**")
		tb.Whispered(tb.Press(tb.Cho, m, "My secret"), "between other players")
		tb.Whispered(tb.Press(tb.Ben, m, "Guess"), "not your turn")
		m = tb.Throw(m, "394", "123")
		tb.Says(m, "**123** · Out", tb.Ben.Mention()+"'s secret\n`1  394  1S 2B` 🟩🟡🟡", "`1  123  OUT  `")
		Want(tb, "a secret shows", Shows(m, "586") || Shows(m, "349"), false)

		m = tb.Throw(m, "349")
		tb.Says(m, tb.Ben.Mention()+" must find it now")
		tb.Restart()
		m = tb.Edited(tb.Fill(tb.Ben, m, "Guess", "568"))
		tb.Says(m, "🏆 "+tb.Ana.Mention()+" wins in inning 2.", "hid **586**", "hid **349**")
		tb.Whispered(tb.Press(tb.Cho, m, "Review"), tb.Ana.Mention()+" against **349**", tb.Ben.Mention()+" against **586**", "648 → ")

		next := tb.Posted(tb.Press(tb.Ana, m, "Rematch"))
		tb.Says(next, tb.Ben.Mention()+"  **0–1**  "+tb.Ana.Mention(), "Both players")
	})
}

func TestDuelEndings(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Says(tb.Throw(tb.Duel(), "349", "586"), "🤝 A draw: both found it in inning 1.")
		tb.Says(tb.Throw(tb.Duel(), "123", "586"), "🏆 "+tb.Ben.Mention())
		var misses []string
		for _, typed := range Outs(11) {
			misses = append(misses, typed, typed)
		}
		tb.Says(tb.Throw(tb.Duel(), misses...), "🤝 A draw: neither found it in 11 innings.")
		tb.Says(tb.Confirm(tb.Ana, tb.Duel(), "Resign"), "🏆 "+tb.Ben.Mention(), "hid **586**")
		tb.Says(tb.Idle(tb.Throw(tb.Duel(), "123")), "🏆 "+tb.Ana.Mention(), "ran out of time")

		half := tb.Fill(tb.Ana, tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message, "Secret", "586").Message
		tb.Says(tb.Idle(half), "No result")
	}, ShortTurn)
}

func TestSecretsEnteredAtOnceBothCount(t *testing.T) {
	At(t, func(tb *Table) {
		for range 20 {
			m := tb.In(tb.Here.Server).Slash(tb.Ana, "baseball-duel").Message
			var entering sync.WaitGroup
			for _, u := range []User{tb.Ana, tb.Cho} {
				opened := tb.Press(u, m, "Secret")
				entering.Go(func() { _, _ = tb.Submit(u, m, opened.Modal, "586") })
			}
			entering.Wait()
			Want(tb, "buttons", Labels(tb.Message(m.ID)), "Guess, Resign, My secret, Notes")
		}
	})
}

func TestExpertWinsADuelInSevenInnings(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Slash(tb.Ana, "baseball-duel", Opponent(fakediscord.Bot)).Message
		Want(tb, "buttons", Labels(m), "Secret, Cancel, Options")
		m = tb.Choose(tb.Ana, m, "Expert", "4 digits")
		m = tb.Edited(tb.Fill(tb.Ana, m, "Secret", "9058"))
		tb.Execute(`UPDATE matches SET state = json_set(state, '$.setup.secrets[1]', 1729)`)
		for inning := 1; !strings.Contains(m.Content, "🏆"); inning++ {
			miss := "8" + Outs(inning)[inning-1]
			m = tb.Throw(m, miss)
			tb.Says(Message{Content: FirstLine(m)}, miss, tb.Ana.Mention())
			Want(tb, "inning "+strconv.Itoa(inning)+" is within Expert's worst", inning <= 7, true)
		}
		tb.Says(m, "🏆 "+fakediscord.Bot.Mention())

		m = tb.Fill(tb.Ana, tb.Press(tb.Ana, m, "Rematch").Message, "Secret", "5678").Message
		tb.Says(m, tb.Ana.Mention()+"'s secret\n`1  ")
	})
}

func TestASolveCountsEvenIfTheOpponentLeavesTheInningUnfinished(t *testing.T) {
	At(t, func(tb *Table) {
		lastChance := tb.Throw(tb.Duel(), "349")
		tb.Says(lastChance, "must find it now")
		tb.Confirm(tb.Ben, lastChance, "Resign")
		tb.Idle(tb.Throw(tb.Duel(), "123", "123", "349"))
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "2 wins", "average 1.5 innings")
	}, ShortTurn)
}

func TestSecretOnADuelThatHasBegunBringsTheBoardUpToDate(t *testing.T) {
	At(t, func(tb *Table) {
		fresh := tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message
		tb.Fill(tb.Ben, tb.Fill(tb.Ana, fresh, "Secret", "586").Message, "Secret", "349")
		Want(tb, "buttons", Labels(tb.Edited(tb.Press(tb.Ana, fresh, "Secret"))), "Guess, Resign, My secret, Notes")
	})
}
