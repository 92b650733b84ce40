package admin_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"recess/games/baseball"
	. "recess/internal/tabletest"
)

func TestSettingsApplyToNewGamesInThatServerAlone(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		before := tb.Play(tb.Challenge(), 1)
		card := tb.ServerSettings()
		tb.Says(card, "**Turn**: 10 minutes", "UTC", "The starter's", "3 different digits, 102", "**Reminders**: on", "**Season**: 1", "Integrations")
		card = tb.Set(card, "Turn length", "1 hour")
		card = tb.Set(card, "Numbers", "4 digits", "No 0")
		tb.Says(card, "**Turn**: 1 hour", "4 different digits, 1234 to 9876 · No 0")
		tb.Restart()

		left := func(m Message) time.Duration { return tb.Deadline(m).Sub(tb.Now()).Round(time.Minute) }
		Want(tb, "a new game's turn", left(tb.Challenge()), time.Hour)
		Want(tb, "an earlier game's", left(tb.Play(before, 2)), 10*time.Minute)
		Want(tb, "another server's", left(tb.In(tb.NewID()).Challenge()), 10*time.Minute)
		tb.Says(tb.Press(tb.Ben, tb.Slash(tb.Ben, "help").Message, "Duel").Message, "you have 1 hour")
		tb.Says(tb.Slash(tb.Ana, "baseball-duel").Message, "1234 to 9876")
		tb.Says(tb.Slash(tb.Ana, "baseball").Message, "1234 to 9876")
		tb.Says(tb.Slash(tb.Ana, "baseball-daily").Message, "102 to 987")
		tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("102")), "no 0")
		tb.Says(tb.Pitch(tb.Ana, "172"), "3 different digits, 123 to 987")
	})
}

func TestOneLanguageForTheServersPublicMessages(t *testing.T) {
	At(t, func(tb *Table) {
		before := tb.Challenge()
		page := tb.Edited(tb.Press(tb.Cho, tb.ServerSettings(), "Language"))
		page = tb.Edited(tb.Pick(tb.Cho, page, "ko"))
		tb.Says(page, "한국어")
		m := tb.Challenge()
		tb.Says(m, "차례")
		tb.Whispered(tb.Tap(tb.Ben, m, 1), "not your turn")
		tb.Says(tb.Edited(tb.Tap(tb.Ana, before, 1)), "to move")
		for command, word := range map[string]string{"stats": "전적", "leaderboard": "순위", "baseball": "숫자야구"} {
			tb.Says(tb.Posted(tb.Slash(tb.Ben, command)), word)
		}
		tb.Edited(tb.Press(tb.Cho, page, "The starter's"))
		tb.Says(tb.Challenge(), "to move")
	})
}

func TestAServerTurnsRemindersOff(t *testing.T) {
	At(t, func(tb *Table) {
		before := tb.Play(tb.Challenge(), 1, 2)
		card := tb.ServerSettings()
		tb.Press(tb.Cho, card, "reminders off")
		tb.Says(tb.Edited(tb.Press(tb.Cho, card, "reminders off")), "**Reminders**: off")
		tb.Idle(tb.Play(tb.Challenge(), 1, 2))
		reminders := fmt.Sprint(tb.Messages(tb.Here, tb.Ana))
		Want(tb, "reminders", strings.Count(reminders, "⏰"), 1)
		Want(tb, "it is the earlier game's", strings.Contains(reminders, "/"+before.ID), true)
	}, ShortTurn)
}

func TestASecondTapOnMoreLandsOnBack(t *testing.T) {
	At(t, func(tb *Table) {
		card := tb.ServerSettings()
		more := tb.Edited(tb.Press(tb.Cho, card, "More"))
		Want(tb, "the text above the buttons", more.Content, card.Content)
		Want(tb, "rows of the second page", len(more.Rows), len(card.Rows))
		Want(tb, "the first page's last row", card.Rows[len(card.Rows)-1].Components[0].Label, "More")
		Want(tb, "the second page's", more.Rows[len(more.Rows)-1].Components[0].Label, "Back")
	})
}

func TestALostReplyToBlockIsLoggedWithoutItsSubject(t *testing.T) {
	At(t, func(tb *Table) {
		card := tb.Moderation(tb.Ana)
		block, _ := Control(card, "Block")
		tb.Fail("/callback", Unavailable)
		_, _ = tb.Click(tb.Cho, card, block) // its reply is to be lost
		log := Message{Content: tb.Log.String()}
		tb.Says(log, "failed delivering a reply", "interaction=block:0")
		tb.Lacks(log, tb.Ana.ID)
	})
}

func TestATimeZoneIsShownBackWithItsMidnight(t *testing.T) {
	At(t, func(tb *Table) {
		card := tb.ServerSettings()
		tb.Says(tb.Edited(tb.Fill(tb.Cho, card, "Time zone", "seoul")), `Asia\/Seoul`, stamp(0))
		tb.Pass(13 * time.Hour)
		tb.Says(tb.ServerSettings(), stamp(15))
	})
}

