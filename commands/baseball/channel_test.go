package baseball_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestCallsAndTheScoreboard(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		Want(tb, "call", FirstLine(tb.Pitch(tb.Ana, "345")), "**345** · Out")
		Want(tb, "call", FirstLine(tb.Pitch(tb.Ben, "1 2 7")), "**127** · 1 strike, 2 balls")
		m := tb.Pitch(tb.Cho, "１４２")
		Want(tb, "scoreboard", m.Content, strings.Join([]string{
			"**142** · 2 strikes",
			"Find the secret number together: anyone can press **Guess**.",
			"`1  345  OUT  ` " + tb.Ana.Mention(),
			"`2  127  1S 2B` 🟩🟡🟡 " + tb.Ben.Mention(),
			"`3  142  2S 0B` 🟩🟩 " + tb.Cho.Mention(),
			"Next: inning 4 · 5 guesses left to win",
			"-# 🟩 strike: right digit, right place · 🟡 ball: right digit, wrong place · Out: no right digit. " +
				"You are told how many, never which.",
			"-# 3 different digits, 102 to 987",
		}, "\n"))
		Want(tb, "pings", len(m.Pinged), 0)
		Want(tb, "the scoreboard on request", tb.Posted(tb.Slash(tb.Cho, "baseball")).Content, m.Content)

		korean := tb.In(tb.Here.Server)
		korean.Ana.Locale = "ko"
		korean.Press(korean.Ana, korean.Press(korean.Ana, korean.Slash(korean.Ana, "baseball").Message, "설정").Message, "4자리")
		korean.Hide(1729)
		Want(tb, "call", FirstLine(korean.Pitch(tb.Ben, "1792")), "**1792** · 2스트라이크 2볼")
		Want(tb, "call", FirstLine(korean.Pitch(tb.Ben, "3456")), "**3456** · 아웃")
	})
}

func TestAGuessStartsAGame(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Says(tb.Posted(tb.Slash(tb.Ana, "baseball")), "strike", "102 to 987")
		for typed, cause := range map[string]string{"112": "repeated", "012": "start with 0", "12": "exactly 3", "12345": "exactly 3", "abc": "digits only"} {
			tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess(typed)), cause)
		}
		Want(tb, "games after the rules and illegal guesses", Query[int](tb, `SELECT count(*) FROM participants WHERE running = 1`), 0)

		for range 8 {
			tb.In("").Says(tb.In("").Pitch(tb.Ana, "172"), "`1  172")
		}
		if n := Query[int](tb, `SELECT count(DISTINCT state ->> '$.setup.secrets[0]') FROM matches`); n < 4 {
			tb.T.Errorf("8 games had %d different secrets", n)
		}
	})
}

func TestBaseballEndings(t *testing.T) {
	At(t, func(tb *Table) {
		for _, game := range []struct {
			misses     int
			last, says string
		}{
			{0, "172", "🏆 " + tb.Ben.Mention() + " wins in inning 1."},
			{7, "172", "🏆 " + tb.Ben.Mention() + " wins in inning 8."},
			{8, "172", "🤝 A draw: " + tb.Ben.Mention() + " found it in inning 9."},
			{10, "172", "🤝 A draw: " + tb.Ben.Mention() + " found it in inning 11."},
			{10, "908", "🏆 " + fakediscord.Bot.Mention() + " wins: not found in 11 innings."},
			{10, "173", "🏆 " + fakediscord.Bot.Mention()},
		} {
			tb.Deal(172)
			tb.Lacks(tb.Pitch(tb.Ana, Outs(game.misses)...), "🏆", "🤝", "**172**")
			tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("11")))
			m := tb.Pitch(tb.Ben, game.last)
			tb.Says(m, game.says, "The secret was **172**")
			Want(tb, "buttons", Labels(m), "New game, Review")
		}
	})
}

func TestGuessEditsOnlyTheLatestScoreboard(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		first := tb.Pitch(tb.Ana, "345")
		tb.Whispered(tb.Fill(tb.Ben, first, "Guess", "344"), "repeated")
		opened := tb.Press(tb.Cho, first, "Guess")
		first = tb.Edited(tb.Fill(tb.Ben, first, "Guess", "346"))
		first = tb.Edited(tb.Must(tb.Submit(tb.Cho, first, opened.Modal, "348"))) // opened earlier, but the message kept up
		tb.Pitch(tb.Ana, "349")
		tb.Says(tb.Posted(tb.Fill(tb.Ben, first, "Guess", "356")), "`5  356")
	})
}

