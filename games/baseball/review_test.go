package baseball

import (
	"fmt"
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

func TestSkillDoesNotDependOnTheSecret(t *testing.T) {
	want := reviewOf(t, DefaultRule, 456, 123, 457)[1].Skill
	for _, secret := range possible(DefaultRule, []Inning{{Guess: 123}}) {
		if got := reviewOf(t, DefaultRule, secret.number, 123, 457)[1].Skill; got != want {
			t.Errorf("at %v the skill is %v, want %v", secret.number, got, want)
		}
	}
}

func plainLeaves(left []packed, guess Number) (mean float64) {
	for _, secret := range left {
		mean += float64(len(plainFitting(left, pack(guess), secret.call(pack(guess))))) / float64(len(left))
	}
	return mean
}

func plainSkill(all, left []packed, guess packed, lastChance bool) float64 {
	worth := func(guess packed) float64 {
		entropy, winning := plainWorth(left, guess)
		return entropy + winning
	}
	best, blind := plainBest(all, left), 0.0
	if lastChance {
		best = plainBest(left, left)
	}
	for _, other := range all {
		blind += worth(other) / float64(len(all))
	}
	switch {
	case lastChance && !slices.Contains(left, guess):
		return 0
	case worth(guess) > best-1e-9:
		return 100
	case worth(guess) <= blind:
		return 0
	}
	return 100 * (worth(guess) - blind) / (best - blind)
}

// holds reports whether a lesson's advice is borne out by the numbers that were left.
func (l Lesson) holds(left []packed, lastChance bool) bool {
	advice := l.Advice
	onlyBetterFits := slices.Contains(left, pack(advice.Better)) && !slices.Contains(left, pack(l.Guess))
	switch {
	case advice.Reason == NoAdvice:
		return true
	case l.won(), l.Grade <= Best:
		return false
	case advice.Reason == OnlyOneLeft:
		return onlyBetterFits && len(left) == 1
	case advice.Reason == CouldWin:
		return onlyBetterFits && len(left) > 1
	}
	const rounding = 0.0501
	return !lastChance && advice.BetterLeaves < advice.GuessLeaves &&
		math.Abs(advice.BetterLeaves-plainLeaves(left, advice.Better)) < rounding &&
		math.Abs(advice.GuessLeaves-plainLeaves(left, l.Guess)) < rounding
}

func TestEveryFigureAndAllAdviceMatchAPlainCalculation(t *testing.T) {
	reasons := map[Reason]int{}
	for _, rule := range everyRule() {
		random := rand.New(rand.NewPCG(uint64(rule.Code()), 1))
		all := plainNumbers(rule)
		for range map[int]int{3: 60, 4: 4}[rule.Digits] {
			// A third of the guesses fit the calls, and the others are any number.
			secret := all[random.IntN(len(all))]
			var guesses []Number
			for left := all; len(guesses) < LastInning && !slices.Contains(guesses, secret.number); {
				from := [][]packed{all, all, left}[random.IntN(3)]
				guess := from[random.IntN(len(from))]
				guesses = append(guesses, guess.number)
				left = plainFitting(left, guess, secret.call(guess))
			}
			left, said := all, map[[2]int]bool{}
			for i, lesson := range reviewOf(t, rule, secret.number, guesses...) {
				guess, lastChance := pack(guesses[i]), i+1 == 8 || i+1 == 11
				rated, skill := i > 0 && (len(left) > 1 || guess != secret), 0.0
				if rated {
					skill = plainSkill(all, left, guess, lastChance)
				}
				luck := plainLuck(left, guess, secret)
				if math.Abs(lesson.Skill-skill) > 1e-6 || math.Abs(lesson.Luck-luck) > 1e-6 || rated != (lesson.Grade != Unrated) {
					t.Errorf("%v, %v at %v: got %+v, want skill %v and luck %v", rule, guesses, secret.number, lesson, skill, luck)
				}
				about := [2]int{len(left), int(lesson.Advice.Better)}
				if !lesson.holds(left, lastChance) || lesson.Advice.Reason != NoAdvice && said[about] {
					t.Errorf("%v, %v at %v: untrue or repeated advice in %+v", rule, guesses, secret.number, lesson)
				}
				said[about] = true
				reasons[lesson.Advice.Reason]++
				left = plainFitting(left, guess, secret.call(guess))
			}
		}
	}
	if len(reasons) != 4 {
		t.Errorf("the games met only these reasons: %v", reasons)
	}
}

// With -v this prints the figures in docs/computer.md.
func TestSkillTellsCarelessFromCareful(t *testing.T) {
	for _, c := range []struct {
		name   string
		blind  int // guesses, before the level takes over
		level  games.Level
		median int
	}{
		{"Expert", 0, games.Expert, 100},
		{"Normal", 0, games.Normal, 79},
		{"three blind guesses, and then Normal", 3, games.Normal, 52},
		{"Easy", 0, games.Easy, 41},
		{"always blind", LastInning, games.NoLevel, 12},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		var skills, lucks []int
		for _, secret := range DefaultRule.numbers() {
			var innings []Inning
			for guess := Number(0); guess != secret.number && len(innings) < LastInning; {
				if len(innings) < c.blind {
					guess = DefaultRule.Deal(random)
				} else {
					guess = choose(DefaultRule, c.level, innings, random)
				}
				innings = append(innings, inningOf(guess, secret.number))
			}
			if game := Assess(lessonsOf(DefaultRule, innings, nil)); game.IsRated {
				skills, lucks = append(skills, game.Skill), append(lucks, game.Luck)
			}
		}
		slices.Sort(skills)
		slices.Sort(lucks)
		n := len(skills)
		t.Logf("%s: skill %d (%d to %d), luck %d", c.name, skills[n/2], skills[n/10], skills[n*9/10], lucks[n/2])
		if off := skills[n/2] - c.median; off < -4 || off > 4 || c.level == games.Expert && skills[0] != 100 {
			t.Errorf("%s should have a median skill of %d", c.name, c.median)
		}
	}
}

func TestAGuessThatTellsAsMuchIsNotSaidToTellLess(t *testing.T) {
	lesson := reviewOf(t, DefaultRule, 609, 172, 304, 356, 508, 612)[4]
	if lesson.Before != 2 || lesson.Advice.Reason != CouldWin || lesson.Advice.Better != 594 {
		t.Errorf("%+v", lesson)
	}
}

func TestTheLastChancesOfEachGame(t *testing.T) {
	duel := &View{Match: games.Match{Game: games.Duel}}
	duel.Solve(games.First, 4)
	race, daily := &View{Match: games.Match{Game: games.Race}}, &View{Match: games.Match{Game: games.Daily}}
	got := fmt.Sprint(duel.LastChances(games.First), duel.LastChances(games.Second), race.LastChances(games.First), daily.LastChances(games.First))
	if want := "[4 11] [11] [11] [8 11]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAssess(t *testing.T) {
	for _, c := range []struct {
		name    string
		lessons []Lesson
		want    Assessment
	}{
		{"a game with no rated inning", []Lesson{{Luck: 99}}, Assessment{Luck: 99}},
		{"the opening is left out", []Lesson{{Luck: 10}, {Skill: 70.6, Grade: Good, Luck: 20.8}}, Assessment{Skill: 71, Luck: 15, IsRated: true}},
		{"a worse guess is not hidden", []Lesson{{Skill: 100, Grade: Best}, {Skill: 99.5, Grade: Good}}, Assessment{Skill: 99, IsRated: true}},
		{"certain", []Lesson{{Left: []Number{1, 2}}, {Left: []Number{1}}, {Left: []Number{1}}}, Assessment{CertainAfter: 2}},
	} {
		if got := Assess(c.lessons); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}
