package baseball_test

import (
	"slices"
	"strings"
	"testing"

	"recess/internal/fakediscord"
	. "recess/internal/tabletest"
)

func TestNotesKeepTheirMarksThroughAGuessInEveryGame(t *testing.T) {
	for name, open := range map[string]func(*Table) Message{
		"channel": func(tb *Table) Message { tb.Deal(172); return tb.Pitch(tb.Ana, "345") },
		"daily":   func(tb *Table) Message { tb.AtNoon(172); return tb.Daily(tb.Ana, "345") },
		"race":    func(tb *Table) Message { return tb.RunIn(tb.Race(), tb.Ana, "345") },
		"duel": func(tb *Table) Message {
			m := tb.Slash(tb.Ana, "baseball-duel", Opponent(fakediscord.Bot)).Message
			m = tb.Fill(tb.Ana, m, "Secret", "586").Message
			tb.Execute(`UPDATE matches SET state = json_set(state, '$.setup.secrets[1]', 172, '$.log',
				json('[{"by":0,"play":345},{"by":1,"play":901}]'))`)
			return m
		},
	} {
		t.Run(name, func(t *testing.T) {
			At(t, func(tb *Table) {
				card := tb.Whispered(tb.Press(tb.Ana, open(tb), "Notes"), "`1  345  OUT  `")
				Want(tb, "a legend, where the board has none", strings.Contains(card.Content, "right digit"), name == "race")
				Want(tb, "keys", Labels(card), "Guess, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0")
				for digit := range strings.FieldsSeq("3 7 7 9 9 9") {
					card = tb.Edited(tb.Press(tb.Ana, card, digit))
				}
				const marked = "Guess, 1, 2, ✕ 3, 4, 5, 6, ✓ 7, 8, 9, 0"
				Want(tb, "keys", Labels(card), marked)

				tb.Restart()
				form := tb.Press(tb.Ana, card, "Guess").Modal
				tb.Says(Message{Content: form.Rows[0].Content}, "`1  345", "✓ In: 7 · ✕ Ruled out: 3")
				card = tb.Edited(tb.Must(tb.Submit(tb.Ana, card, form, "127")))
				Want(tb, "call", FirstLine(card), "**127** · 1 strike, 2 balls")
				Want(tb, "keys", Labels(card), marked)

				if name != "duel" { // the computer may have found it by now
					done := tb.Edited(tb.Fill(tb.Ana, card, "Guess", "172"))
					Want(tb, "call", FirstLine(done), "**172** · 3 strikes")
					tb.Lacks(Message{Content: Labels(done)}, "7")
				}
			})
		})
	}
}

func TestTheBoardFollowsAGuessOnNotesAndACardOutlivesNoGame(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		duel := tb.Throw(tb.Duel(), "123")
		tb.Whispered(tb.Press(tb.Cho, duel, "Notes"), "between other players")
		anas, bens := tb.Press(tb.Ana, duel, "Notes").Message, tb.Press(tb.Ben, duel, "Notes").Message
		tb.Lacks(bens, "123")
		tb.Whispered(tb.Press(tb.Ana, anas, "Guess"), "not your turn")
		tb.Edited(tb.Fill(tb.Ben, bens, "Guess", "568"))
		LetSweep()
		tb.Says(tb.Message(duel.ID), "`1  568  1S 2B`", tb.Ana.Mention()+" to guess")

		tb.Confirm(tb.Ben, tb.Message(duel.ID), "Resign")
		for _, label := range []string{"7", "Guess"} {
			over := tb.Edited(tb.Press(tb.Ana, anas, label))
			tb.Says(over, "This game is over", duel.ID, "🏆 "+tb.Ana.Mention())
			Want(tb, "buttons", Labels(over), "Review")
		}
	})
}

func TestQuickTapsOnNotesLoseNoMark(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		stale := tb.Press(tb.Ben, tb.Pitch(tb.Ana, "345"), "Notes").Message
		tb.Press(tb.Ben, stale, "3")
		tb.Press(tb.Ben, stale, "4")
		tb.Redeliver(tb.Press(tb.Ben, stale, "5"))
		card := tb.Edited(tb.Fill(tb.Ben, stale, "Guess", "127"))
		Want(tb, "keys", Labels(card), "Guess, 1, 2, ✕ 3, ✕ 4, ✕ 5, 6, 7, 8, 9, 0")
	})
}