// stamp is an hour of 2 June 2026 in UTC, as a message gives it. A table starts at noon on 1 June.
func stamp(hour int) string {
	return fmt.Sprintf("<t:%d:f>", time.Date(2026, time.June, 2, hour, 0, 0, 0, time.UTC).Unix())
}

func TestChangingTheZoneLetsNobodyPlayADayTwiceOrMissOne(t *testing.T) {
	for zone, until := range map[string]int{"Auckland": 0, "UTC-12": 12} { // where it is tomorrow already, and where today has just begun
		t.Run(zone, func(t *testing.T) {
			At(t, func(tb *Table) {
				tb.Random.Stack(baseball.DefaultRule, 172)
				tb.Daily(tb.Ana, "172")
				card := tb.ServerSettings()
				tb.Fill(tb.Cho, card, "Time zone", zone)
				tb.Says(tb.Edited(tb.Fill(tb.Cho, card, "Time zone", "UTC+9")), "today's number stays until "+stamp(0))
				tb.Fill(tb.Cho, card, "Time zone", zone)
				tb.Pass(time.Duration(11+until) * time.Hour)
				tb.Says(tb.Daily(tb.Ana, "345"), "played today's number already", "June 1", "Next number: "+stamp(until))
				tb.Fill(tb.Cho, card, "Time zone", zone)
				tb.Pass(time.Hour)
				tb.Says(tb.Daily(tb.Ana, "172"), "June 2", "Streak: 2 days")
			})
		})
	}
}

func TestPermissionIsCheckedOnEveryClick(t *testing.T) {
	At(t, func(tb *Table) {
		settings := tb.ServerSettings()
		tb.Challenge()
		moderation := tb.Moderation(tb.Ana)
		form := tb.Press(tb.Cho, settings, "Time zone").Modal
		cards := []Message{settings, moderation}
		for card, labels := range map[*Message][]string{&settings: {"Turn length", "Language", "Numbers", "More"}, &moderation: {"Close", "Erase"}} {
			for _, label := range labels {
				cards = append(cards, tb.Press(tb.Cho, *card, label).Message)
			}
		}

		asked := tb.Press(tb.Cho, tb.Press(tb.Cho, settings, "More").Message, "New season").Message
		cards = append(cards, asked)
		tb.Read(asked)

		tb.Cho.Manager, tb.Cho.Moderator = false, false
		tb.Whispered(tb.Must(tb.Submit(tb.Cho, settings, form, "seoul")), "Manage Server")
		for _, card := range cards {
			for _, control := range card.Controls() {
				if control.Label != "No" {
					tb.Whispered(tb.Must(tb.Click(tb.Cho, card, control, "ko")), "That takes the Manage")
				}
			}
		}
		Want(tb, "changes", Query[int](tb, `SELECT (SELECT count(*) FROM servers) + (SELECT count(*) FROM blocks) + (SELECT count(*) FROM seasons)`), 0)
	})
}

func TestANewSeasonStartsTheLeaderboardsAfreshAndKeepsTheTopThree(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		dee, eve := tb.NewUser("dee"), tb.NewUser("eve")
		for i, winner := range []User{eve, dee, tb.Ben, tb.Ana} {
			for range i + 1 {
				tb.Beat(winner, tb.Cho)
			}
		}
		running, card := tb.Play(tb.Challenge(), 1, 4, 2, 5), tb.ServerSettings()
		card = tb.Edited(tb.Press(tb.Cho, card, "More"))
		tb.Says(tb.Edited(tb.Press(tb.Cho, tb.Whispered(tb.Press(tb.Cho, card, "New season"), "End season 1"), "No")), "never mind")
		tb.Says(tb.Slash(eve, "leaderboard").Message, "**#4** eve")

		first, second := tb.Press(tb.Cho, card, "New season").Message, tb.Press(tb.Cho, card, "New season").Message
		tb.Says(tb.Edited(tb.Press(tb.Cho, first, "Yes")), "Season 2 has begun")
		tb.Says(tb.Edited(tb.Press(tb.Cho, second, "Yes")), "Season 2 has begun")
		tb.Says(tb.Slash(eve, "leaderboard").Message, "Season 2, since", "Nobody is listed")
		tb.Play(running, 3)
		tb.Beat(tb.Ana, tb.Cho)
		m := tb.Slash(eve, "leaderboard").Message
		tb.Says(m, "🥇 ana · 2 opponents beaten · 2 wins")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "6 wins")

		tb.Leave(dee)
		m = tb.Edited(tb.Pick(eve, m, "1 tictactoe"))
		tb.Says(m, "Season 1, which ended", "🥇 ana · 1 opponent beaten · 4 wins", "🥈 ben")
		tb.Lacks(m, "eve", "#4")
		tb.Says(tb.Edited(tb.Pick(eve, m, "duel")), "Season 1, which ended", "Nobody was listed")
		tb.Pass(time.Hour)
		tb.Says(tb.Edited(tb.Pick(eve, m, "tictactoe")), "🥉 *a former player*")
		tb.Recount()
	})
}
