package baseball_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

func TestTodayShowsHowTheServerHasDone(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		today := func(u User) Message { return tb.Whispered(tb.Press(u, tb.Slash(u, "baseball-daily").Message, "Today")) }
		tb.AtNoon(586)
		tb.Daily(tb.Ana, "586")
		tb.AtNoon(172)
		tb.Says(today(tb.Ana), "Nobody here has finished", "streak: 1 day")

		dee := tb.NewUser("**dee**")
		tb.Press(dee, tb.Daily(dee, Outs(11)...), "Share")
		tb.Press(tb.Ben, tb.Daily(tb.Ben, "345", "346", "364", "172"), "Share")
		tb.Daily(tb.Ana, "345", "172")
		tb.Daily(tb.NewUser("eve"), "345", "172")
		tb.Daily(tb.Cho, "345")
		Want(tb, "today", today(tb.Ana).Content, strings.Join([]string{
			"📅 **Daily number** · June 3", "Players in this server: **4**",
			"```", " 2 │██ 2 👈", " 3 │ 0", " 4 │█ 1", " X │█ 1", "```", "-# Players by the innings that they took · X: not found",
			"**Shared**", "- ben · 4 innings", `- \*\*dee\*\* · not found`, "🔥 This server's streak: 2 days",
		}, "\n"))
		tb.Lacks(today(tb.Cho), "👈")
		tb.Says(today(dee), " X │█ 1 👈")

		tb.Press(tb.Ben, tb.Slash(tb.Ben, "forget-me").Message, "Yes")
		tb.Lacks(today(tb.Ana), "ben", tb.Ben.ID)
		tb.Pass(48 * time.Hour)
		tb.Lacks(today(tb.Ana), "streak")
		Want(tb, "buttons in a DM", Labels(tb.In("").Slash(tb.Ana, "baseball-daily").Message), "Guess")
	}, "DAILY_TIMEZONE=Asia/Seoul")
}

func recaps(tb *Table) []Message {
	LetSweep()
	return slices.DeleteFunc(tb.Messages(tb.Here, User{}), func(m Message) bool { return !strings.Contains(m.Content, "Yesterday") })
}

func TestYesterdaysRecapIsPostedOnceWhereItIsAskedFor(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.AtNoon(586)
		tb.Daily(tb.Ana, "586")
		tb.AtNoon(172)
		tb.Daily(tb.Ana, "172")
		tb.Press(tb.Ben, tb.Daily(tb.Ben, "345", "172"), "Share")
		unfinished := tb.Daily(tb.Cho, "345")
		Want(tb, "recaps while it is off", len(recaps(tb)), 0)

		tb.AtNoon(349)
		tb.Says(tb.Edited(tb.Press(tb.Cho, tb.Press(tb.Cho, tb.ServerSettings(), "More").Message, "recap on")), "recap**: on")
		var arriving sync.WaitGroup
		for range 8 {
			arriving.Go(func() { tb.Whispered(tb.Slash(tb.NewUser("early"), "baseball-daily")) })
		}
		arriving.Wait()
		posted := recaps(tb)
		Want(tb, "recaps", len(posted), 1)
		Want(tb, "the recap", posted[0].Content, "📅 **Yesterday's number** · June 3\nPlayers in this server: **2**\n"+
			"**The best that were shared**\n- ben · 2 innings\n🔥 This server's streak: 2 days")
		Want(tb, "pings", len(posted[0].Pinged), 0)
		tb.Whispered(tb.Press(tb.Ana, posted[0], "Play"), "June 4")
		tb.Says(tb.Edited(tb.Fill(tb.Cho, unfinished, "Guess", "172")), "wins in inning 2")

		tb.AtNoon(172)
		tb.Whispered(tb.Press(tb.Ana, posted[0], "Play"), "June 5")
		Want(tb, "recaps after a day with no players", len(recaps(tb)), 1)
	}, "DAILY_TIMEZONE=Asia/Seoul")
}

func TestARecapBehindALostReplyIsLeftToTheNextPlayer(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		tb.Daily(tb.Ana, "172")
		tb.Press(tb.Cho, tb.Press(tb.Cho, tb.ServerSettings(), "More").Message, "recap on")
		tb.AtNoon(349)
		tb.InVain(func() (Response, error) { return tb.Run(tb.Ana, tb.Here, "baseball-daily") })
		tb.Daily(tb.Ben, "345")
		Want(tb, "recaps", len(recaps(tb)), 1)
	}, "DAILY_TIMEZONE=Asia/Seoul")
}

func TestTodayTellsNothingOfOtherPeoplesDMs(t *testing.T) {
	At(t, func(tb *Table) {
		today, _ := Control(tb.Slash(tb.Ana, "baseball-daily").Message, "Today")
		card := tb.In("").Slash(tb.Ana, "baseball-daily").Message
		tb.Whispered(tb.Must(tb.Click(tb.Ana, card, today)), "does not know this game")
	})
}
