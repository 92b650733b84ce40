package baseball

import (
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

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

func TestExpertsShortListOfGuessesMissesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rule := range slices.SortedFunc(maps.Keys(legal), func(a, b Rule) int { return a.Code() - b.Code() }) {
		var innings []Inning
		for secret := pack(rule.Deal(random)); len(innings) < 3; {
			left := possible(rule, innings)
			if got, want := expertGuess(rule, innings, left), mostTelling(rule.numbers(), left); got != want {
				t.Errorf("%v after %v: it guesses %v, but %v is best", rule, innings, got, want)
			}
			guess := rule.Deal(random)
			innings = append(innings, Inning{Guess: guess, Call: secret.call(pack(guess))})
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

// costliest returns 11 guesses that make Expert work hard: each tells something, and otherwise
// leaves the most numbers for the most guesses to be weighed against.
func costliest(rule Rule, secret Number) (innings []Inning) {
	for len(innings) < LastInning {
		left := possible(rule, innings)
		var worst Inning
		most, tried := -1, uint16(0)
		for _, inning := range innings {
			tried |= pack(inning.Guess).present
		}
		for _, guess := range rule.numbers() {
			call, kept := pack(secret).call(guess), 0
			for _, other := range left {
				if other.call(guess) == call {
					kept++
				}
			}
			if work := kept * min(1<<bits.OnesCount16(tried|guess.present), 1<<9); kept < len(left) && call.Strikes < rule.Digits && work > most {
				worst, most = Inning{Guess: guess.number, Call: call}, work
			}
		}
		innings = append(innings, worst)
	}
	return innings
}

func BenchmarkCostliest(b *testing.B) {
	rule := Rule{4, games.ZeroAnywhere}
	innings := costliest(rule, 1729)
	b.Run("move", func(b *testing.B) {
		var slowest time.Duration
		for i := range innings {
			began := time.Now()
			for range b.N {
				choose(rule, games.Expert, innings[:i], nil)
			}
			slowest = max(slowest, time.Since(began)/time.Duration(b.N))
		}
		b.ReportMetric(float64(slowest), "ns/op")
	})
	b.Run("review of a duel", func(b *testing.B) {
		duel := &View{Match: games.Match{Setup: games.Setup{Digits: 4, Zero: rule.Zero}, Result: games.Result{Ending: games.Drawn}}}
		for _, inning := range innings {
			duel.Innings = append(duel.Innings, inning, Inning{games.Second, inning.Guess, inning.Call})
		}
		for b.Loop() {
			if _, err := Review(duel); err != nil {
				b.Fatal(err)
			}
		}
	})
}
