package baseball_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

func dailyTable(tb *Table) Message {
	return tb.Pick(tb.Cho, tb.Slash(tb.Cho, "leaderboard").Message, "daily").Message
}

func newSeason(tb *Table) {
	tb.Confirm(tb.Cho, tb.Edited(tb.Press(tb.Cho, tb.ServerSettings(), "More")), "New season")
}

func TestAShareThatNeverAppearedScoresNothingAndCanBeAskedForAgain(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		done := tb.Daily(tb.Ana, "172")
		tb.PressInVain(tb.Ana, done, "Share")
		LetSweep()
		tb.Lacks(dailyTable(tb), "points")
		tb.Posted(tb.Press(tb.Ana, done, "Share"))
		tb.Says(dailyTable(tb), "ana · 11 points")
		tb.Recount()
	})
}

func TestAShareThatAppearedKeepsItsPointsThoughItsConfirmationIsLost(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		done := tb.Daily(tb.Ana, "172")
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
			if strings.HasSuffix(r.URL.Path, "/callback") {
				HangUp(w, r)
			}
			return false
		})
		tb.Posted(tb.Press(tb.Ana, done, "Share"))
		time.Sleep(20 * time.Second)
		tb.Mend()
		tb.Says(dailyTable(tb), "ana · 11 points")
		tb.Whispered(tb.Press(tb.Ana, done, "Share"), "already")
	})
}

func TestAShareThatAKillSwallowedIsTakenBackOrTriedAgain(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		anas, bens := tb.Daily(tb.Ana, "172"), tb.Daily(tb.Ben, "345", "172")
		tb.Fail("/callback", Silence)
		tb.PressUnanswered(tb.Ana, anas, "Share")
		tb.PressUnanswered(tb.Ben, bens, "Share")
		time.Sleep(time.Second)
		tb.Kill()
		time.Sleep(3 * time.Second)
		tb.Mend()
		tb.Start()
		tb.Posted(tb.Press(tb.Ana, anas, "Share"))
		time.Sleep(20 * time.Second)
		tb.Says(dailyTable(tb), "ana · 11 points")
		tb.Lacks(dailyTable(tb), "ben")
		tb.Recount()
	})
}

func TestAShareThatDiscordHidScoresNothing(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		hushed := tb.In(tb.Here.Server)
		hushed.Here.Hushed = true
		hidden := tb.Press(tb.Ana, hushed.Daily(tb.Ana, "172"), "Share").Message
		LetSweep()
		tb.Says(tb.Message(hidden.ID), "you alone")
		tb.Lacks(dailyTable(tb), "points")
	})
}

func TestAShareScoresInThePresentSeasonAndOnlyWithinADay(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.AtNoon(172)
		tb.Press(tb.Ben, tb.Daily(tb.Ben, "345", "172"), "Share")
		done, hoarded := tb.Daily(tb.Ana, "172"), tb.Daily(tb.Cho, "172")
		newSeason(tb)
		tb.Posted(tb.Press(tb.Ana, done, "Share"))
		tb.Says(dailyTable(tb), "🥇 ana")
		ended := tb.Pick(tb.Cho, dailyTable(tb), "1 daily").Message
		tb.Says(ended, "🥇 ben")
		tb.Lacks(ended, "ana")
		tb.Pass(25 * time.Hour)
		tb.Whispered(tb.Press(tb.Cho, hoarded, "Share"), "That day is over")
		tb.Recount()
	})
}
