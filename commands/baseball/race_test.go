package baseball_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// caughtUp returns a race's board once the guesses so far have had time to show.
func caughtUp(tb *Table, race Message) Message {
	time.Sleep(3 * time.Second)
	return tb.Message(race.ID)
}

func awaitEnd(tb *Table, race Message) Message {
	tb.T.Helper()
	tb.Within(3*Turn, "the race ends", func() bool { return strings.Contains(Labels(tb.Message(race.ID)), "Next round") })
	return tb.Message(race.ID)
}

func TestARaceGoesToTheFewestInningsAndThenTheShorterTime(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		race, dee := tb.Race(), tb.NewUser("dee")
		Want(tb, "buttons", Labels(race), "Guess, Finish, Options")
		slow := tb.RunIn(race, tb.Ana, "127")
		Want(tb, "the call", FirstLine(slow), "**127** · 1 strike, 2 balls")
		tb.Pass(time.Minute)
		tb.Says(tb.Edited(tb.Fill(tb.Ana, slow, "Guess", "172")), "You found it in inning 2, in 1:00")
		tb.Lacks(tb.RunIn(race, tb.Ben, "345", "172"), "127")
		tb.Says(tb.Whispered(tb.Press(tb.Ben, race, "Guess")), "You found it")
		last := tb.RunIn(race, tb.Cho, Outs(11)...)
		tb.Says(last, "your last inning")
		tb.Lacks(last, "172")
		card := tb.RunIn(race, dee, "345", "346")

		board := caughtUp(tb, race)
		tb.Says(board, "✅ "+tb.Ana.Mention()+" · 2 innings", "❌ "+tb.Cho.Mention()+" · 11 innings", "⚾️ "+dee.Mention()+" · 2 innings")
		for _, hidden := range []string{"172", "127", "345", "1 strike", "OUT", "1S"} {
			Want(tb, "the board shows "+hidden, Shows(board, hidden), false)
		}
		tb.Whispered(tb.Press(tb.Ana, board, "Finish"), "still racing")
		tb.Fill(dee, card, "Guess", "172")
		tb.Whispered(tb.Press(tb.Ben, board, "Finish"), "Only the starter")

		board = tb.Confirm(tb.Ana, board, "Finish")
		tb.Says(board, "🏆 "+tb.Ben.Mention(), "the shorter time is ahead", "🥇 "+tb.Ben.Mention()+" · 2 innings · 0:00",
			"🥈 "+tb.Ana.Mention()+" · 2 innings · 1:00", "🥉 "+dee.Mention(), "❌ "+tb.Cho.Mention())
		Want(tb, "public messages", len(tb.Messages(tb.Here, tb.NewUser("onlooker"))), 1)
		tb.Lacks(tb.Whispered(tb.Press(tb.Ana, board, "Review"), "127", "648 →"), "345")
		tb.Whispered(tb.Press(tb.NewUser("late"), board, "Review"), "those who guessed")
		tb.Says(tb.Edited(tb.Press(dee, card, "Guess")), "The race is over", "172")
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "**Baseball race** · 1 race · 1 win")
		tb.Says(tb.Slash(tb.Cho, "stats").Message, "**Baseball race** · 1 race · 0 wins")
		tb.Says(tb.Slash(tb.Cho, "leaderboard").Message, "Baseball race", "🥇 ben · 1 win · average 2.0")
		tb.Recount()
	})
}

func TestARacerSeesOnlyTheirOwnCallsAndRetriesForFree(t *testing.T) {
	At(t, func(tb *Table) {
		race := tb.Race()
		tb.RunIn(race, tb.Ana, "127")
		form := tb.Press(tb.Ben, race, "Guess").Modal
		Want(tb, "parts of a newcomer's form", len(form.Rows), 1)
		tb.InVain(func() (Response, error) { return tb.Submit(tb.Ben, race, form, "127") })
		card := tb.Whispered(tb.Fill(tb.Ben, race, "Guess", "127"), "1 strike, 2 balls", "cost nothing", "Next: inning 2")
		tb.Whispered(tb.Fill(tb.Ben, card, "Guess", "11"), "exactly 3 digits")
		again := tb.Fill(tb.Ben, card, "Guess", "345")
		tb.Redeliver(again)
		tb.Says(caughtUp(tb, race), tb.Ben.Mention()+" · 2 innings")
	})
}