func TestAReviewGivesAVerdict(t *testing.T) {
	At(t, func(tb *Table) {
		tb.Deal(172)
		tb.Pitch(tb.Ana, "345", "127", "346", "189")
		review := tb.Whispered(tb.Press(tb.Cho, tb.Pitch(tb.Ben, "172"), "Review"))
		tb.Says(Message{Content: FirstLine(review)}, "Skill ", "Luck ", "certain after inning 4")
		rows := strings.Split(review.Content, "\n")
		verdict := func(guess string) Message {
			i := slices.IndexFunc(rows, func(row string) bool { return strings.Contains(row, "  "+guess+"  ") })
			return Message{Content: rows[i] + "\n" + rows[i+1]}
		}
		tb.Says(verdict("345"), "648 → 180 "+tb.Ana.Mention())
		tb.Says(verdict("127"), "left: 172 217 721")
		tb.Says(verdict("346"), "3 → 3 · blunder", "172 leaves 1.7, and 346 leaves 3.0")
		tb.Says(verdict("172"), "1 → 1 "+tb.Ben.Mention())
	})
}

func TestTheComputerIsNotReviewed(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "baseball-duel", Opponent(fakediscord.Bot)).Message, "Easy", "4 digits")
		m = tb.Throw(tb.Edited(tb.Fill(tb.Ana, m, "Secret", "9058")), "1729")
		if IsRunning(m) {
			m = tb.Confirm(tb.Ana, m, "Resign")
		}
		review := tb.Whispered(tb.Press(tb.Ana, m, "Review"), "Luck", tb.Ana.Mention())
		tb.Lacks(review, fakediscord.Bot.Mention())
	})
}

func TestALongDuelsReviewHasAPageForEachPlayer(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Choose(tb.Ana, tb.Slash(tb.Ana, "baseball-duel", Opponent(tb.Ben)).Message, "4 digits")
		m = tb.Edited(tb.Fill(tb.Ana, tb.Edited(tb.Fill(tb.Ben, m, "Secret", "6789")), "Secret", "6798"))
		for typed := range strings.FieldsSeq("1023 1024 1025 1026 6023 1027 7023 1028 8023 1823 1083") {
			m = tb.Throw(m, typed, typed)
		}
		review := tb.Whispered(tb.Press(tb.Ben, m, "Review"), tb.Ben.Mention()+" against **6798**", tb.Ana.Mention())
		tb.Says(Message{Content: FirstLine(review)}, tb.Ben.Mention())
		tb.Says(tb.Edited(tb.Press(tb.Ben, review, "other player")), tb.Ana.Mention()+" against **6789**")
	})
}

func TestShareCarriesSkillIfAnInningWasRated(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		tb.Says(tb.Posted(tb.Press(tb.Ana, tb.Daily(tb.Ana, "345", "172"), "Share")), "Skill 100")
		tb.Lacks(tb.Posted(tb.Press(tb.Ben, tb.Daily(tb.Ben, "172"), "Share")), "Skill")
	})
}

func TestAReviewSaysAThingOnceAndNothingUnderAWin(t *testing.T) {
	At(t, func(tb *Table) {
		tb.AtNoon(172)
		lost := tb.Whispered(tb.Press(tb.Ana, tb.Daily(tb.Ana, append([]string{"127", "132"}, Outs(9)...)...), "Review"))
		Want(tb, "times that the one number left is named", strings.Count(lost.Content, "could only be 172"), 1)

		won := tb.Whispered(tb.Press(tb.Ben, tb.Daily(tb.Ben, append(Outs(7), "172")...), "Review"))
		_, underTheWin, _ := strings.Cut(won.Content, "🟩🟩🟩")
		tb.Lacks(Message{Content: underTheWin}, "💡")
	})
}

func TestStatsSayWhetherTheInningsAreImproving(t *testing.T) {
	Everywhere(t, func(tb *Table) {
		solve := func(games, innings int) Message {
			for range games {
				tb.Pass(61e9) // clear of the limit on posts
				tb.Deal(172)
				tb.Pitch(tb.Ana, append(Outs(innings-1), "172")...)
			}
			return tb.Slash(tb.Ana, "stats").Message
		}
		solve(10, 2)
		tb.Lacks(solve(9, 1), "last 10")
		tb.Says(solve(1, 1), "Improving: an average of 1.0 innings in the last 10 games, from 2.0")
		tb.Says(solve(8, 1), "Steady: an average of 1.0 innings in the last 10 games, from 1.2")
		tb.Says(solve(3, 4), "Slower: an average of 1.9 innings in the last 10 games, from 1.0")
	})
}
