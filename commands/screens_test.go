package commands_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

// What a stranger can tell from a screen, and the ways on from it.

func TestAScoreboardTeachesAndThenGetsOutOfTheWay(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		m := tb.Pitch(tb.Ana, "127")
		tb.Says(m, "secret number", "anyone can press **Guess**", "`1  127  1S 2B` 🟩🟡🟡\n", "7 guesses left to win")
		tb.Says(m, "right place", "wrong place")
		tb.Lacks(m, tb.Ana.Mention(), "draw")

		outs := Outs(8)
		tb.Lacks(tb.Pitch(tb.Ana, outs[:3]...), "right place", "draw")
		tb.Says(tb.Pitch(tb.Ana, outs[3:6]...), "1 guess left to win", "then 3 more for a draw")
		tb.Says(tb.Pitch(tb.Ana, outs[6:]...), "too late to win: 2 guesses left for a draw")

		end := tb.Pitch(tb.Ben, "172")
		tb.Says(end, "\n## 🤝", "🟩🟡🟡 "+tb.Ana.Mention(), "🟩🟩🟩 "+tb.Ben.Mention())
		tb.Lacks(end, "-# ")
	})
}

func TestTheLegendUsesALanguagesOwnWords(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Ana.Locale = "ru"
		tb.Says(tb.Slash(tb.Ana, "baseball").Message, "🟩 бык", "🟡 корова")
	})
}

func TestARunningBoardHasFourLinesAtMostAndItsRuleGoes(t *testing.T) {
	At(t, func(tb *Table) {
		next := tb.Posted(tb.Press(tb.Ben, tb.Play(tb.Challenge(), DrawnGame...), "Try Vanishing"))
		tb.Says(next, "erases your oldest")
		next = tb.Play(next, 1, 2, 3, 5)
		tb.Lacks(next, "erases your oldest")
		next = tb.Play(next, 4, 6, 8)
		Want(tb, "the board", next.Content, fmt.Sprintf("**X** %[1]s  **0–0**  **O** %[2]s · 1 draw\n%[2]s to move as **O** · ⏱️\u00a0<t:%[3]d:R>\n"+
			"⏳ 2 vanishes on this move\n-# Last move: X on 8 · X: 3 4 8 · O: 2 5 6", tb.Ben.Mention(), tb.Ana.Mention(), tb.Deadline(next).Unix()))
	})
}

func TestAFinishedBoardSaysWhichCellTheComputerWonWith(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, "Perfect")
		tb.Says(tb.Play(m, 1, 2, 4), "🏆 "+fakediscord.Bot.Mention(), "Last move: O on 7")
	})
}

func TestReplayMarksTheBetterCells(t *testing.T) {
	At(t, func(tb *Table) {
		marked := func(m Message) (labels string) {
			for _, cell := range Cells(m) {
				if cell.Emoji != nil {
					labels += cell.Emoji.Name + cell.Label
				}
			}
			return labels
		}
		replay := tb.Whispered(tb.Press(tb.Ben, tb.Beat(tb.Ana, tb.Ben), "Replay"))
		tb.Says(replay, "Cell 5 would have")
		Want(tb, "at the mistake", marked(replay), "💡5")
		Want(tb, "at the start", marked(tb.Edited(tb.Press(tb.Ben, replay, "Start"))), "")
	})
}

func TestGamesAgainstOnePersonAreToldApart(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Play(tb.Challenge(), 1, 5)
		tb.Choose(tb.Ana, tb.Challenge(), "Vanishing")
		tb.Throw(tb.Duel(), "123", "123")
		tb.Whispered(tb.Slash(tb.Ana, "games"), "Classic · Move 2: O on cell 5", "Vanishing · The empty board", "3 digits · 1 inning")
	})
}

func TestTheDuelAndNotesHaveATitleAndGuessFirstAndTheLegendStandsOnce(t *testing.T) {
	At(t, func(tb *Table) {
		duel := tb.Throw(tb.Duel(), "123")
		tb.Says(duel, "Baseball duel", "right place")
		Want(tb, "the duel's buttons", Labels(duel), "Guess, Resign, My secret, Notes")
		notes := tb.Whispered(tb.Press(tb.Ana, duel, "Notes"), "**Notes**")
		tb.Lacks(notes, "right place")
		Want(tb, "the first button of Notes", notes.Controls()[0].Label, "Guess")
	})
}

