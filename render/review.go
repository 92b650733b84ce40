package render

import (
	"fmt"
	"slices"
	"strings"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// Review shows what hindsight says of a finished game. A duel's opens with the innings of one seat.
// If the other's
// do not fit in the message too, a button leads to them.
func (s Screen) Review(v *baseball.View, review [2][]baseball.Lesson, seat games.Seat) *Message {
	// The review is by who held the secret, and the computer holds the only one outside a duel.
	own, other := review[games.First], []baseball.Lesson(nil)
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
	key := lines{small(s.say(locale.ReviewKey))}
	start := slices.Concat(lines{s.assessment(v, own), s.assessment(v, other)}, s.lessons(v, own))
	if whole := message(slices.Concat(start, s.lessons(v, other), key)); fits(whole) {
		return whole
	}
	if len(other) == 0 {
		return message(start) // eleven poor guesses by eleven people can leave no room for the key
	}
	turn := Control{Action: ReviewSeat, Match: v.ID, Arg: int(other[0].By)}
	return message(append(start, key...), row{button(grey, s.say(locale.OtherPlayerButton), turn)})
}

// assessment sums up the innings thrown at one secret, if there were any.
func (s Screen) assessment(v *baseball.View, lessons []baseball.Lesson) string {
	if len(lessons) == 0 {
		return ""
	}
	var certain, player string
	figures := baseball.Assess(lessons)
	if figures.CertainAfter > 0 {
		certain = s.say(locale.CertainAfter, figures.CertainAfter)
	}
	if v.Game == games.Duel {
		player = s.Player(&v.Match, lessons[0].By)
	}
	skill, luck := s.say(locale.Skill, figures.Skill), s.say(locale.Luck, figures.Luck)
	return dotted("**"+dotted(skill, luck)+"**", player, certain)
}

// lessons goes through the innings thrown at one secret.
func (s Screen) lessons(v *baseball.View, lessons []baseball.Lesson) (text lines) {
	if v.Game == games.Duel && len(lessons) > 0 {
		guesser := lessons[0].By
		secret := baseball.Number(v.Setup.Secrets[guesser.Opponent()])
		text = lines{s.say(locale.ReviewAgainst, s.Player(&v.Match, guesser), secret)}
	}
	shared := v.Game == games.Baseball && haveSeveralGuessers(v.Innings)
	for i, lesson := range lessons {
		var guesser string
		if shared {
			guesser = s.Player(&v.Match, lesson.By)
		}
		narrowed := fmt.Sprint(s.Language.Number(lesson.Before), " → ", s.Language.Number(lesson.After))
		text = append(text,
			spaced(s.inningLine(i, lesson.Inning), narrowed, guesser),
			small(s.judgement(lesson), s.misfit(lesson), s.numbersLeft(lesson)))
	}
	return text
}

func (s Screen) judgement(lesson baseball.Lesson) string {
	switch {
	case lesson.AsGoodAsExpert():
		return s.say(locale.AsGoodAsExpert)
	case lesson.Before == 1:
		return s.say(locale.OnlyOneLeft, lesson.Expert)
	case lesson.ToldNothing():
		return dotted(s.say(locale.ToldNothing), s.say(locale.ExpertThrows, lesson.Expert))
	}
	return s.say(locale.WouldTellMore, lesson.Expert)
}

// misfit names the call that ruled the guess out, but only where that cost something.
// A guess that cannot be the secret is often the one that tells most.
func (s Screen) misfit(lesson baseball.Lesson) string {
	if !lesson.ContradictionCost() {
		return ""
	}
	return s.say(locale.CouldNotFit, lesson.Contradicts)
}

// numbersLeft lists the last few, each time that there are fewer.
func (s Screen) numbersLeft(lesson baseball.Lesson) string {
	if lesson.Left() == nil || lesson.ToldNothing() {
		return ""
	}
	var numbers []string
	for _, number := range lesson.Left() {
		numbers = append(numbers, number.String())
	}
	return s.say(locale.NumbersLeft, strings.Join(numbers, " "))
}
