package baseball

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"recess/games"
)

// reviewOf returns the lessons of a finished game with those guesses.
func reviewOf(t *testing.T, rule Rule, secret Number, guesses ...Number) []Lesson {
	t.Helper()
	v := &View{}
	v.Setup = games.Setup{Digits: rule.Digits, Zero: rule.Zero}
	v.Result.Ending = games.Drawn
	for _, guess := range guesses {
		v.Innings = append(v.Innings, inningOf(guess, secret))
	}
	review, err := Review(v)
	if err != nil {
		t.Fatal(err)
	}
	return review[games.First]
}

// reviewOfLevel returns the lessons of a game that the computer plays.
func reviewOfLevel(t *testing.T, rule Rule, level games.Level, secret Number, random *rand.Rand) []Lesson {
	t.Helper()
	var guesses []Number
	for _, inning := range play(rule, level, secret, LastInning, random) {
		guesses = append(guesses, inning.Guess)
	}
	return reviewOf(t, rule, secret, guesses...)
}

// The plain functions follow the definitions in docs/computer.md, and share only the call with Review.

func plainNumbers(rule Rule) (all []packed) {
	var extend func(digits []int, value Number)
	extend = func(digits []int, value Number) {
		if len(digits) == rule.Digits {
			if digits[0] == 0 {
				value += zeroFirst
			}
			all = append(all, pack(value))
			return
		}
		zeroBarred := rule.Zero == games.NoZero || rule.Zero == games.ZeroNotFirst && len(digits) == 0
		for digit := range 10 {
			if slices.Contains(digits, digit) || digit == 0 && zeroBarred {
				continue
			}
			extend(append(digits, digit), 10*value+Number(digit))
		}
	}
	extend(nil, 0)
	return all
}

func plainFitting(left []packed, guess packed, call Call) (fitting []packed) {
	for _, secret := range left {
		if secret.call(guess) == call {
			fitting = append(fitting, secret)
		}
	}
	return fitting
}

func plainWorth(left []packed, guess packed) (entropy, winning float64) {
	var counts [50]float64
	for _, secret := range left {
		call := secret.call(guess)
		counts[10*call.Strikes+call.Balls]++
		if secret == guess {
			winning = 1 / float64(len(left))
		}
	}
	for _, count := range counts {
		if count > 0 {
			entropy += count / float64(len(left)) * math.Log2(float64(len(left))/count)
		}
	}
	return entropy, winning
}

// plainBest returns the worth of the guess with the most entropy, and among equals of one that could win.
func plainBest(guesses, left []packed) float64 {
	var most, chance float64
	for _, guess := range guesses {
		entropy, winning := plainWorth(left, guess)
		if entropy > most+1e-11 || entropy > most-1e-11 && winning > chance {
			most, chance = entropy, winning
		}
	}
	return most + chance
}

func plainLuck(left []packed, guess, secret packed) float64 {
	counts := map[Call]int{}
	for _, other := range left {
		if other != guess { // a win leaves none
			counts[other.call(guess)]++
		}
	}
	got, points := counts[secret.call(guess)], 0
	for _, other := range left {
		if would := counts[other.call(guess)]; would > got {
			points += 100
		} else if would == got {
			points += 50
		}
	}
	return float64(points) / float64(len(left))
}