func TestADrawOffersVanishingAndEitherPlayerSetsARematchUp(t *testing.T) {
	At(t, func(tb *Table) {
		drawn := tb.Play(tb.Challenge(), 5, 1, 9, 3, 2, 8, 4, 6, 7)
		tb.Says(drawn, "## 🤝", "never fills")
		tb.Says(tb.Whispered(tb.Press(tb.Cho, drawn, "Replay")), "Perfect play by both", "(9/9)")
		tb.Whispered(tb.Press(tb.Cho, drawn, "Try Vanishing"), "between other players")

		next := tb.Posted(tb.Press(tb.Ben, drawn, "Try Vanishing"))
		tb.Says(next, "Vanishing", tb.Ben.Mention()+" to move")
		tb.Whispered(tb.Press(tb.Ana, drawn, "Rematch"), "rematch already")
		tb.Whispered(tb.Press(tb.Cho, next, "Options"), "Only the player")

		options := tb.Edited(tb.Press(tb.Ana, tb.Edited(tb.Press(tb.Ana, next, "Options")), "4×4"))
		crossed := tb.Edited(tb.Tap(tb.Ben, next, 5))
		Want(tb, "marks after a click on the old board", Marks(crossed), 0)
		tb.Play(crossed, 16)
		tb.Whispered(tb.Press(tb.Ana, options, "1 day"), "Play has started")
	})
}

func TestReplaySaysThatWhoeverResignedWasWinning(t *testing.T) {
	At(t, func(tb *Table) {
		winning := tb.Confirm(tb.Ana, tb.Play(tb.Challenge(), 1, 2, 5), "Resign")
		tb.Whispered(tb.Press(tb.Ana, winning, "Replay"), "X was winning", "(3/3)")
		level := tb.Confirm(tb.Ana, tb.Play(tb.Challenge(), 1, 5), "Resign")
		tb.Lacks(tb.Press(tb.Ana, level, "Replay").Message, "was winning")
	})
}

func TestARolledBackGameAgainstTheComputerIsNotInTheScore(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Edited(tb.Tap(tb.Ana, tb.Slash(tb.Ana, "tictactoe", Opponent(fakediscord.Bot)).Message, 1))
		m = tb.Edited(tb.Pick(tb.Ana, tb.Edited(tb.Press(tb.Ana, m, "History")), "0"))
		m = tb.Confirm(tb.Ana, tb.Edited(tb.Tap(tb.Ana, m, 1)), "Resign")
		tb.Says(m, "not counted")
		tb.Says(tb.Posted(tb.Press(tb.Ana, m, "Rematch")), "**0–0**")
	})
}

func TestSomeoneWhoseOpponentIsBlockedIsToldAndLeavesWithNoResult(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Play(tb.Challenge(), 1, 2, 3)
		resign := tb.Whispered(tb.Press(tb.Ana, m, "Resign"), "counts as a loss")
		blocked := tb.Edited(tb.Press(tb.Cho, tb.Moderation(tb.Ben), "Block"))
		tb.Whispered(tb.Tap(tb.Ana, m, 5), "can no longer play")
		leave := tb.Whispered(tb.Press(tb.Ana, m, "Resign"), "no result")

		unblocked := tb.Edited(tb.Press(tb.Cho, blocked, "Unblock"))
		tb.Whispered(tb.Press(tb.Ana, leave, "Yes"), "moved on")
		tb.Press(tb.Cho, unblocked, "Block")
		tb.Says(tb.Edited(tb.Press(tb.Ana, resign, "Yes")), "no result")
		LetSweep()
		tb.Says(tb.Message(m.ID), "No result")
		tb.Says(tb.Slash(tb.Ana, "stats", Player(tb.Ben)).Message, "No finished games")
	})
}

func TestTheServersRuleReachesTheNextGameUnlessThePlayersChoseTheirOwn(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Pitch(tb.Ana, "172")
		tb.Hide(345)
		ended := tb.Latest(tb.Ana)
		if _, running := Control(ended, "Give up"); running { // 172 was not the secret by chance
			ended = tb.Pitch(tb.Ana, "345")
		}
		duel := tb.Confirm(tb.Ana, tb.Duel(), "Resign")
		race := tb.Confirm(tb.Ana, tb.Race(), "Finish")
		own := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "baseball-race").Message, "No 0")
		own = tb.Confirm(tb.Ana, own, "Finish")

		tb.Set(tb.ServerSettings(), "Numbers", "4 digits")
		tb.Says(tb.Slash(tb.Ben, "baseball").Message, "guess:1729")
		tb.Says(tb.Posted(tb.Fill(tb.Ana, ended, "New game", "1729")), "**1729**")
		tb.Says(tb.Posted(tb.Press(tb.Ana, duel, "Rematch")), "4 different digits")
		tb.Says(tb.Posted(tb.Press(tb.Ana, race, "Next round")), "4 different digits")
		tb.Says(tb.Posted(tb.Press(tb.Ana, own, "Next round")), "3 different digits · No 0")
	})
}