func TestAFullRaceCostsFewEditsAndLeavesNothingBehind(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		race := tb.Race()
		var (
			mu    sync.Mutex
			edits []time.Time
		)
		tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
			if r.Method == http.MethodPatch {
				mu.Lock()
				edits = append(edits, time.Now())
				mu.Unlock()
				time.Sleep(300 * time.Millisecond) // so that guesses overtake it
			}
			return false
		})
		var racing sync.WaitGroup
		for i := range baseball.MaxRacers {
			racing.Go(func() {
				u := tb.NewUser("racer")
				card := tb.RunIn(race, u, "345")
				time.Sleep(time.Second + time.Duration(i)*37*time.Millisecond)
				tb.Says(tb.Edited(tb.Fill(u, card, "Guess", "172")), "Your place: ", " of 200")
			})
		}
		racing.Wait()
		tb.Whispered(tb.Press(tb.Ana, race, "Guess"), "is full")
		tb.Says(caughtUp(tb, race), "Done: 200 of 200", "And 195 more")
		mu.Lock()
		for i := 1; i < len(edits); i++ {
			Want(tb, "edits are 2 s apart", edits[i].Sub(edits[i-1]) >= 2*time.Second, true)
		}
		Want(tb, "the board kept up meanwhile", len(edits) >= 4, true)
		mu.Unlock()
		result := tb.Confirm(tb.Ana, race, "Finish")
		tb.Says(result, "**#10**", "And 190 more")
		next := tb.Posted(tb.Press(tb.Ana, result, "Next round"))
		tb.Says(next, "Done: 0 of 200")
		tb.Whispered(tb.Press(tb.Ben, next, "Guess"), "is full")
	})
}

func TestARaceEndsByItsOwnClockWhichGuessesDoNotRestart(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb = tb.Outside("")
		time.Sleep(Turn)
		race, empty := tb.Race(), tb.In("").Slash(tb.Ana, "baseball-race").Message
		time.Sleep(Turn / 2)
		tb.RunIn(race, tb.Ben, "345", "172")
		tb.RunIn(race, tb.Cho, "345")
		time.Sleep(Turn/2 + time.Second)
		tb.Says(tb.Message(race.ID), "🏆 "+tb.Ben.Mention())
		tb.Says(tb.Message(empty.ID), "Nobody found it. No result.")
		tb.Says(tb.Slash(tb.Cho, "stats").Message, "1 race · 0 wins")
		tb.Says(tb.Slash(tb.Ana, "stats").Message, "No finished games")
	}, ShortTurn)
}

func TestARaceLastsTenMinutesAtMost(t *testing.T) {
	At(t, func(tb *Table) { tb.Says(tb.Race(), fmt.Sprintf("Ends <t:%d:R>", tb.Now().Add(10*time.Minute).Unix())) }, "TURN_TIMEOUT=3h")
}

func TestARaceKeepsTheFairClock(t *testing.T) {
	At(t, func(tb *Table) {
		race, deleted := tb.Race(), tb.In(tb.Here.Server)
		gone := deleted.Race()
		deleted.RunIn(gone, tb.Cho, "172")
		deleted.RunIn(gone, tb.Ana, "345")
		tb.RunIn(race, tb.Ana, "345", "346", "172")
		card := tb.RunIn(race, tb.Ben, "345")
		caughtUp(tb, race)
		tb.Delete(gone.ID)
		tb.Stop()
		time.Sleep(2 * Turn)
		tb.Start()
		time.Sleep(Turn - 2*time.Second)
		tb.Fill(tb.Ben, card, "Guess", "172")
		tb.Says(awaitEnd(tb, race), "🏆 "+tb.Ben.Mention())
		tb.Says(tb.Slash(tb.Cho, "stats").Message, "No finished games")
	}, ShortTurn)
}

func TestAModeratorFinishesEarlyAndNobodyLosesWhoCouldHaveWon(t *testing.T) {
	At(t, func(tb *Table) {
		race, moderator := tb.Race(), tb.NewUser("mod")
		moderator.Moderator = true
		tb.RunIn(race, tb.Ana, "345", "172")
		tb.RunIn(race, tb.Ben, "345")
		tb.RunIn(race, tb.Cho, "345", "346")
		tb.Whispered(tb.Press(moderator, race, "Finish"), "Still racing: 2")
		tb.Says(tb.Confirm(moderator, race, "Finish"), "🏆 "+tb.Ana.Mention())
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "No finished games")
		tb.Says(tb.Slash(tb.Cho, "stats").Message, "1 race · 0 wins")
	})
}

