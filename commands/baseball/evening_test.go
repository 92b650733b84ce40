package baseball_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"recess/games/baseball"
	. "recess/internal/tabletest"
)

// solveIn has u find the secret of a race in so many innings.
func solveIn(tb *Table, race Message, u User, innings int) {
	tb.T.Helper()
	tb.RunIn(race, u, append(Outs(innings-1), "172")...)
}

func nextRound(tb *Table, last Message, label string) Message {
	tb.T.Helper()
	return tb.Posted(tb.Press(tb.Ana, last, label))
}

// cutShort has a moderator end a round.
func cutShort(tb *Table, round Message) Message {
	tb.T.Helper()
	moderator := tb.NewUser("mod")
	moderator.Moderator = true
	return tb.Confirm(moderator, round, "Finish")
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
		round = nextRound(tb, cutShort(tb, round), "Next round") // nobody guessed, so it is run again
		tb.Says(round, "Round 2 of 3")
		solveIn(tb, round, tb.Cho, 5)
		tb.RunIn(round, tb.Ana, Outs(11)...)
		tb.Whispered(tb.Press(tb.Ana, round, "Finish"), "raced the last round")
		second := cutShort(tb, round) // ben misses it
		tb.Lacks(second, "👑")

		round = nextRound(tb, second, "Next round")
		solveIn(tb, round, tb.Ben, 3)
		solveIn(tb, round, tb.Cho, 5)
		last := cutShort(tb, round)
		tb.Says(last, "Round 3 of 3", "## 👑 "+tb.Cho.Mention()+" is the champion, with 21 points", "\n🏆 "+tb.Ben.Mention())
		tb.Says(last, "`20` "+tb.Ben.Mention()+" 🥈")
		tb.Says(nextRound(tb, last, "New game"), "Round 1 of 3")

		stats := tb.Slash(tb.Cho, "stats").Message
		tb.Says(stats, "3 races · 1 win", "average 5.0 innings")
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
		tb.Says(tb.Confirm(tb.Ana, round, "Finish"),
			"`19` "+tb.Cho.Mention()+" 🥇 · 0:01.503\n`19` "+tb.Ben.Mention()+" 🥈 · 0:31.002", "shorter total time")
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
		tb.RunIn(round, tb.Ben, Outs(11)...)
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
		tb.Whispered(tb.Press(tb.Ben, result, "My place"), "**#12** of 12", "8 points", "`4  172", "The secret was **172**")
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
		for range baseball.MaxRacers {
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

// secondOfThree returns the second round of three, after Ana has beaten Ben in the first.
func secondOfThree(tb *Table) Message {
	round := tb.Choose(tb.Ana, tb.Race(), "3 rounds")
	solveIn(tb, round, tb.Ana, 1)
	solveIn(tb, round, tb.Ben, 5)
	return nextRound(tb, tb.Confirm(tb.Ana, round, "Finish"), "Next round")
}

func TestARoundWaitsForTheLastRoundsRacersAndOneRacerScoresNothing(t *testing.T) {
	At(t, func(tb *Table) {
		round := secondOfThree(tb)
		solveIn(tb, round, tb.Ana, 1)
		tb.Whispered(tb.Press(tb.Ana, round, "Finish"), "raced the last round")
		tb.Says(caughtUp(tb, round), "Done: 1 of 2", tb.Ben.Mention()+" · 0 innings")
		tb.Whispered(tb.Slash(tb.Ben, "baseball", Guess("345")), "Which game")
		tb.Says(awaitEnd(tb, round), "scores nothing", "`11` "+tb.Ana.Mention())
	}, ShortTurn)
}

func TestALeaderWhoIsTakenOutIsNotCrowned(t *testing.T) {
	for name, lastInnings := range map[string]int{"after racing": 1, "without racing": 0} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				round := secondOfThree(tb)
				solveIn(tb, round, tb.Ana, 1)
				solveIn(tb, round, tb.Ben, 9)
				round = nextRound(tb, tb.Confirm(tb.Ana, round, "Finish"), "Next round")
				if lastInnings > 0 {
					solveIn(tb, round, tb.Ana, lastInnings)
				}
				solveIn(tb, round, tb.Ben, 9)
				tb.Press(tb.Cho, tb.Moderation(tb.Ana), "Block")
				tb.Says(tb.Confirm(tb.Ben, round, "Finish"), "👑 "+tb.Ben.Mention(), tb.Ana.Mention()+" · taken out")
			})
		})
	}
}

func TestTheLastRacerWhoIsTakenOutLosesTheirPointsToo(t *testing.T) {
	At(t, func(tb *Table) {
		round := secondOfThree(tb)
		tb.RunIn(round, tb.Ben, "345")
		closeGames(tb, tb.Ana)
		closeGames(tb, tb.Ben)
		closed := caughtUp(tb, round)
		tb.Says(closed, "Closed by a moderator")
		tb.Lacks(closed, "` 7` "+tb.Ben.Mention())
	})
}

func TestALastRoundThatIsClosedCrownsNobodyAndIsRunAgain(t *testing.T) {
	At(t, func(tb *Table) {
		round := secondOfThree(tb)
		solveIn(tb, round, tb.Ana, 5)
		solveIn(tb, round, tb.Ben, 5)
		round = nextRound(tb, tb.Confirm(tb.Ana, round, "Finish"), "Next round")
		solveIn(tb, round, tb.Ben, 1) // which would put him ahead
		solveIn(tb, round, tb.Ana, 9)
		tb.SetLocked(tb.Here, true)
		time.Sleep(2 * Turn)
		tb.SetLocked(tb.Here, false)
		tb.Press(tb.Ana, round, "Guess")
		closed := caughtUp(tb, round)
		tb.Says(closed, "No result")
		tb.Lacks(closed, "👑")
		tb.Says(nextRound(tb, closed, "Next round"), "3 of 3")
	}, ShortTurn)
}

func TestEraseRecordTakesAnEveningsPointsAway(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.AtNoon(172)
		tb.Says(tb.Daily(tb.Ben, "172"), "Streak: 1")
		round := secondOfThree(tb)
		solveIn(tb, round, tb.Cho, 5)
		second := cutShort(tb, round)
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
		tb.Says(table(), "🥇 ana · 11 points\n🥈 ben · 10 points\n", "press **Share**")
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