func TestANumberTypedByARacerOrByADuellistWhoOwesASecretIsAskedAbout(t *testing.T) {
	At(t, func(tb *Table) {
		duel := tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message
		asked := tb.Whispered(tb.Slash(tb.Ben, "baseball", Guess("349")), "Which game")
		tb.Says(tb.Edited(tb.Press(tb.Ben, asked, "secret")), "Your secret is **349**")
		tb.Whispered(tb.Press(tb.Ben, asked, "channel"), "played already")
		LetSweep()
		tb.Says(tb.Message(duel.ID), "Waiting for "+tb.Ana.Mention())

		tb.RunIn(tb.Race(), tb.Cho, "345")
		asked = tb.Whispered(tb.Slash(tb.Cho, "baseball", Guess("127")), "Which game")
		tb.Says(tb.Edited(tb.Press(tb.Cho, asked, "My race")), "`2  127  1S 2B`")
		for _, m := range tb.Messages(tb.Here, User{}) {
			Want(tb, "a number is in public", Shows(m, "349") || Shows(m, "127"), false)
		}
	})
}

func TestAGameStartedOnAnOlderRulesCardIsTheNewestMessage(t *testing.T) {
	At(t, func(tb *Table) {
		for _, wait := range []time.Duration{0, time.Hour} {
			tb := tb.In(tb.Here.Server)
			older := tb.Slash(tb.Ana, "baseball").Message
			tb.Slash(tb.Ben, "baseball")
			time.Sleep(wait)
			tb.Posted(tb.Fill(tb.Ana, older, "Guess", "172"))
		}
	})
}

func TestUnderTidyAGameIsOneMessage(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.Says(tb.Set(tb.ServerSettings(), "More", "Tidy on"), "**Tidy**: on")
		tb.Deal(172)
		end := tb.Pitch(tb.Ana, append(Outs(4), "172")...)
		tb.Within(10*time.Second, "one message is left", func() bool { return len(tb.Messages(tb.Here, User{})) == 1 })
		Want(tb, "the message", tb.Latest(User{}).ID, end.ID)
	})
}

func TestTheCardThatAskedIsCurrentAfterTheYes(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Challenge()
		older, newer := tb.Moderation(tb.Ana), tb.Moderation(tb.Ana)
		tb.Says(tb.Confirm(tb.Cho, older, "Close games"), "Running games here: 0")
		tb.Says(tb.Message(newer.ID), "Running games here: 1")

		more := func() Message { return tb.Edited(tb.Press(tb.Cho, tb.ServerSettings(), "More")) }
		older, newer = more(), more()
		tb.Says(tb.Confirm(tb.Cho, older, "New season"), "**Season**: 2")
		tb.Says(tb.Message(newer.ID), "**Season**: 1")
	})
}

func TestSettingsGiveOneTimeForTheNextNumber(t *testing.T) {
	At(t, func(tb *Table) {
		card := tb.Edited(tb.Fill(tb.Cho, tb.ServerSettings(), "Time zone", "South Korea"))
		Want(tb, "times", strings.Count(card.Content, "<t:"), 1)
		tb.Says(card, fmt.Sprintf("<t:%d:f>", tb.Now().Add(12*time.Hour).Round(time.Hour).Unix()))
	})
}

func TestLengthsOfTurnAreInOrderAndHelpPromisesNoReminderWhereTheyAreOff(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Press(tb.Cho, tb.Set(tb.ServerSettings(), "Turn length", "3 days"), "reminders off")
		labels := Labels(tb.Press(tb.Ana, tb.Challenge(), "Options").Message)
		Want(tb, "turns", labels, "● Classic, Vanishing, 4×4, 1 hour, 1 day, ● 3 days, Back")
		tb.Lacks(tb.Press(tb.Ana, tb.Slash(tb.Ana, "help").Message, "Tic-tac-toe").Message, "reminder")
	})
}

func TestThereIsNoChartOfOneBar(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		today := tb.Press(tb.Ana, tb.Daily(tb.Ana, "345", "172"), "Today").Message
		tb.Says(today, "**1** · 2 innings")
		tb.Lacks(today, "█")
		tb.Lacks(tb.Slash(tb.Ana, "stats").Message, "█")
	})
}

