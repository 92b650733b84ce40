package baseball

import (
	"math"
	"sync"
)

// A position is the numbers that fit some innings, and what each guess is worth against them.
type position struct {
	rule   Rule
	left   []packed
	sieves []sieve

	// These two weigh every legal number, so they wait until they are needed.
	expert func() Number  // the smallest of the guesses that Expert might throw
	blind  func() float64 // the mean worth of all guesses
}

func newPosition(rule Rule, innings []Inning) position {
	p := position{rule: rule, left: possible(rule, innings)}
	p.sieves = sievesOf(p.left)
	p.expert = sync.OnceValue(func() Number { return expertGuess(rule, innings, p.left) })
	p.blind = sync.OnceValue(func() float64 {
		sum := 0.0
		for _, guess := range rule.numbers() {
			sum += p.worth(guess.number)
		}
		return sum / float64(len(rule.numbers()))
	})
	return p
}

func (p position) split(guess Number) split { return splitBy(pack(guess), p.sieves) }

func (p position) couldBe(secret Number) bool { return p.split(secret)[p.rule.Digits][0] > 0 }

// worth returns the entropy of a guess's calls, in bits, plus its chance of winning.
func (p position) worth(guess Number) float64 {
	sizes, total := p.split(guess), float64(len(p.left))
	entropy := 0.0
	for _, row := range sizes {
		for _, size := range row {
			if size > 0 {
				chance := float64(size) / total
				entropy -= chance * math.Log2(chance)
			}
		}
	}
	return entropy + float64(sizes[p.rule.Digits][0])/total
}

// leaves returns how many numbers are still possible after a guess, on average and to one decimal.
func (p position) leaves(guess Number) float64 {
	sum := 0
	for _, row := range p.split(guess) {
		for _, size := range row {
			sum += size * size
		}
	}
	return math.Round(10*float64(sum)/float64(len(p.left))) / 10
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
