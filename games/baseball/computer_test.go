package baseball

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"recess/games"
)

// expertInnings plays Expert against every secret that fits innings, and
// returns the guesses that it needs in all and at worst.
func expertInnings(rule Rule, innings []Inning) (total, worst int) {
	guess := choose(rule, games.Expert, innings, nil)
	calls := map[Call]bool{}
	for _, secret := range possible(rule, innings) {
		calls[secret.call(pack(guess))] = true
	}
	for call := range calls {
		sum, most := len(innings)+1, len(innings)+1
		if call.Strikes < rule.Digits {
			sum, most = expertInnings(rule, append(slices.Clip(innings), Inning{Guess: guess, Call: call}))
		}
		total, worst = total+sum, max(worst, most)
	}
	return total, worst
}

func TestExpertOverEverySecret(t *testing.T) {
	for rule, want := range map[Rule][2]int{DefaultRule: {3_186, 7}, {Digits: 4}: {23_429, 7}, {4, games.ZeroAnywhere}: {26_424, 8}} {
		t.Run(fmt.Sprint(rule), func(t *testing.T) {
			t.Parallel()
			if total, worst := expertInnings(rule, nil); [2]int{total, worst} != want {
				t.Errorf("%d guesses, %d at worst; want %v", total, worst, want)
			}
		})
	}
}

func TestExpertsShortListOfOpeningsMissesNothing(t *testing.T) {
	for rule := range legal {
		all := rule.numbers()
		if got, want := expertGuess(rule, all), mostTelling(all, all); got != want {
			t.Errorf("%v: it opens with %v, but %v is best", rule, got, want)
		}
	}
}

// With -v this prints the figures in docs/computer.md.
func TestEasyIsWeakerThanNormal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	mean := func(level games.Level) float64 {
		var solves games.Solves
		for _, secret := range slices.Repeat(Rule{Digits: 3}.numbers(), 5) {
			var innings []Inning
			for len(innings) == 0 || innings[len(innings)-1].Guess != secret.number {
				guess := choose(DefaultRule, level, innings, random)
				innings = append(innings, Inning{Guess: guess, Call: secret.call(pack(guess))})
			}
			solves.Add(len(innings), 1)
		}
		t.Logf("level %d: mean %.2f, worst %d", level, solves.Mean(), len(solves))
		return solves.Mean()
	}
	// Guessing any possible number takes 5.1612 innings on average.
	if easy, normal := mean(games.Easy), mean(games.Normal); normal < 5.05 || normal > 5.27 || easy < normal+2 {
		t.Errorf("Easy takes %.2f innings and Normal %.2f", easy, normal)
	}
}

// One ball leaves the most four-digit numbers, so this is Expert's slowest move.
func BenchmarkExpertsSlowestMove(b *testing.B) {
	innings := []Inning{{Guess: 1234, Call: Call{Balls: 1}}}
	for b.Loop() {
		choose(Rule{Digits: 4}, games.Expert, innings, nil)
	}
}