func TestFinishIsJudgedAgainAtYesAndARaceOfOneDoesNotCount(t *testing.T) {
	At(t, func(tb *Table) {
		race := tb.Race()
		asked := tb.Press(tb.Ana, race, "Finish").Message
		card := tb.RunIn(race, tb.Ben, "345")
		tb.Whispered(tb.Press(tb.Ana, asked, "Yes"), "still racing")
		tb.Fill(tb.Ben, card, "Guess", "172")
		tb.Says(tb.Confirm(tb.Ana, race, "Finish"), "🏆 "+tb.Ben.Mention(), "does not count")
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "No finished games")
	})
}

func TestARaceRespectsBlocksAndForgetMe(t *testing.T) {
	At(t, func(tb *Table) {
		race, dee := tb.Race(), tb.NewUser("dee")
		tb.RunIn(race, tb.Ana, "345")
		tb.RunIn(race, dee, "345", "172")
		card := tb.RunIn(race, tb.Ben, "345")
		tb.Press(tb.Cho, tb.Moderation(tb.Ben), "Block")
		tb.Whispered(tb.Press(tb.Ben, card, "Guess"), "has blocked you")
		tb.Press(tb.Ana, tb.Slash(tb.Ana, "forget-me").Message, "Yes")
		tb.Lacks(caughtUp(tb, race), tb.Ana.ID, "No result")
		tb.Says(tb.Confirm(dee, race, "Finish"), "🏆 "+dee.Mention())
		tb.Says(tb.Slash(dee, "stats", Player(tb.Ben)).Message, "No finished games")
		tb.Recount()
	})
}

func TestNextRoundKeepsTheRuleAndATableForTheEvening(t *testing.T) {
	At(t, func(tb *Table) {
		round := func(race Message, order ...User) Message {
			tb.Random.Stack(baseball.Rule{Digits: 4, Zero: games.NoZero}, 1729)
			for i, u := range order {
				tb.RunIn(race, u, slices.Concat([]string{"3456", "3465", "3546"}[:i], []string{"1729"})...)
			}
			tb.Cho.Moderator = true
			return tb.Confirm(tb.Cho, race, "Finish")
		}
		first := tb.Slash(tb.Ana, "baseball-race").Message
		tb.Whispered(tb.Press(tb.Ben, first, "Options"), "Only the player who started")
		first = round(tb.Choose(tb.Ana, first, "4 digits", "No 0"), tb.Ana, tb.Ben, tb.Cho, tb.NewUser("fourth"))

		tb.PressInVain(tb.Ben, first, "Next round")
		time.Sleep(15 * time.Second)
		second := tb.Posted(tb.Press(tb.Ben, first, "Next round"))
		tb.Says(second, "Round 2", "4 different digits · No 0")
		Want(tb, "pings", len(second.Pinged), 0)
		tb.Whispered(tb.Press(tb.Cho, first, "Next round"), second.ID)
		second = round(second, tb.Cho, tb.Ben)
		tb.Says(second, "**Points so far**\n`20` "+tb.Ben.Mention()+" 🥇", "`20` "+tb.Cho.Mention()+" 🥈", "`11` "+tb.Ana.Mention()+" 🥉")

		third := tb.Posted(tb.Press(tb.Cho, first, "Next round"))
		tb.Whispered(tb.Slash(tb.Ben, "games"), "Baseball race")
		tb.Press(tb.Ana, tb.Slash(tb.Ana, "forget-me").Message, "Yes")
		third = round(third, tb.Ben, tb.Cho)
		tb.Says(third, "Round 3", "`31` "+tb.Ben.Mention())
		tb.Lacks(third, tb.Ana.ID, "former")
		tb.Pass(7 * time.Hour)
		tb.Lacks(tb.Posted(tb.Press(tb.Cho, third, "Next round")), "Round")
	})
}

