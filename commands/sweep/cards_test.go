package sweep_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

func TestASlowReplyOnTheRulesCardDoesNotCoverTheScoreboard(t *testing.T) {
	At(t, func(tb *Table) {
		for _, tb := range []*Table{tb, tb.Outside("")} {
			card := tb.Slash(tb.Ana, "baseball").Message
			form := tb.Press(tb.Ben, card, "Guess").Modal
			land := holdBack(tb, "/callback", func() { tb.PressUnanswered(tb.Ana, card, "Options") })
			tb.Edited(tb.Must(tb.Submit(tb.Ben, card, form, "345")))
			land()
			tb.Says(tb.Message(card.ID), "`1  345")
		}
	})
}

func TestAReplyOnTheRulesCardThatFailsAndStillLandsDoesNotCoverTheScoreboard(t *testing.T) {
	for name, c := range map[string]struct{ second, shows string }{
		"while the game runs": {"456", "`2  456"},
		"once it is over":     {"172", "🏆"},
	} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				card := tb.Slash(tb.Ana, "baseball").Message
				tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
					if isOptions := strings.Contains(PeekBody(r), "4 digits"); isOptions {
						HangUp(w, r)
						time.Sleep(2500 * time.Millisecond)
					}
					return false
				})
				tb.PressUnanswered(tb.Ana, card, "Options")
				time.Sleep(2100 * time.Millisecond)
				scoreboard := tb.Edited(tb.Fill(tb.Ben, card, "Guess", "345"))
				tb.Hide(172)
				tb.Edited(tb.Fill(tb.Ben, scoreboard, "Guess", c.second))
				time.Sleep(5 * time.Second)
				tb.Says(tb.Message(card.ID), c.shows)
			})
		})
	}
}

func TestOptionsStayOpenOnARulesCardAfterAChoice(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		for _, pause := range []time.Duration{time.Millisecond, time.Second} {
			tb := tb.In(tb.Here.Server)
			options := tb.Edited(tb.Press(tb.Ana, tb.Slash(tb.Ana, "baseball").Message, "Options"))
			time.Sleep(pause)
			chosen := tb.Edited(tb.Press(tb.Ana, options, "4 digits"))
			time.Sleep(15 * time.Second)
			Want(tb, "buttons", Labels(tb.Message(chosen.ID)), Labels(chosen))
		}
	})
}

func TestARulesCardIsNobodysGameAndLapsesInSilence(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		card := tb.Slash(tb.Ana, "baseball").Message
		tb.Whispered(tb.Slash(tb.Ana, "games"), "no game")
		time.Sleep(10 * time.Second)
		calls := tb.Calls.Load()
		tb.Pass(25 * time.Hour)
		tb.Eventually("its match is deleted", func() bool { return Query[int](tb, `SELECT count(*) FROM matches`) == 0 })
		Want(tb, "requests to Discord", tb.Calls.Load(), calls)

		again := tb.Posted(tb.Press(tb.Ben, card, "Options"))
		Want(tb, "what Options lead to", again.Content, card.Content)
		tb.Says(tb.Posted(tb.Fill(tb.Ben, card, "Guess", "345")), "`1  345")
	})
}

func TestOnlyTheNewestRulesCardStandsAndItShowsAChoiceMadeOnAnOlderOne(t *testing.T) {
	At(t, func(tb *Table) {
		first := tb.Edited(tb.Press(tb.Ana, tb.Slash(tb.Ana, "baseball").Message, "Options"))
		second := tb.Slash(tb.Ben, "baseball").Message
		time.Sleep(3 * time.Minute)
		Want(tb, "the first card's buttons", Labels(tb.Message(first.ID)), "")

		tb.Edited(tb.Press(tb.Cho, first, "4 digits")) // on a screen that lags
		time.Sleep(10 * time.Second)
		tb.Says(tb.Message(second.ID), "4 different digits")
		Want(tb, "the first card's buttons", Labels(tb.Message(first.ID)), "")
		tb.Whispered(tb.Press(tb.Ana, tb.Message(second.ID), "Options"), "Only the player who started")
	})
}

func TestWhoeverFirstGuessesOnARulesCardStartsTheGame(t *testing.T) {
	At(t, func(tb *Table) {
		card := tb.Slash(tb.Ana, "baseball").Message
		tb.Ben.Locale = "ko"
		tb.Says(tb.Edited(tb.Fill(tb.Ben, card, "Guess", "345")), "스트라이크")
		tb.Whispered(tb.Slash(tb.Ana, "games"), "no game")
		tb.Says(tb.Pitch(tb.Ana, "346"), "스트라이크")
	})
}

func TestARulesCardWhoseGameIsOverPostsNothingMore(t *testing.T) {
	At(t, func(tb *Table) {
		options := tb.Edited(tb.Press(tb.Ana, tb.Slash(tb.Ana, "baseball").Message, "Options"))
		tb.Challenge() // which buries the card
		chosen := tb.Edited(tb.Press(tb.Ana, tb.Edited(tb.Press(tb.Ana, options, "4 digits")), "Back"))
		tb.Confirm(tb.Ana, chosen, "Give up")
		tb.Whispered(tb.Press(tb.Ana, options, "4 digits"), "over")
	})
}
