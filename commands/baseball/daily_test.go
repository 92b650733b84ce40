package baseball_test

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

func TestTheDailyNumber(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		midnight := tb.Now().Add(12 * time.Hour).Round(time.Hour).Unix()
		card := tb.Whispered(tb.Slash(tb.Ana, "baseball-daily"), fmt.Sprintf("Next number: <t:%d:f>", midnight))
		tb.Whispered(tb.Slash(tb.Ana, "baseball-daily", Guess("11")), "exactly 3")
		Want(tb, "call", FirstLine(tb.Edited(tb.Fill(tb.Ana, card, "Guess", "127"))), "**127** · 1 strike, 2 balls")
		done := tb.Daily(tb.Ana, "345", "172")
		tb.Says(done, "wins in inning 3.", "Streak: 1 day")
		tb.Says(tb.Daily(tb.Ana, "172"), "played today's number already", "inning 3.")
		tb.Says(tb.In(tb.Here.Server).Daily(tb.Ben, "172"), "wins in inning 1.")
		Want(tb, "what others see so far", len(tb.Messages(tb.Here, tb.Cho)), 0)

		shared := tb.Posted(tb.Press(tb.Ana, done, "Share"))
		Want(tb, "the share", shared.Content, "📅 **Daily number** · June 2 · 3 innings\n"+tb.Ana.Mention()+" · Skill 50\n🟩🟡🟡\n⬛⬛⬛\n🟩🟩🟩")
		Want(tb, "digits shared", Shows(shared, "(127|345|172)"), false)
		tb.Whispered(tb.Press(tb.Ana, done, "Share"), "shared this game already")
		tb.Says(tb.Slash(tb.Ana, "leaderboard").Message, "🥇 ana · 9 points")

		tb.AtNoon(456)
		tb.Says(tb.Daily(tb.Ana, "456"), "Streak: 2 days")
		tb.AtNoon(789)
		tb.AtNoon(102)
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "-# Best streak: 2 days")
		tb.Says(tb.Daily(tb.Ana, "102"), "Streak: 1 day")
		tb.Says(tb.Edited(tb.Press(tb.Ana, card, "Guess")), "wins in inning 3.")

		tb.AtNoon(172)
		lost := tb.Daily(tb.Ana, "345")
		tb.Says(lost, "Streak: 1 day")
		asked := tb.Whispered(tb.Press(tb.Ana, lost, "Give up"), "your streak ends")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "Streak: 1 day")
		gaveUp := tb.Edited(tb.Press(tb.Ana, asked, "Yes"))
		tb.Says(gaveUp, "You gave up.\nThe secret was **172**.")
		tb.Lacks(gaveUp, "Streak", "🏆")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "-# Best streak: 2 days")
	}, "DAILY_TIMEZONE=Asia/Seoul")
}

func TestAToldNumberIsWorthNoMoreThanAnyGuess(t *testing.T) {
	At(t, func(tb *Table) {
		gaveUp := tb.Edited(tb.Press(tb.Ana, tb.Press(tb.Ana, tb.Daily(tb.Ana, "345"), "Give up").Message, "Yes"))
		race := tb.Posted(tb.Slash(tb.Ana, "baseball-race"))
		tb.RunIn(race, tb.Ana, "345")
		daily := regexp.MustCompile(`secret was \*\*(\d+)`).FindStringSubmatch(gaveUp.Content)[1]
		racers := Query[string](tb, `SELECT state ->> '$.round.runs[1].secret' FROM matches WHERE game = 'race'`)
		tb.Says(tb.RunIn(race, tb.Ana, racers), "3 strikes")

		for range 8 {
			friend := tb.NewUser("friend")
			tb.Lacks(tb.Daily(friend, daily), "3 strikes")
			tb.Lacks(tb.RunIn(race, friend, racers), "3 strikes")
		}
		tb.Press(tb.Ana, tb.Slash(tb.Ana, "forget-me").Message, "Yes")
		tb.Lacks(tb.Daily(tb.Ana, daily), "3 strikes")
	})
}

func TestTheDailyNumberAcrossMidnight(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		yesterdays := tb.Daily(tb.Ana, "345")
		tb.Daily(tb.Ben, "172")
		tb.AtNoon(456)

		tb.Says(tb.Daily(tb.Ben, "172"), "`1  172  OUT")
		free := tb.Daily(tb.Ana, "172")
		tb.Says(free, "The number has changed", "Next: inning 1")
		tb.Whispered(tb.Press(tb.Ana, free, "Resume"), "`1  345")
		tb.Says(tb.Daily(tb.Ana, "456"), "wins in inning 1.")
		tb.Says(tb.Edited(tb.Fill(tb.Ana, yesterdays, "Guess", "172")), "wins in inning 2.", "Streak: 2 days")
	}, "DAILY_TIMEZONE=Asia/Seoul")
}

func TestAGuessThatGetsAnApologyCostsNoInning(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		tb.Execute(`ALTER TABLE results RENAME TO away`) // the card's streak is read from it
		tb.Whispered(tb.Slash(tb.Ana, "baseball-daily", Guess("345")), "Sorry")
		tb.Execute(`ALTER TABLE away RENAME TO results`)
		tb.Says(tb.Daily(tb.Ana, "346"), "`1  346", "Next: inning 2")
	})
}

func TestADailyGameIsItsPlayersAlone(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		running, done := tb.Daily(tb.Ana, "345"), tb.Daily(tb.Ben, "172")
		running.Private, done.Private = false, false // as if their buttons had been copied
		tb.Whispered(tb.Press(User{ID: tb.Cho.ID, Moderator: true}, running, "Give up"), "does not know this game")
		tb.Whispered(tb.Press(tb.Cho, done, "Review"), "does not know this game")
		tb.Whispered(tb.Press(tb.Cho, done, "Share"), "does not know this game")
	})
}
