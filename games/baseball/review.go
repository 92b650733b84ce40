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

// Review goes through a finished match: for each of the two seats, the innings
// thrown at its secret. A running match is refused, since that would be a hint.
func Review(v *View) ([2][]Lesson, error) {
	var review [2][]Lesson
	if !v.Over() {
		return review, games.ErrNotOver
	}
	for holder := range review {
		innings := v.against(games.Seat(holder))
		left := numbers(v.Setup.Digits)
		for i, inning := range innings {
			lesson := Lesson{Inning: inning, Before: len(left), Expert: expertGuess(v.Setup.Digits, left)}
			lesson.Contradicts = 1 + slices.IndexFunc(innings[:i], func(earlier Inning) bool {
				return pack(inning.Guess).call(pack(earlier.Guess)) != earlier.Call
			})
			left = possible(v.Setup.Digits, innings[:i+1])
			lesson.After = len(left)
			review[holder] = append(review[holder], lesson)
		}
	}
	return review, nil
}