func TestLessonsMatchAPlainCalculation(t *testing.T) {
	for _, rule := range everyRule() {
		random := rand.New(rand.NewPCG(uint64(rule.Code()), 1))
		all := plainNumbers(rule)
		bestOpening := plainBest(all, all)
		for range map[int]int{3: 40, 4: 6}[rule.Digits] {
			// Half of the guesses fit the calls, and the others are any number.
			secret := all[random.IntN(len(all))]
			var guesses []Number
			for left := all; len(guesses) < LastInning && !slices.Contains(guesses, secret.number); {
				from := [][]packed{all, left}[random.IntN(2)]
				guess := from[random.IntN(len(from))]
				guesses = append(guesses, guess.number)
				left = plainFitting(left, guess, secret.call(guess))
			}
			left := all
			for i, lesson := range reviewOf(t, rule, secret.number, guesses...) {
				best := bestOpening
				if i > 0 {
					best = plainBest(all, left)
				}
				guess := pack(guesses[i])
				entropy, winning := plainWorth(left, guess)
				skill := min(100*(entropy+winning)/best, 100)
				luck := plainLuck(left, guess, secret)
				cost := winning == 0 && skill < 100-1e-6 && plainBest(left, left) > entropy+1e-9

				left = plainFitting(left, guess, secret.call(guess))
				var listed []Number
				if len(left) <= 8 && guess != secret {
					for _, number := range left {
						listed = append(listed, number.number)
					}
				}
				near := math.Abs(lesson.Skill-skill) < 1e-9 && math.Abs(lesson.Luck-luck) < 1e-9
				if !near || lesson.ContradictionCost() != cost || !slices.Equal(lesson.Left(), listed) {
					t.Errorf("%v, %v at %v: got %+v, want skill %v, luck %v, cost %t, left %v",
						rule, guesses, secret.number, lesson, skill, luck, cost, listed)
				}
			}
		}
	}
}

// With -v this prints the figures in docs/computer.md.
func TestSkillAndLuckOfEachLevel(t *testing.T) {
	for _, c := range []struct {
		name             string
		level            games.Level
		skill, tolerance float64
	}{
		{"Easy", games.Easy, 66, 3},
		{"Normal", games.Normal, 95, 1.5},
		{"Expert", games.Expert, 100, 0},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		secrets := DefaultRule.numbers()
		var skill, luck float64
		for _, secret := range secrets {
			game := Assess(reviewOfLevel(t, DefaultRule, c.level, secret.number, random))
			skill += float64(game.Skill)
			luck += float64(game.Luck)
		}
		skill /= float64(len(secrets))
		luck /= float64(len(secrets))
		t.Logf("%s: skill %.1f, luck %.1f", c.name, skill, luck)
		if math.Abs(skill-c.skill) > c.tolerance || math.Abs(luck-52.5) > 1.5 {
			t.Errorf("%s should have skill %v, and luck 52 or 53", c.name, c.skill)
		}
	}
}

func TestExpertsGuessesScore100UnderEveryRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rule := range everyRule() {
		for range 10 {
			lessons := reviewOfLevel(t, rule, games.Expert, rule.Deal(random), random)
			if Assess(lessons).Skill != 100 || slices.ContainsFunc(lessons, Lesson.ContradictionCost) {
				t.Errorf("%v: %+v", rule, lessons)
			}
		}
	}
}

func TestAnOpeningLikeExpertsScores100UnderEveryRule(t *testing.T) {
	for _, rule := range everyRule() {
		opening := map[int]Number{3: 172, 4: 1729}[rule.Digits]
		_, secret := rule.Range()
		lessons := reviewOf(t, rule, secret, opening)
		if !lessons[0].AsGoodAsExpert() || Assess(lessons).Skill != 100 {
			t.Errorf("%v: %+v", rule, lessons)
		}
	}
}

func TestSkillDoesNotDependOnTheSecret(t *testing.T) {
	want := reviewOf(t, DefaultRule, 456, 123, 457)[1].Skill
	for _, secret := range possible(DefaultRule, []Inning{{Guess: 123}}) {
		if got := reviewOf(t, DefaultRule, secret.number, 123, 457)[1].Skill; got != want {
			t.Errorf("at %v the skill is %v, want %v", secret.number, got, want)
		}
	}
}

func TestWithOneNumberLeftOnlyThatNumberScores(t *testing.T) {
	lessons := reviewOf(t, DefaultRule, 172, 127, 132, 456, 172)
	wasted, won := lessons[2], lessons[3]
	if wasted.Before != 1 || wasted.Skill != 0 || wasted.Luck != 50 || wasted.Expert != 172 {
		t.Errorf("the wasted inning: %+v", wasted)
	}
	if wasted.Contradicts != 1 || !wasted.ContradictionCost() || !slices.Equal(wasted.Left(), []Number{172}) {
		t.Errorf("the wasted inning: %+v", wasted)
	}
	if won.Skill != 100 || won.Luck != 50 || won.Left() != nil {
		t.Errorf("the winning inning: %+v", won)
	}
}

