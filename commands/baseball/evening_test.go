package baseball_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "recess/internal/tabletest"
)

// solveIn has u find the secret of a race in so many innings.
func solveIn(tb *Table, race Message, u User, innings int) {
	tb.T.Helper()
	tb.RunIn(race, u, append(Outs(innings-1), "172")...)
}

func nextRound(tb *Table, last Message, label string) Message {
	tb.T.Helper()
	next := tb.Posted(tb.Press(tb.Ana, last, label))
	tb.Hide(172)
	return next
}

func TestThreeRoundsCrownWhoeverTookTheFewestInnings(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		round := tb.Race()
		options := tb.Edited(tb.Press(tb.Ana, round, "Options"))
		tb.Whispered(tb.Press(tb.Ben, options, "5 rounds"), "Only the player")
		round = tb.Choose(tb.Ana, round, "3 rounds")
		tb.Says(round, "Round 1 of 3")
		solveIn(tb, round, tb.Ben, 1)
		solveIn(tb, round, tb.Cho, 5)
		tb.Whispered(tb.Press(tb.Ana, options, "5 rounds"), "no longer be changed")

		round = nextRound(tb, tb.Confirm(tb.Ana, round, "Finish"), "Next round")
		round = nextRound(tb, tb.Confirm(tb.Ana, round, "Finish"), "Next round") // nobody guessed, so it is run again
		tb.Says(round, "Round 2 of 3")
		solveIn(tb, round, tb.Cho, 5) // ben misses it
		second := tb.Confirm(tb.Ana, round, "Finish")
		tb.Lacks(second, "👑")

		round = nextRound(tb, second, "Next round")
		solveIn(tb, round, tb.Ben, 3)
		solveIn(tb, round, tb.Cho, 5)
		last := tb.Confirm(tb.Ana, round, "Finish")
		tb.Says(last, "Round 3 of 3", "## 👑 "+tb.Cho.Mention()+" is the champion, with 21 points", "\n🏆 "+tb.Ben.Mention())
		tb.Says(last, "`20` "+tb.Ben.Mention()+" 🥈")
		tb.Says(nextRound(tb, last, "New game"), "Round 1 of 3")

		stats := tb.Slash(tb.Cho, "stats").Message
		tb.Says(stats, "2 races · 0 wins", "average 5.0 innings")
		tb.Lacks(stats, "loss")
	})
}

func TestTimeBreaksATieOnPoints(t *testing.T) {
	At(t, func(tb *Table) {
		round := tb.Race()
		card := tb.RunIn(round, tb.Ben, "345")
		time.Sleep(30 * time.Second)
		tb.Fill(tb.Ben, card, "Guess", "172")
		solveIn(tb, round, tb.Cho, 3)
		round = nextRound(tb, tb.Confirm(tb.Ana, round, "Finish"), "Next round")
		solveIn(tb, round, tb.Ben, 3)
		solveIn(tb, round, tb.Cho, 2)
		tb.Says(tb.Confirm(tb.Ana, round, "Finish"), "`19` "+tb.Cho.Mention()+" 🥇\n`19` "+tb.Ben.Mention())
	})
}

func TestARoundThatAnEarlierReleaseEndedKeepsItsPoints(t *testing.T) {
	At(t, func(tb *Table) {
		round := tb.Race()
		solveIn(tb, round, tb.Ben, 1)
		solveIn(tb, round, tb.Cho, 2)
		first := tb.Confirm(tb.Ana, round, "Finish")
		tb.Execute(`UPDATE matches SET state = json_remove(state, '$.round.by_innings')`)
		round = nextRound(tb, first, "Next round")
		solveIn(tb, round, tb.Cho, 2)
		tb.Says(tb.Confirm(tb.Ana, round, "Finish"), "`12` "+tb.Cho.Mention(), "` 3` "+tb.Ben.Mention())
	})
}

func TestALargeRaceShowsTenAndEachRacerTheirOwnPlace(t *testing.T) {
	At(t, func(tb *Table) {
		race := tb.Race()
		for range 11 {
			solveIn(tb, race, tb.NewUser("quick"), 1)
		}
		solveIn(tb, race, tb.Ben, 4)
		result := tb.Confirm(tb.Ana, race, "Finish")
		tb.Says(result, "**#10**", "And 2 more")
		tb.Lacks(result, tb.Ben.Mention())
		tb.Whispered(tb.Press(tb.Ben, result, "My place"), "**#12** of 12", "8 points", "`4  172")
	})
}

func closeGames(tb *Table, u User) { tb.Confirm(tb.Cho, tb.Moderation(u), "Close games") }

func TestWithdrawnIsOut(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		race := tb.Race()
		tb.RunIn(race, tb.Ben, "345")
		closeGames(tb, tb.Ana) // the starter, who has not guessed
		tb.Whispered(tb.Press(tb.Ana, race, "Guess"), "done with this race")
		tb.Says(tb.Slash(tb.Ana, "games").Message, "no game")
		closeGames(tb, tb.Ben)
		tb.Says(tb.Message(race.ID), "Closed by a moderator")
	})
}

func TestSomeoneWhoIsForgottenNeitherFillsARaceNorIsARival(t *testing.T) {
	At(t, func(tb *Table) {
		race := tb.Race()
		for range 25 {
			tb.RunIn(race, tb.Ben, "345")
			tb.Press(tb.Ben, tb.Slash(tb.Ben, "forget-me").Message, "Yes")
		}
		solveIn(tb, race, tb.Ana, 1)
		result := tb.Confirm(tb.Ana, race, "Finish")
		tb.Says(result, "A race of one")
		tb.Lacks(result, "former player")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
	})
}

