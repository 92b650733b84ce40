package sweep_test

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	. "recess/internal/table"
)

// pressUnanswered has Ana press a button, and does not wait for the reply.
func pressUnanswered(tb *Table, m Message, label string) {
	button, _ := Control(m, label)
	go func() { _, _ = tb.Click(tb.Ana, m, button) }() // the tests look at the message, and not at the response
}

func TestASlowReplyOnTheRulesCardDoesNotCoverTheScoreboard(t *testing.T) {
	At(t, func(tb *Table) {
		for _, tb := range []*Table{tb, tb.Outside("")} {
			card := tb.Slash(tb.Ana, "baseball").Message
			form := tb.Press(tb.Ben, card, "Guess").Modal
			land := holdBack(tb, "/callback", func() { pressUnanswered(tb, card, "Options") })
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
					body, _ := io.ReadAll(r.Body)
					r.Body = io.NopCloser(bytes.NewReader(body))
					if isOptions := strings.Contains(string(body), "4 digits"); isOptions {
						conn, _, _ := http.NewResponseController(w).Hijack()
						_ = conn.Close()
						time.Sleep(2500 * time.Millisecond)
					}
					return false
				})
				pressUnanswered(tb, card, "Options")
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

func TestOptionsStayOpenOnARulesCardThatAChoiceHasTakenOver(t *testing.T) {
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