// Expert goes by entropy alone, so a guess that tells a little less but could win may be worth more.
func TestAGuessWorthMoreThanExpertsScores100(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	found := 0
	for range 200 {
		left := plainNumbers(DefaultRule)
		for _, lesson := range reviewOfLevel(t, DefaultRule, games.Normal, DefaultRule.Deal(random), random) {
			entropy, winning := plainWorth(left, pack(lesson.Guess))
			expertEntropy, expertWinning := plainWorth(left, pack(lesson.Expert))
			if entropy+winning > expertEntropy+expertWinning+1e-6 {
				found++
				if lesson.Skill != 100 || !lesson.AsGoodAsExpert() {
					t.Errorf("%+v", lesson)
				}
			}
			left = plainFitting(left, pack(lesson.Guess), lesson.Call)
		}
	}
	if found == 0 {
		t.Error("no guess was worth more than Expert's")
	}
}

func TestAContradictionCostsOnlyIfAFittingNumberWasBetter(t *testing.T) {
	type verdict struct{ asGood, cost bool }
	seen := map[verdict]bool{}
	for _, guess := range DefaultRule.numbers() {
		lesson := reviewOf(t, DefaultRule, 124, 123, guess.number)[1]
		if lesson.Contradicts != 0 {
			seen[verdict{lesson.AsGoodAsExpert(), lesson.ContradictionCost()}] = true
		} else if lesson.ContradictionCost() {
			t.Errorf("a guess that fits: %+v", lesson)
		}
	}
	if len(seen) != 3 || seen[verdict{asGood: true, cost: true}] {
		t.Errorf("got %+v, want every verdict but a cost for a guess that is as good", seen)
	}
}

func TestAReviewIsAlwaysTheSameAndLeftIsACopy(t *testing.T) {
	lessons := reviewOf(t, DefaultRule, 172, 127, 172)
	clear(lessons[0].Left())
	again := reviewOf(t, DefaultRule, 172, 127, 172)
	if !slices.Equal(lessons, again) || !slices.Equal(lessons[0].Left(), []Number{172, 217, 721}) {
		t.Errorf("%+v, and then %+v", lessons, again)
	}
}

func TestCertainAfter(t *testing.T) {
	game := reviewOf(t, DefaultRule, 172, 127, 132, 456, 172)
	for i, lesson := range game {
		if lesson.InningNumber != i+1 {
			t.Errorf("inning %d has the number %d", i+1, lesson.InningNumber)
		}
	}
	for _, c := range []struct {
		name    string
		lessons []Lesson
		want    int
	}{
		{"a whole game", game, 2},
		{"given up before it was certain", game[:1], 0},
		{"given up once it was certain", game[:2], 2},
		{"the guesser who made it certain", []Lesson{game[1], game[3]}, 2},
		{"another guesser", []Lesson{game[0], game[2]}, 2},
		{"found among three", reviewOf(t, DefaultRule, 172, 127, 172), 0},
	} {
		if got := Assess(c.lessons).CertainAfter; got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}

func TestAssessRoundsTheMeans(t *testing.T) {
	for _, c := range []struct {
		name    string
		lessons []Lesson
		want    Assessment
	}{
		{"no lessons", nil, Assessment{}},
		{"to the nearest", []Lesson{{Skill: 80, Luck: 10}, {Skill: 91.2, Luck: 20.8}}, Assessment{Skill: 86, Luck: 15}},
		{"a worse guess is not hidden", []Lesson{{Skill: 100}, {Skill: 100}, {Skill: 99}}, Assessment{Skill: 99}},
		{"a rounding error is no worse guess", []Lesson{{Skill: 100 - 1e-12}}, Assessment{Skill: 100}},
	} {
		if got := Assess(c.lessons); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}