func TestAFinderWhoIsBlockedIsSaidToBeTakenOut(t *testing.T) {
	At(t, func(tb *Table) {
		race := tb.Race()
		solveIn(tb, race, tb.Ben, 1)
		tb.Press(tb.Cho, tb.Moderation(tb.Ben), "Block")
		tb.Says(tb.Confirm(tb.Ana, race, "Finish"), "Nobody who was still in the race", tb.Ben.Mention()+" · taken out")
	})
}

func TestPointsAloneDoNotBringARoundHereAndEraseRecordTakesThemAway(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.AtNoon(172)
		tb.Says(tb.Daily(tb.Ben, "172"), "Streak: 1")
		round := tb.Race()
		solveIn(tb, round, tb.Ben, 1)
		round = nextRound(tb, tb.Confirm(tb.Ana, round, "Finish"), "Next round")
		list := tb.Slash(tb.Ana, "games").Message
		bring, _ := Control(list, "Bring")
		tb.Whispered(tb.Must(tb.Click(tb.Ben, round, bring)), "between other players")

		solveIn(tb, round, tb.Cho, 5)
		second := tb.Confirm(tb.Ana, round, "Finish")
		round = nextRound(tb, second, "Next round")
		tb.Confirm(tb.Cho, tb.Moderation(tb.Ben), "Erase record")
		tb.Lacks(tb.Message(second.ID), tb.Ben.Mention())
		solveIn(tb, round, tb.Cho, 5)
		tb.Lacks(tb.Confirm(tb.Ana, round, "Finish"), tb.Ben.Mention())
		tb.Lacks(tb.Slash(tb.Ben, "baseball-daily").Message, "Streak")
	})
}

func TestAnOldBoardLeadsThroughTwentyRoundsAtMost(t *testing.T) {
	At(t, func(tb *Table) {
		first := tb.Confirm(tb.Ana, tb.Race(), "Finish")
		won := tb.Beat(tb.Ben, tb.Cho)
		last, cancelled := first, won
		for range 21 {
			tb.Pass(time.Minute)
			last = tb.Confirm(tb.Ana, nextRound(tb, last, "Next round"), "Finish")
			cancelled = tb.Edited(tb.Press(tb.Ben, tb.Posted(tb.Press(tb.Ben, cancelled, "Rematch")), "Cancel"))
		}
		tb.Whispered(tb.Press(tb.Ana, first, "Next round"), "latest message")
		tb.Whispered(tb.Press(tb.Ben, won, "Rematch"), "latest message")
	})
}

func TestSharedDailyGamesScoreOverTheSeasonAndInviteTheChannel(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		table := func() Message { return tb.Pick(tb.Cho, tb.Slash(tb.Cho, "leaderboard").Message, "daily").Message }
		tb.AtNoon(172)
		shared := tb.Posted(tb.Press(tb.Ana, tb.Daily(tb.Ana, "345", "172"), "Share"))
		tb.Whispered(tb.Press(tb.Ben, shared, "Play"), "Daily number", "8 guesses left")
		tb.Daily(tb.Cho, "172") // who does not share
		tb.AtNoon(172)
		tb.Press(tb.Ana, tb.Daily(tb.Ana, append(Outs(10), "172")...), "Share")
		tb.Press(tb.Ben, tb.Daily(tb.Ben, "345", "172"), "Share")
		tb.Says(table(), "🥇 ana · 11 points\n🥈 ben · 10 points\n", "press **Share**", "on trust")
		tb.Recount()

		tb.Press(tb.Ana, tb.Slash(tb.Ana, "forget-me").Message, "Yes")
		tb.Says(table(), "🥇 ben")
		tb.Confirm(tb.Cho, tb.Moderation(tb.Ben), "Erase record")
		tb.Lacks(table(), "points")
	})
}

func TestASeasonEndsWithOnePodium(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		ask := func() Message {
			more := tb.Press(tb.Cho, tb.ServerSettings(), "More").Message
			return tb.Whispered(tb.Press(tb.Cho, more, "New season"), "will be posted")
		}
		podiums := func() (found []Message) {
			LetSweep()
			for _, m := range tb.Messages(tb.Here, User{}) {
				if strings.Contains(m.Content, "is over") {
					found = append(found, m)
				}
			}
			return found
		}
		tb.Beat(tb.Ana, tb.Ben)
		tb.Beat(tb.Ben, tb.Ana)
		tb.AtNoon(172)
		tb.Press(tb.Ben, tb.Daily(tb.Ben, "172"), "Share")
		for _, question := range []Message{ask(), ask()} {
			tb.Press(tb.Cho, question, "Yes")
		}
		tb.Press(tb.Cho, ask(), "Yes") // nobody has played in this one
		Want(tb, "podiums", len(podiums()), 1)
		podium := podiums()[0]
		tb.Says(podium, "Season 1", "**Tic-tac-toe**\n🥇 ana, ben · 1 opponent beaten", "**Daily number**\n🥇 ben · 11 points")
		tb.Lacks(podium, "Baseball")
		Want(tb, "pings", fmt.Sprint(podium.Pinged), "[]")
	})
}
