package baseball

import (
	"fmt"
	"slices"
	"strings"

	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/render"
)

// Review shows what hindsight says of a finished game. A duel's opens with the innings of one seat.
// If the other's do not fit in the message too, a button leads to them.
func (s Screen) Review(v *rules.View, review [2][]rules.Lesson, seat games.Seat) *render.Message {
	// The review is by who held the secret, and the computer holds the only one outside a duel.
	own, other := review[games.First], []rules.Lesson(nil)
	if v.Game == games.Duel {
		own, other = review[games.Second], review[games.First]
		if seat == games.Second {
			own, other = other, own
		}
	}
	if len(own) == 0 {
		own, other = other, nil
	}
	if len(own) == 0 {
		return s.Notice(locale.NothingToReview)
	}
	key := render.Lines{render.Small(s.Say(locale.ReviewKey))}
	start := slices.Concat(render.Lines{s.assessment(v, own), s.assessment(v, other)}, s.lessons(v, own))
	if whole := render.Compose(slices.Concat(start, s.lessons(v, other), key)); render.Fits(whole) {
		return whole
	}
	if len(other) == 0 {
		return render.Compose(start) // eleven poor guesses by eleven people can leave no room for the key
	}
	turn := render.Control{Action: ReviewSeat, Match: v.ID, Arg: int(other[0].By)}
	return render.Compose(append(start, key...), render.Row{render.Button(render.Grey, s.Say(locale.OtherPlayerButton), turn)})
}

// assessment sums up the innings thrown at one secret, if there were any.
func (s Screen) assessment(v *rules.View, lessons []rules.Lesson) string {
	if len(lessons) == 0 {
		return ""
	}
	var certain, player string
	figures := rules.Assess(lessons)
	if figures.CertainAfter > 0 {
		certain = s.Say(locale.CertainAfter, figures.CertainAfter)
	}
	if v.Game == games.Duel {
		player = s.Player(&v.Match, lessons[0].By)
	}
	return render.Dotted("**"+render.Dotted(s.skill(figures), s.Say(locale.Luck, figures.Luck))+"**", player, certain)
}

func (s Screen) skill(figures rules.Assessment) string {
	if !figures.IsRated {
		return ""
	}
	return s.Say(locale.Skill, figures.Skill)
}

// lessons goes through the innings thrown at one secret.
func (s Screen) lessons(v *rules.View, lessons []rules.Lesson) (text render.Lines) {
	if v.Game == games.Duel && len(lessons) > 0 {
		guesser := lessons[0].By
		secret := rules.Number(v.Setup.Secrets[guesser.Opponent()])
		text = render.Lines{s.Say(locale.ReviewAgainst, s.Player(&v.Match, guesser), secret)}
	}
	shared := v.Game == games.Baseball && haveSeveralGuessers(v.Innings)
	for i, lesson := range lessons {
		var grade, guesser string
		if lesson.Grade != rules.Unrated {
			grade = s.Say(grades[lesson.Grade])
		}
		if shared {
			guesser = s.Player(&v.Match, lesson.By)
		}
		narrowed := fmt.Sprint(s.Language.Number(lesson.Before), " → ", s.Language.Number(lesson.After))
		text = append(text,
			render.Spaced(s.inningLine(i, lesson.Inning), render.Dotted(narrowed, grade), guesser),
			render.Small(s.advice(lesson), s.numbersLeft(lesson)))
	}
	return text
}

var grades = map[rules.Grade]locale.Text{
	rules.Best: locale.GradeBest, rules.Good: locale.GradeGood, rules.Weak: locale.GradeWeak, rules.Blunder: locale.GradeBlunder,
}

func (s Screen) advice(lesson rules.Lesson) string {
	advice, ruledOut := lesson.Advice, s.Say(locale.CouldNotFit, lesson.Contradicts)
	switch advice.Reason {
	case rules.OnlyOneLeft:
		return render.Dotted(s.Say(locale.OnlyOneLeft, advice.Better), ruledOut)
	case rules.CouldWin:
		return render.Dotted(s.Say(locale.CouldHaveWon, advice.Better, lesson.Before), ruledOut)
	case rules.LeavesFewer:
		return s.Say(locale.LeavesFewer, advice.Better, advice.BetterLeaves, lesson.Guess, advice.GuessLeaves)
	}
	return ""
}

// numbersLeft lists the last few, each time that there are fewer.
func (s Screen) numbersLeft(lesson rules.Lesson) string {
	if lesson.Left == nil || lesson.After == lesson.Before {
		return ""
	}
	var numbers []string
	for _, number := range lesson.Left {
		numbers = append(numbers, number.String())
	}
	return s.Say(locale.NumbersLeft, strings.Join(numbers, " "))
}
