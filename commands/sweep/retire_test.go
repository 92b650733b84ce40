package sweep_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

// onlyTheNewestIsCurrent waits until the last scoreboard says latest, and no other has a control.
func onlyTheNewestIsCurrent(tb *Table, latest string) {
	tb.T.Helper()
	tb.Within(15*time.Second, "only the newest scoreboard is current, with "+latest, func() bool {
		all := tb.Messages(tb.Here, tb.Cho)
		for _, older := range all[:len(all)-1] {
			if len(older.Rows) > 0 || !strings.Contains(older.Content, "goes on below") {
				return false
			}
		}
		return strings.Contains(all[len(all)-1].Content, latest)
	})
}

func TestTheNewestScoreboardIsNeverBehind(t *testing.T) {
	for name, transport := range map[string][]string{"gateway": nil, "HTTP": {ByHTTP}} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				tb.Deal(172)
				first := tb.Pitch(tb.Ana, "345")
				opened := tb.Press(tb.Ana, first, "Guess")
				tb.Posted(tb.Slash(tb.Ben, "baseball"))
				onlyTheNewestIsCurrent(tb, "`1  345")
				Want(tb, "what is left of the first", FirstLine(tb.Message(first.ID)), "**345** · Out")

				second := tb.Posted(tb.Must(tb.Submit(tb.Ana, first, opened.Modal, "346")))
				tb.Edited(tb.Fill(tb.Ana, second, "Guess", "348"))
				onlyTheNewestIsCurrent(tb, "`3  348")
				tb.Pitch(tb.Ana, "349", "172")
				onlyTheNewestIsCurrent(tb, "wins in inning 5")
			}, transport...)
		})
	}
}

func TestAScoreboardThatIsOvertakenOnItsWayIsBroughtUpToDate(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		land := holdBack(tb, http.MethodPost, func() {
			go func() { _, _ = tb.Run(tb.Ana, tb.Here, "baseball", Guess("345")) }() // it lands below the next
		})
		tb.Pitch(tb.Ben, "346")
		land()
		time.Sleep(time.Second)
		onlyTheNewestIsCurrent(tb, "`2  346")
	})
}

func TestAnOlderScoreboardIsRetiredOnceDiscordIsBack(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		tb.Fail("PATCH", Unavailable)
		tb.Pitch(tb.Ana, "345")
		time.Sleep(3 * time.Second)
		tb.Mend()
		onlyTheNewestIsCurrent(tb, "`1  345")
	})
}