func TestAYesWithinSevenTenthsOfASecondDoesNothing(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		tb.Deal(172)
		tb.Cho.Manager, tb.Cho.Moderator = true, true
		more := func() Message { return tb.Press(tb.Cho, tb.ServerSettings(), "More").Message }
		for _, ask := range []func() Response{
			func() Response { return tb.Press(tb.Cho, tb.Pitch(tb.Cho, "345"), "Give up") },
			func() Response {
				return tb.Press(tb.Cho, tb.Play(tb.Slash(tb.Cho, "tictactoe", Opponent(tb.Ben)).Message, 1, 2), "Resign")
			},
			func() Response { return tb.Press(tb.Cho, tb.Slash(tb.Cho, "baseball-race").Message, "Finish") },
			func() Response { return tb.Press(tb.Cho, more(), "New season") },
			func() Response { return tb.Press(tb.Cho, tb.Moderation(tb.Ben), "Erase") },
			func() Response { return tb.Slash(tb.Cho, "forget-me") },
		} {
			question := tb.Whispered(ask())
			yes, _ := Control(question, "Yes")
			time.Sleep(690 * time.Millisecond)
			Want(tb, "the answer to "+yes.Label, tb.Must(tb.Click(tb.Cho, question, yes)).Callback, fakediscord.DeferredUpdate)
			time.Sleep(10 * time.Millisecond)
			Want(tb, "the question", tb.Message(question.ID).Content, question.Content)
			Want(tb, "buttons after a Yes in time", Labels(tb.Edited(tb.Must(tb.Click(tb.Cho, question, yes)))), "")
		}
	})
}

func TestARematchThatCameToNothingSwapsNoSidesAndLeavesNoOptions(t *testing.T) {
	At(t, func(tb *Table) {
		next := tb.Posted(tb.Press(tb.Ana, tb.Beat(tb.Ana, tb.Ben), "Rematch"))
		again := tb.Posted(tb.Press(tb.Ana, tb.Edited(tb.Press(tb.Ana, next, "Cancel")), "Rematch"))
		tb.Says(again, tb.Ben.Mention()+" to move as **X**", "**0–1**")
		tb.Says(tb.Posted(tb.Press(tb.Ana, tb.Idle(again), "Rematch")), tb.Ben.Mention()+" to move as **X**", "**0–1**")

		drawn := tb.Play(tb.Challenge(), DrawnGame...)
		tb.Press(tb.Ben, tb.Posted(tb.Press(tb.Ben, drawn, "Try Vanishing")), "Cancel")
		tb.Lacks(tb.Posted(tb.Press(tb.Ben, drawn, "Rematch")), "Vanishing")
	}, ShortTurn)
}

func TestTwoTapsOnAnAnswerToWhichGameAreOneGuess(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		tb.Duel()
		asked := tb.Whispered(tb.Slash(tb.Ana, "baseball", Guess("172")), "Which game")
		tb.Says(tb.Posted(tb.Press(tb.Ana, asked, "channel")), "🏆")
		tb.Whispered(tb.Press(tb.Ana, asked, "channel"), "played already")
		isNewGame := func(m Message) bool { return strings.Contains(m.Content, "New game") }
		Want(tb, "a new game has started", slices.ContainsFunc(tb.Messages(tb.Here, User{}), isNewGame), false)
	})
}

func TestARulesCardsOldGuessStartsNoGameAboveTheLastResult(t *testing.T) {
	At(t, func(tb *Table) {
		card := tb.Slash(tb.Ana, "baseball").Message
		tb.Edited(tb.Fill(tb.Ana, card, "Guess", "908"))
		tb.Hide(172)
		tb.Says(tb.Pitch(tb.Ben, "172"), "🏆")
		time.Sleep(10 * time.Second)
		tb.Says(tb.Posted(tb.Fill(tb.Ana, card, "Guess", "345")), "345")
	})
}

func TestARulesCardsOldButtonsDoNotCoverTheGameThatWasPlayedOnIt(t *testing.T) {
	At(t, func(tb *Table) {
		card := tb.Slash(tb.Ana, "baseball").Message
		options := tb.Edited(tb.Press(tb.Ana, card, "Options"))
		game := tb.Edited(tb.Press(tb.Ana, tb.Edited(tb.Press(tb.Ana, options, "No 0")), "Back"))
		tb.Hide(172)
		tb.Says(tb.Edited(tb.Fill(tb.Ana, game, "Guess", "172")), "🏆")
		LetSweep()
		tb.Whispered(tb.Press(tb.Ben, card, "Options"), "is over")
		tb.Whispered(tb.Press(tb.Ben, options, "4 digits"), "is over")
		tb.Says(tb.Message(card.ID), "🏆")
	})
}
