package baseball

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"recess/games"
)

// everyRule returns the six rules, always in the same order.
func everyRule() []Rule {
	return slices.SortedFunc(maps.Keys(legal), func(a, b Rule) int { return a.Code() - b.Code() })
}

// play returns the innings of one game by the computer, up to a limit.
func play(rule Rule, level games.Level, secret Number, limit int, random *rand.Rand) []Inning {
	var innings []Inning
	for len(innings) < limit {
		guess := choose(rule, level, innings, random)
		innings = append(innings, inningOf(guess, secret))
		if guess == secret {
			break
		}
	}
	return innings
}

func inningOf(guess, secret Number) Inning {
	return Inning{By: games.Second, Guess: guess, Call: pack(secret).call(pack(guess))}
}

// expertInnings plays Expert against every secret that fits innings, and
// returns the guesses that it needs in all and at worst.
func expertInnings(rule Rule, innings []Inning, random *rand.Rand) (total, worst int) {
	guess := choose(rule, games.Expert, innings, random)
	var calls []Call
	for _, secret := range possible(rule, innings) {
		if call := secret.call(pack(guess)); !slices.Contains(calls, call) {
			calls = append(calls, call)
		}
	}
	for _, call := range calls {
		sum, most := len(innings)+1, len(innings)+1
		if call.Strikes < rule.Digits {
			sum, most = expertInnings(rule, append(slices.Clip(innings), Inning{Guess: guess, Call: call}), random)
		}
		total, worst = total+sum, max(worst, most)
	}
	return total, worst
}

func TestExpertOverEverySecret(t *testing.T) {
	for _, c := range []struct {
		rule         Rule
		seeds        uint64
		total, worst int
	}{
		{DefaultRule, 5, 3_186, 7},
		{Rule{Digits: 4}, 1, 23_429, 7},
		{Rule{4, games.ZeroAnywhere}, 1, 26_424, 8},
	} {
		t.Run(fmt.Sprint(c.rule), func(t *testing.T) {
			t.Parallel()
			for seed := range c.seeds {
				total, worst := expertInnings(c.rule, nil, rand.New(rand.NewPCG(seed, 1)))
				if total != c.total || worst != c.worst {
					t.Errorf("seed %d: %d guesses, %d at worst; want %d and %d", seed, total, worst, c.total, c.worst)
				}
			}
		})
	}
}

// The same calls must leave as many numbers, whether or not Expert's guesses are relabelled.
func TestExpertIsAsStrongRelabelledUnderEveryRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rule := range everyRule() {
		for range 10 {
			drawn := play(rule, games.Expert, rule.Deal(random), LastInning, random)
			var fixed []Inning
			for i, inning := range drawn {
				guess := expertGuess(rule, fixed, possible(rule, fixed))
				fixed = append(fixed, Inning{Guess: guess, Call: inning.Call})
				illegal := rule.judge(pack(inning.Guess))
				if illegal != nil || len(possible(rule, fixed)) != len(possible(rule, drawn[:i+1])) {
					t.Fatalf("%v: %v is no legal relabelling of %v", rule, drawn[:i+1], fixed)
				}
			}
		}
	}
}

func TestExpertOpensWithEveryGuessThatIsAsGood(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rule := range []Rule{DefaultRule, {3, games.ZeroAnywhere}, {3, games.NoZero}} {
		opened, start := map[Number]int{}, newPosition(rule, nil)
		for range 8_000 {
			opened[choose(rule, games.Expert, nil, random)]++
		}
		for _, guess := range rule.numbers() {
			asGood := start.worth(guess.number) > start.worth(start.expert())-tolerance
			if times := opened[guess.number]; asGood != (times > 0) || times > 40 {
				t.Errorf("%v: it opened %d times with %v; as good: %t", rule, times, guess.number, asGood)
			}
		}
	}
}

// With -v this prints the figures in docs/computer.md.
func TestExpertFindsNoSecretMuchSoonerThanAnother(t *testing.T) {
	// Relabelling turns a secret into each other of its kind equally often, so the
	// mean of a kind without relabelling is the mean of each of its secrets with it.
	hasZero := func(n Number) bool { return slices.Contains(n.digits(), 0) }
	kinds := map[bool]games.Solves{}
	for _, secret := range DefaultRule.numbers() {
		var innings []Inning
		for len(innings) == 0 || innings[len(innings)-1].Guess != secret.number {
			guess := expertGuess(DefaultRule, innings, possible(DefaultRule, innings))
			innings = append(innings, inningOf(guess, secret.number))
		}
		solves := kinds[hasZero(secret.number)]
		solves.Add(len(innings), 1)
		kinds[hasZero(secret.number)] = solves
	}
	t.Logf("mean innings: %.2f with a 0, %.2f without", kinds[true].Mean(), kinds[false].Mean())

	random := rand.New(rand.NewPCG(1, 1))
	for _, secret := range []Number{123, 145, 987, 102, 980} {
		var solves games.Solves
		for range 200 {
			solves.Add(len(play(DefaultRule, games.Expert, secret, LastInning, random)), 1)
		}
		if want := kinds[hasZero(secret)].Mean(); math.Abs(solves.Mean()-want) > 0.2 {
			t.Errorf("%v lasts %.2f innings, want %.2f", secret, solves.Mean(), want)
		}
	}
}

func TestExpertsShortListOfGuessesMissesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rule := range everyRule() {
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
			innings := play(DefaultRule, level, secret.number, math.MaxInt, random)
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
		random := rand.New(rand.NewPCG(1, 1))
		var slowest time.Duration
		for i := range innings {
			began := time.Now()
			for range b.N {
				choose(rule, games.Expert, innings[:i], random)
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
