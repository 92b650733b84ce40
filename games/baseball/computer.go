package baseball

import (
	"math"
	"math/rand/v2"
	"slices"

	"recess/games"
)

// easyMemory is how many of its latest calls Easy keeps in mind.
const easyMemory = 2

// choose picks the computer's next guess from its own innings, which are all
// that it knows of the secret.
func choose(rule Rule, level games.Level, innings []Inning, random *rand.Rand) Number {
	if level == games.Expert {
		return drawExpertGuess(rule, innings, random)
	}
	recalled := innings
	if level == games.Easy {
		recalled = innings[max(len(innings)-easyMemory, 0):]
	}
	untried := slices.DeleteFunc(possible(rule, recalled), func(p packed) bool {
		return slices.ContainsFunc(innings, func(inning Inning) bool { return inning.Guess == p.number })
	})
	return untried[random.IntN(len(untried))].number
}

// possible returns the numbers that fit every call in innings, smallest first.
func possible(rule Rule, innings []Inning) []packed {
	left := slices.Clone(rule.numbers())
	for _, inning := range innings {
		guess := pack(inning.Guess)
		left = slices.DeleteFunc(left, func(secret packed) bool { return secret.call(guess) != inning.Call })
	}
	return left
}

// drawExpertGuess returns [expertGuess] under a random relabelling, so that a player cannot foresee it.
//
// Guesses that tell as much as each other can still lead to longer or shorter games, so
// drawing among all of them would change Expert's mean and worst case. A relabelling cannot.
func drawExpertGuess(rule Rule, innings []Inning, random *rand.Rand) Number {
	labels := drawRelabelling(rule, innings, random)
	relabelled := slices.Clone(innings)
	for i, inning := range innings {
		relabelled[i].Guess = labels.apply(inning.Guess)
	}
	guess := expertGuess(rule, relabelled, possible(rule, relabelled))
	return labels.undo(guess)
}

// expertGuess returns the guess that tells most about which of left, the numbers that fit innings, is the secret.
// Ties go to a guess that could win, and then to the smallest, which [drawRelabelling] relies on.
//
// The digits that no inning has tried are all alike, so guesses that differ only in
// which of them they use tell as much as each other. It weighs the smallest of each kind.
func expertGuess(rule Rule, innings []Inning, left []packed) Number {
	alike := uint16(1<<10 - 1)
	if rule.Zero != games.ZeroAnywhere {
		alike &^= 1 // the rule sets 0 apart
	}
	for _, inning := range innings {
		alike &^= pack(inning.Guess).present
	}
	var guesses []packed
	for _, guess := range rule.numbers() {
		if guess.takesInOrder(alike, rule.Digits) {
			guesses = append(guesses, guess)
		}
	}
	return mostTelling(guesses, left)
}

// takesInOrder reports whether p, read from the left, takes the digits of a set from the lowest up, and skips none.
func (p packed) takesInOrder(set uint16, digits int) bool {
	for place := digits - 1; place >= 0; place-- {
		digit := uint16(p.placed>>(10*place)) & (1<<10 - 1)
		if lowest := set & -set; digit == lowest {
			set &^= digit
		} else if digit&set != 0 {
			return false
		}
	}
	return true
}

// mostTelling picks the guess whose calls split left with the greatest entropy.
// Ties go to a guess that could win, and then to the earliest.
func mostTelling(guesses, left []packed) Number {
	const tie = 1e-9 // equal splits differ by rounding
	var (
		best       Number
		least      = math.Inf(1)
		bestCanWin bool
	)
	sieves := sievesOf(left)
	costs := make([]float64, len(left)+1) // of a call that leaves so many numbers
	for n := 2; n < len(costs); n++ {
		costs[n] = float64(n) * math.Log(float64(n))
	}
	for _, guess := range guesses {
		sizes := splitBy(guess, sieves)
		cost := 0.0
		for _, row := range sizes {
			for _, n := range row {
				cost += costs[n]
			}
		}
		canWin := sizes[guess.call(guess).Strikes][0] > 0
		if cost < least-tie || cost < least+tie && canWin && !bestCanWin {
			best, least, bestCanWin = guess.number, cost, canWin
		}
		if least == 0 && bestCanWin { // it tells every number apart, so none can do better
			break
		}
	}
	return best
}