func TestARaceThatDiscordWouldHideIsNotStarted(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Ana.Restricted = true
		tb.Whispered(tb.Outside(tb.NewID()).Slash(tb.Ana, "baseball-race"), "Use External Apps")
		hushed := fakediscord.Channel{ID: tb.NewID(), Server: tb.Here.Server, Hushed: true}
		m := tb.Must(tb.Run(tb.Ben, hushed, "baseball-race")).Message
		LetSweep()
		tb.Says(tb.Message(m.ID), "withdrawn")
	})
}

func TestARaceEndsOnTimeWhilePeopleKeepGuessing(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		time.Sleep(Turn)
		race, began := tb.Race(), time.Now()
		LetSweep()
		tb.RunIn(race, tb.Ana, "345", "172")
		tb.SetFault(func(_ http.ResponseWriter, r *http.Request) bool {
			if r.Method != http.MethodPost {
				time.Sleep(500 * time.Millisecond)
			}
			return false
		})
		var racing sync.WaitGroup
		for i := range 20 {
			racing.Go(func() {
				time.Sleep(Turn/2 + time.Duration(i)*200*time.Millisecond)
				u := tb.NewUser("racer")
				card := tb.RunIn(race, u, "345")
				form := tb.Press(u, card, "Guess").Modal
				for _, typed := range Outs(5)[1:] {
					time.Sleep(4 * time.Second)
					tb.Must(tb.Submit(u, card, form, typed))
				}
			})
		}
		defer racing.Wait()
		tb.Says(awaitEnd(tb, race), "🏆 "+tb.Ana.Mention())
		Want(tb, "how late it ended", max(time.Since(began)-Turn, 3*time.Second), 3*time.Second)
	}, ShortTurn)
}

func TestOneLostReplyAddsAMinuteToARace(t *testing.T) {
	At(t, func(tb *Table) {
		time.Sleep(2 * time.Minute)
		race := tb.Race()
		time.Sleep(110 * time.Second)
		tb.PressInVain(tb.Ben, race, "Guess")
		time.Sleep(55 * time.Second)
		tb.Says(tb.Message(race.ID), "Ends")
		time.Sleep(15 * time.Second)
		tb.Says(tb.Message(race.ID), "Nobody found it")
	}, "TURN_TIMEOUT=2m")
}

func TestACheatGetsNoPlaceOnceBlockedOrClosedOut(t *testing.T) {
	for _, cure := range []string{"Block", "Close games"} {
		t.Run(cure, func(t *testing.T) {
			At(t, func(tb *Table) {
				race, idler := tb.Race(), tb.NewUser("idler")
				tb.RunIn(race, tb.Ben, "172")
				tb.RunIn(race, tb.Ana, "345", "172")
				tb.RunIn(race, idler, "345")
				if asked := tb.Press(tb.Cho, tb.Moderation(tb.Ben), cure).Message; cure != "Block" {
					tb.Press(tb.Cho, asked, "Yes")
				}
				tb.Says(awaitEnd(tb, race), "🏆 "+tb.Ana.Mention(), "🚫 "+tb.Ben.Mention())
				tb.Says(tb.Slash(tb.Ana, "stats", Player(tb.Ben)).Message, "No finished games")
				tb.Says(tb.Slash(idler, "stats").Message, "1 race · 0 wins")
			}, ShortTurn)
		})
	}
}

func TestAReplyThatIsLostDuringAnEditStillAddsItsTime(t *testing.T) {
	At(t, func(tb *Table) {
		time.Sleep(Turn)
		race := tb.Race()
		time.Sleep(Turn - 8*time.Second)
		card := tb.RunIn(race, tb.Ben, "345")
		editing := make(chan struct{}, 9)
		tb.SetFault(func(w http.ResponseWriter, r *http.Request) bool {
			if r.Method == http.MethodPatch {
				editing <- struct{}{}
				time.Sleep(2 * time.Second)
			} else if strings.HasSuffix(r.URL.Path, "/callback") {
				Unavailable(w, r)
				return true
			}
			return false
		})
		<-editing
		guess, _ := Control(card, "Guess")
		_, err := tb.Click(tb.Ben, card, guess)
		Want(tb, "its fate", err, fakediscord.ErrNoResponse)
		tb.Mend()
		time.Sleep(10 * time.Second)
		tb.Says(tb.Message(race.ID), "Ends")
	}, ShortTurn)
}
