package admin_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/text/language"

	. "recess/internal/tabletest"
	"recess/internal/zones"
)

func typeZone(tb *Table, card Message, typed string) Message {
	tb.T.Helper()
	return tb.Edited(tb.Fill(tb.Cho, card, "Time zone", typed))
}

func TestAnUnknownPlaceIsFoundByTheTimeThere(t *testing.T) {
	At(t, func(tb *Table) {
		card := typeZone(tb, tb.ServerSettings(), "Seattle @everyone")
		tb.Says(card, "could not find", "type the time that it is there now")
		tb.Lacks(card, "everyone")

		card = typeZone(tb, card, "5:02 am")
		Want(tb, "changes so far", Query[int](tb, `SELECT count(*) FROM servers`), 0)
		shown := fmt.Sprint(card.Controls()[0].Options)
		tb.Says(Message{Content: shown},
			"United States · Los Angeles", "05:00 · June 1 · UTC-08:00 / UTC-07:00", "United States · Phoenix")
		tb.Says(tb.Edited(tb.Pick(tb.Cho, card, "America/Los_Angeles")), "Angeles", stamp(7))
	})
}

func TestACountryIsSetOrAskedAbout(t *testing.T) {
	At(t, func(tb *Table) {
		card := typeZone(tb, tb.ServerSettings(), "South Korea")
		tb.Says(card, "Seoul")

		card = typeZone(tb, card, "Spain")
		tb.Says(card, "Which time zone?", "Not listed?")
		Want(tb, "the menu", fmt.Sprint(Offered(card)), "[Europe/Madrid Atlantic/Canary]")
		tb.Says(tb.Edited(tb.Press(tb.Cho, card, "Back")), "Seoul")
	})
}

func TestCountriesAreReadAndNamedInTheAdminsLanguage(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Cho.Locale = "ko"
		card := tb.Edited(tb.Fill(tb.Cho, tb.ServerSettings(), "시간대", "미국"))
		Want(tb, "the first choice", card.Controls()[0].Options[0].Label, "미국 · New York")
	})
}

func TestAPickNeedsThePermissionToo(t *testing.T) {
	At(t, func(tb *Table) {
		card := typeZone(tb, tb.ServerSettings(), "Russia")
		tb.Cho.Manager = false
		tb.Whispered(tb.Pick(tb.Cho, card, "Europe/Moscow"), "Manage Server")
	})
}

// An hour with no am or pm has the most zones, and the half hours fall between two of them.
func TestEveryZoneOfATimeIsOffered(t *testing.T) {
	At(t, func(tb *Table) {
		for range 2 { // summer and winter
			card := tb.ServerSettings()
			for half := range 24 {
				typed := fmt.Sprintf("%d:%02d", half/2+1, half%2*30)
				card = typeZone(tb, card, typed)
				_, lists := zones.Search{Language: language.English, Now: tb.Now()}.Find(typed)
				var offered int
				for _, menu := range card.Controls() {
					offered += len(menu.Options)
				}
				Want(tb, "zones at "+typed, offered, len(slices.Concat(lists...)))
				Want(tb, "there are some", offered > 0, true)
			}
			tb.Pass(200 * 24 * time.Hour)
		}
	})
}
