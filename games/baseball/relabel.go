package baseball

import (
	"math/rand/v2"
	"slices"

	"recess/games"
)

// A relabelling reorders the places of every number and renames its digits. When
// a guess and a secret are both relabelled, the call stays the same.
type relabelling struct {
	places []int // the digit in place places[i], from the left, moves to place i
	digits []int // the digit digits[d] is renamed d
}

func (r relabelling) apply(n Number) Number {
	from := n.digits()
	to := make([]int, len(from))
	for i, place := range r.places {
		to[i] = slices.Index(r.digits, from[place])
	}
	return numberOf(to)
}

func (r relabelling) undo(n Number) Number {
	from := n.digits()
	to := make([]int, len(from))
	for i, place := range r.places {
		to[place] = r.digits[from[i]]
	}
	return numberOf(to)
}

// drawRelabelling picks at random among the relabellings that make the guesses of innings
// as small as they can be, the earliest guess first. Every legal number stays legal.
//
// [expertGuess] takes the smallest of equal guesses, so this turns Expert's innings back into those
// that expertGuess would have played alone. Expert therefore keeps to one plan for a whole game,
// as if it had drawn one relabelling at the start, and yet a match has nothing more to store.
func drawRelabelling(rule Rule, innings []Inning, random *rand.Rand) relabelling {
	untried := random.Perm(10)
	orders := placeOrders(rule)
	random.Shuffle(len(orders), func(i, j int) { orders[i], orders[j] = orders[j], orders[i] })

	var best relabelling
	var smallest []int
	for i, places := range orders {
		var guessed []int // every digit of every guess, with the places reordered
		for _, inning := range innings {
			digits := inning.Guess.digits()
			for _, place := range places {
				guessed = append(guessed, digits[place])
			}
		}
		digits := inOrderOfUse(rule, slices.Concat(guessed, untried))
		renamed := make([]int, len(guessed))
		for at, digit := range guessed {
			renamed[at] = slices.Index(digits, digit)
		}
		if i == 0 || slices.Compare(renamed, smallest) < 0 {
			best, smallest = relabelling{places, digits}, renamed
		}
	}
	return best
}

// inOrderOfUse returns the digits of used without repeats. If the rule sets 0 apart,
// 0 comes first, so that a relabelling does not rename it.
func inOrderOfUse(rule Rule, used []int) []int {
	var digits []int
	if rule.Zero != games.ZeroAnywhere {
		digits = append(digits, 0)
	}
	for _, digit := range used {
		if !slices.Contains(digits, digit) {
			digits = append(digits, digit)
		}
	}
	return digits
}

// placeOrders lists every order of a number's places. If 0 may not come first, the first place stays first.
func placeOrders(rule Rule) [][]int {
	earliest := 0
	if rule.Zero == games.ZeroNotFirst {
		earliest = 1
	}
	orders := [][]int{{0}}
	for place := 1; place < rule.Digits; place++ {
		var longer [][]int
		for _, order := range orders {
			for at := earliest; at <= len(order); at++ {
				longer = append(longer, slices.Insert(slices.Clone(order), at, place))
			}
		}
		orders = longer
	}
	return orders
}
