package baseball

import (
	"math"
	"slices"

	"recess/games"
)

const (
	// maxListed is the most numbers that [Lesson.Left] lists.
	maxListed = 8
	// skillTolerance absorbs floating-point rounding, by which the skills of equally good guesses differ.
	skillTolerance = 1e-6
)

// A Lesson is what hindsight says of one inning.
type Lesson struct {
	Inning
	InningNumber  int // from 1, among the innings thrown at the same secret
	Before, After int // how many numbers were still possible
	Contradicts   int // the first earlier inning whose call rules the guess out, or 0

	// Expert is the smallest of the guesses that Expert might have thrown. It is
	// better than the guess only if [Lesson.AsGoodAsExpert] is false.
	Expert Number
	// Skill is the guess's worth as a percentage of Expert's, from 0 to 100. A guess's worth is the entropy
	// of its calls, in bits, plus its chance of winning. Skill depends on the earlier calls, never on the secret.
	Skill float64
	// Luck is the chance, from 0 to 100, that the same guess would have left more
	// numbers than it did. Leaving as many counts as half, and a win leaves none.
	Luck float64

	left              [maxListed]Number // an array, so that a Lesson is comparable
	contradictionCost bool
	certainAfter      int // the inning, this one or an earlier, that first left one number without winning; or 0
}

func (l Lesson) won() bool { return l.Call.Strikes == len(l.Guess.String()) }

// ToldNothing reports whether the inning was wasted. A guess that cannot be the
// secret is no mistake in itself, since it may tell more than one that can.
func (l Lesson) ToldNothing() bool { return l.After == l.Before && !l.won() }

// AsGoodAsExpert reports whether the guess was worth as much as Expert's, or more. If it was not,
// Expert's would have told more, or told as much and could also have won.
func (l Lesson) AsGoodAsExpert() bool { return l.Skill >= 100-skillTolerance }

// ContradictionCost reports whether ignoring the call of inning Contradicts cost anything: the guess
// was not as good as Expert's, and some number that fitted every call would have been worth more.
func (l Lesson) ContradictionCost() bool { return l.contradictionCost }

// Left returns the numbers that were still possible after the inning, smallest first.
// It returns nil if there were more than eight, or if the guess won. The caller owns the slice.
func (l Lesson) Left() []Number {
	if l.After > maxListed || l.won() {
		return nil
	}
	return l.left[:l.After]
}

// Review goes through a finished match: for each of the two seats, the innings
// thrown at its secret. A running match is refused, since that would be a hint.
// The same innings always get the same review.
func Review(v *View) ([2][]Lesson, error) {
	var review [2][]Lesson
	if !v.Over() {
		return review, games.ErrNotOver
	}
	for holder := range review {
		review[holder] = lessonsOf(RuleOf(v.Setup), v.against(games.Seat(holder)))
	}
	return review, nil
}

// lessonsOf reviews the innings thrown at one secret.
func lessonsOf(rule Rule, innings []Inning) []Lesson {
	var lessons []Lesson
	var previous Lesson
	left := slices.Clone(rule.numbers())
	for i, inning := range innings {
		guess := pack(inning.Guess)
		lesson := Lesson{Inning: inning, InningNumber: i + 1, Before: len(left)}
		lesson.Contradicts = 1 + slices.IndexFunc(innings[:i], func(earlier Inning) bool {
			return guess.call(pack(earlier.Guess)) != earlier.Call
		})
		if previous.Before == len(left) {
			lesson.Expert = previous.Expert // the same numbers are left
		} else {
			lesson.Expert = expertGuess(rule, innings[:i], left)
		}
		lesson.score(rule, left)

		left = slices.DeleteFunc(left, func(secret packed) bool { return secret.call(guess) != inning.Call })
		lesson.After = len(left)
		if len(left) <= maxListed {
			for at, number := range left {
				lesson.left[at] = number.number
			}
		}
		lesson.certainAfter = previous.certainAfter
		if lesson.certainAfter == 0 && len(left) == 1 && !lesson.won() {
			lesson.certainAfter = lesson.InningNumber
		}
		lessons = append(lessons, lesson)
		previous = lesson
	}
	return lessons
}

// score sets Skill, Luck and contradictionCost, given the numbers that were possible before the inning.
// Expert and Contradicts must be set already.
func (l *Lesson) score(rule Rule, before []packed) {
	sieves := sievesOf(before)
	// Expert's worth is never 0: its guess either tells two numbers apart, or is the only one left and wins.
	expertWorth := splitBy(pack(l.Expert), sieves).worth(rule, len(before))
	skillOf := func(sizes split) float64 {
		return 100 * min(sizes.worth(rule, len(before))/expertWorth, 1)
	}
	sizes := splitBy(pack(l.Guess), sieves)
	l.Skill = skillOf(sizes)
	l.Luck = sizes.luck(rule, len(before), l.Call)
	if l.Contradicts == 0 || l.AsGoodAsExpert() {
		return
	}
	l.contradictionCost = slices.ContainsFunc(before, func(fitting packed) bool {
		return skillOf(splitBy(fitting, sieves)) > l.Skill+skillTolerance
	})
}

// worth returns the entropy of a guess's calls over total numbers, in bits, plus its chance of winning.
func (s split) worth(rule Rule, total int) float64 {
	entropy := 0.0
	for _, row := range s {
		for _, size := range row {
			if size > 0 {
				chance := float64(size) / float64(total)
				entropy -= chance * math.Log2(chance)
			}
		}
	}
	return entropy + float64(s[rule.Digits][0])/float64(total)
}

// luck returns [Lesson.Luck] for the call that a guess got, out of total numbers.
func (s split) luck(rule Rule, total int, got Call) float64 {
	leftBy := func(call Call) int {
		if call.Strikes == rule.Digits {
			return 0
		}
		return s[call.Strikes][call.Balls]
	}
	worse := 0.0
	for strikes, row := range s {
		for balls, size := range row {
			left := leftBy(Call{strikes, balls})
			switch {
			case left > leftBy(got):
				worse += float64(size)
			case left == leftBy(got):
				worse += float64(size) / 2
			}
		}
	}
	return 100 * worse / float64(total)
}

// An Assessment sums up some lessons.
type Assessment struct {
	// Skill and Luck are the lessons' means, rounded, from 0 to 100.
	// Skill is 100 only if every guess was as good as Expert's.
	Skill, Luck int
	// CertainAfter is the first inning that left one number without winning, whoever threw it.
	// It is 0 if no inning up to the last of the lessons did.
	CertainAfter int
}

// Assess sums up the lessons that [Review] gave for one secret, or any part of
// them, such as one guesser's in a shared game. No lessons give the zero Assessment.
func Assess(lessons []Lesson) Assessment {
	if len(lessons) == 0 {
		return Assessment{}
	}
	var skill, luck float64
	mostSkill, certainAfter := 100, 0
	for _, lesson := range lessons {
		skill += lesson.Skill
		luck += lesson.Luck
		certainAfter = max(certainAfter, lesson.certainAfter)
		if !lesson.AsGoodAsExpert() {
			mostSkill = 99
		}
	}
	mean := func(sum float64) int { return int(math.Round(sum / float64(len(lessons)))) }
	return Assessment{Skill: min(mean(skill), mostSkill), Luck: mean(luck), CertainAfter: certainAfter}
}
