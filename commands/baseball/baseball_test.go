package baseball_test

import (
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestANumberThatWasTriedCostsNothing(t *testing.T) {
	At(t, func(tb *Table) {
		repeats := func(r Response, call string) {
			tb.T.Helper()
			Want(tb, "call", FirstLine(tb.Whispered(r, "inning 1 already")), call)
		}
		tb.Deal(172)
		m := tb.Pitch(tb.Ana, "127")
		for range 11 {
			repeats(tb.Slash(tb.Ben, "baseball", Guess("1-2-7")), "**127** · 1 strike, 2 balls")
		}
		repeats(tb.Fill(tb.Ana, m, "Guess", "127"), "**127** · 1 strike, 2 balls")
		tb.Says(tb.Pitch(tb.Ana, "172"), "wins in inning 2.")

		duel := tb.Throw(tb.Duel(), "123", "123") // the other side's guess is no repeat
		repeats(tb.Fill(tb.Ana, duel, "Guess", "123"), "**123** · 1 ball")
		tb.Says(tb.Throw(duel, "349", "586"), "both found it in inning 2")

		tb.AtNoon(172)
		tb.Daily(tb.Ana, "345")
		repeats(tb.Slash(tb.Ana, "baseball-daily", Guess("345")), "**345** · Out")
		tb.Says(tb.Daily(tb.Ana, "172"), "wins in inning 2.")
	}, "DAILY_TIMEZONE=Asia/Seoul")
}

func TestRetriesWhileRepliesFailPlayOneInningEvenTheLast(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		for _, typed := range []string{"345", "345", "345", "172", "172"} {
			tb.InVain(func() (Response, error) { return tb.Run(tb.Ana, tb.Here, "baseball", Guess(typed)) })
		}
		tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("172")), "That guess counted", "**172**")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "1 win, 0 draws, 0 losses", "average 2.0 innings")
		Want(tb, "games", Query[int](tb, `SELECT count(*) FROM matches`), 1)
	})
}

func TestOnceTwoHaveGuessedTheLastWaitsForAnotherOrTenSeconds(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		tb.Pitch(tb.Ana, "345", "346")
		tb.Pitch(tb.Ben, "348")
		tb.Whispered(tb.Slash(tb.Ben, "baseball", Guess("349")), "give the others a go")
		tb.Whispered(tb.Slash(tb.Ben, "baseball", Guess("344")), "repeated")
		tb.Pitch(tb.Ana, "349")
		time.Sleep(9 * time.Second)
		tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("172")), "give the others a go")
		time.Sleep(time.Second)
		tb.Says(tb.Pitch(tb.Ana, "172"), "wins in inning 5.")
	})
}

func TestAGuessJustAfterSomeoneElsesEndingStartsNothing(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		m := tb.Pitch(tb.Ana, "345")
		if _, running := Control(m, "Give up"); running {
			tb.Says(m, "🆕 New game")
			tb.Confirm(tb.Ana, m, "Give up")
		}
		tb.Whispered(tb.Slash(tb.Ben, "baseball", Guess("172")), "just ended", "The secret was")
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "No finished games")
		time.Sleep(5 * time.Second)
		tb.Says(tb.Pitch(tb.Ben, "172"), "`1  172")
	})
}

func TestTwoWhoOpenNewGameTogetherPlayOneGame(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		done := tb.Pitch(tb.Ana, "172")
		opened := tb.Press(tb.Ben, done, "New game")
		if first := tb.Posted(tb.Fill(tb.Ana, done, "New game", "345")); strings.Contains(first.Content, "🏆") {
			return // the secret happened to be 345
		}
		tb.Says(tb.Posted(tb.Must(tb.Submit(tb.Ben, done, opened.Modal, "346"))), "`1  345", "`2  346")
	})
}

func TestATypedGuessOnADuelTurnAsksWhichGame(t *testing.T) {
	At(t, func(tb *Table) {
		duel := tb.Duel()
		asked := tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("946")), "Which game is **946** for?")
		tb.Says(tb.Edited(tb.Press(tb.Ana, asked, "My duel")), "**946** · 1 strike, 1 ball", duel.ID)
		tb.Whispered(tb.Press(tb.Ana, asked, "My duel"), "cost nothing")
		LetSweep()
		tb.Says(tb.Message(duel.ID), "946  1S 1B", tb.Ben.Mention()+" to guess")
		Want(tb, "matches", Query[int](tb, `SELECT count(*) FROM matches`), 1)

		asked = tb.Whispered(tb.Slash(tb.Ben, "baseball", Guess("172")), "Which game")
		tb.Says(tb.Posted(tb.Press(tb.Ben, asked, "channel")), "`1  172")
	})
}

func TestTheGuessFormShowsTheEarlierCalls(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		Want(tb, "a channel's form", tb.Press(tb.Ben, tb.Pitch(tb.Ana, "345", "127"), "Guess").Modal.Rows[0].Content, "`1  345  OUT  `\n`2  127  1S 2B` 🟩🟡🟡")
		Want(tb, "a duel's form", tb.Press(tb.Ana, tb.Throw(tb.Duel(), "394", "123"), "Guess").Modal.Rows[0].Content, "`1  394  1S 2B` 🟩🟡🟡")
	})
}

func TestEachOpeningOfAFormHasAnIDOfItsOwnAndAnyOfThemWorks(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		card := tb.Daily(tb.Ana, "345")
		first, second := tb.Press(tb.Ana, card, "Guess").Modal, tb.Press(tb.Ana, card, "Guess").Modal
		Want(tb, "the two IDs are the same", first.CustomID == second.CustomID, false)
		Want(tb, "what holds the input", first.Rows[1].Type, fakediscord.Label)
		tb.Says(tb.Must(tb.Submit(tb.Ana, card, first, "346")).Message, "`2  346")
	})
}
