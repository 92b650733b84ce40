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
		return expertGuess(rule, possible(rule, innings))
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

// expertGuess returns the guess that tells most about which of left is the secret.
func expertGuess(rule Rule, left []packed) Number {
	guesses := rule.numbers()
	if len(left) == len(guesses) {
		// Before any call, every opening is one of these two with its digits
		// renamed: the smallest, which has a zero if any may, and one without.
		guesses = []packed{guesses[0], pack(map[int]Number{3: 123, 4: 1234}[rule.Digits])}
	}
	return mostTelling(guesses, left)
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
	for _, guess := range guesses {
		var sizes [5][5]int
		for _, secret := range left {
			call := secret.call(guess)
			sizes[call.Strikes][call.Balls]++
		}
		cost := 0.0
		for _, row := range sizes {
			for _, n := range row {
				if n > 1 {
					cost += float64(n) * math.Log(float64(n))
				}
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
