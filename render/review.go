package render

import (
	"fmt"
	"slices"

	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// Review shows what hindsight says of a finished game.
func (s Screen) Review(v *baseball.View, review [2][]baseball.Lesson) *Message {
	text := lines{s.say(locale.ReviewTitle)}
	// Backwards by holder is forwards by guesser.
	for holder, lessons := range slices.Backward(review[:]) {
		if v.Game == games.Duel && len(lessons) > 0 {
			text = append(text, s.say(locale.ReviewAgainst, s.Player(&v.Match, lessons[0].By), baseball.Number(v.Setup.Secrets[holder])))
		}
		for i, lesson := range lessons {
			narrowed := fmt.Sprintf("%s %s → %s", s.inningLine(i, lesson.Inning), s.Language.Number(lesson.Before), s.Language.Number(lesson.After))
			text = append(text, dotted(narrowed, s.say(locale.ExpertThrows, lesson.Expert)))
			if lesson.ToldNothing() {
				text = append(text, small(s.say(locale.ToldNothing)))
			}
		}
	}
	return message(text)
}
