package baseball

import (
	"slices"

	"recess/games"
)

// A Lesson is what hindsight says of one inning.
type Lesson struct {
	Inning
	Before, After int    // how many numbers were still possible
	Contradicts   int    // the first earlier inning whose call rules the guess out, or 0
	Expert        Number // what Expert would have thrown
}

// ToldNothing reports whether the inning was wasted. A guess that cannot be the
// secret is no mistake in itself, since it may tell more than one that can.
func (l Lesson) ToldNothing() bool {
	return l.After == l.Before && l.Call.Strikes < len(l.Guess.String())
}

// Review goes through a finished match: for each of the two seats, the innings
// thrown at its secret. A running match is refused, since that would be a hint.
func Review(v *View) ([2][]Lesson, error) {
	var review [2][]Lesson
	if !v.Over() {
		return review, games.ErrNotOver
	}
	rule := RuleOf(v.Setup)
	for holder := range review {
		innings := v.against(games.Seat(holder))
		left := rule.numbers()
		for i, inning := range innings {
			lesson := Lesson{Inning: inning, Before: len(left)}
			if i > 0 && review[holder][i-1].Before == len(left) {
				lesson.Expert = review[holder][i-1].Expert // nothing has changed
			} else {
				lesson.Expert = expertGuess(rule, innings[:i], left)
			}
			lesson.Contradicts = 1 + slices.IndexFunc(innings[:i], func(earlier Inning) bool {
				return pack(inning.Guess).call(pack(earlier.Guess)) != earlier.Call
			})
			left = possible(rule, innings[:i+1])
			lesson.After = len(left)
			review[holder] = append(review[holder], lesson)
		}
	}
	return review, nil
}