func TestButtonsOfAnEarlierGameLeaveTheCurrentOneAlone(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		old := tb.Pitch(tb.Ana, "345")
		opened := tb.Press(tb.Ana, old, "Guess")
		ending := tb.Pitch(tb.Ana, "172")
		again := tb.Press(tb.Ben, ending, "New game")

		tb.Deal(456)
		tb.Whispered(tb.Press(tb.Ana, old, "Guess"), "over")
		tb.Whispered(tb.Must(tb.Submit(tb.Ana, old, opened.Modal, "456")), "over")
		tb.Whispered(tb.Press(tb.Ana, old, "Give up"), "over")
		tb.Whispered(tb.Press(tb.Ana, ending, "New game"), "Another game")
		tb.Says(tb.Posted(tb.Must(tb.Submit(tb.Ben, ending, again.Modal, "123"))), "`1  123")
		tb.Says(tb.Pitch(tb.Ana, "456"), "wins in inning 2.")
		tb.Says(tb.Posted(tb.Fill(tb.Ben, ending, "New game", "789")), "`1  789")
	})
}

func TestAGameLapsesQuietlyAfterADay(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		tb.Pitch(tb.Ana, "345")
		time.Sleep(10 * time.Minute) // what a start adds to any clock
		tb.Pass(23 * time.Hour)
		LetSweep()
		m := tb.Slash(tb.Ana, "baseball").Message
		tb.Says(m, "`1  345")
		tb.Pass(time.Hour)
		seen := len(tb.Messages(tb.Here, tb.Ana))
		LetSweep()
		Want(tb, "messages", len(tb.Messages(tb.Here, tb.Ana)), seen)
		tb.Says(tb.Message(m.ID), "Closed: time ran out", "**172**")
		tb.Lacks(tb.Slash(tb.Ana, "baseball").Message, "`1  345")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
	})
}

func TestSimultaneousGuessesEachGetAnInning(t *testing.T) {
	At(t, func(tb *Table) {
		for round := range 5 {
			there, innings := tb.In(tb.Here.Server), make([]int, 8)
			if round%2 == 0 { // in the other rounds they race to start the game, too
				there.Deal(172)
			}
			var guesses sync.WaitGroup
			for i := range innings {
				guesses.Go(func() {
					r, _ := tb.Run(tb.NewUser("u"), there.Here, "baseball", Guess(Outs(8)[i]))
					innings[i] = strings.Count(r.Content, "\n`")
				})
			}
			guesses.Wait()
			if slices.Sort(innings); strings.Contains(fmt.Sprint(tb.Messages(there.Here, tb.Ana)), "🏆") {
				continue // the secret happened to be one of them
			}
			Want(tb, "innings", fmt.Sprint(innings), "[1 2 3 4 5 6 7 8]")
		}
	})
}

func TestFourDigitsAndReview(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Deal(1729)
		tb.Says(m, "4 different digits, 1023 to 9876")
		tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("172")), "exactly 4")
		options := tb.Press(tb.Ana, m, "Options").Message
		tb.Pitch(tb.Ana, "3456", "3781", "6543")
		tb.Whispered(tb.Press(tb.Ana, options, "3 digits"), "no longer be changed")
		tb.Whispered(tb.Press(tb.Ana, m, "Options"), "no longer be changed")
		review := tb.Whispered(tb.Press(tb.Cho, tb.Pitch(tb.Ana, "1729"), "Review"), "`1  3456  OUT  ` 4,536 → 300\n", "`2  3781  1S 1B` 🟩🟡 300 → ")
		tb.Says(review, "`3  6543  OUT  ` 60 → 60 · blunder", "On average 1289 leaves 8.3, and 6543 leaves 60.0")
	})
}

func TestAModalLeftOpenDoesNotCoverAGameThatWasPlayedMeanwhile(t *testing.T) {
	At(t, func(tb *Table) {
		card := tb.Slash(tb.Ana, "baseball").Message
		opened := tb.Press(tb.Ben, card, "Guess")
		done := tb.Edited(tb.Fill(tb.Ana, card, "Guess", "345"))
		if _, running := Control(done, "Give up"); running {
			done = tb.Confirm(tb.Ana, done, "Give up")
		}
		tb.Says(tb.Posted(tb.Must(tb.Submit(tb.Ben, done, opened.Modal, "456"))), "`1  456")
		tb.Says(tb.Message(card.ID), "🏆", "`1  345")
	})
}

func TestALaggingRulesCardDoesNotCoverAResultAfterTheHostsClockHasJumped(t *testing.T) {
	At(t, func(tb *Table) {
		card := tb.Slash(tb.Ana, "baseball").Message
		tb.Confirm(tb.Ana, tb.Edited(tb.Fill(tb.Ana, card, "Guess", "345")), "Give up")
		tb.Pass(time.Hour) // which leaves Discord's clock, and so the card's age, as it was
		tb.Whispered(tb.Press(tb.Ben, card, "Options"))
		tb.Says(tb.Posted(tb.Fill(tb.Ben, card, "Guess", "456")), "`1  456")
		tb.Says(tb.Message(card.ID), "🏆", "`1  345")
	})
}

func TestARulesCardWorksAfterAGameThatCannotBeRead(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		tb.Pitch(tb.Ana, "172")
		tb.Pass(time.Hour)
		LetSweep()
		tb.Execute(`UPDATE matches SET state = '{'`)
		tb.Says(tb.Edited(tb.Fill(tb.Ben, tb.Slash(tb.Ben, "baseball").Message, "Guess", "456")), "`1  456")
	})
}
