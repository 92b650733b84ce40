package baseball

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestCallsOfAllPairs(t *testing.T) {
	for digits, want := range map[int]map[Call]int{
		3: {
			{0, 0}: 120_960, {0, 1}: 145_152, {0, 2}: 36_288, {0, 3}: 1_152,
			{1, 0}: 75_600, {1, 1}: 25_200, {1, 2}: 1_800, {2, 0}: 13_104, {3, 0}: 648,
		},
		4: {
			{0, 0}: 1_451_520, {0, 1}: 5_806_080, {0, 2}: 5_080_320, {0, 3}: 1_064_448, {0, 4}: 36_288,
			{1, 0}: 1_995_840, {1, 1}: 2_993_760, {1, 2}: 898_128, {1, 3}: 33_264,
			{2, 0}: 771_120, {2, 1}: 308_448, {2, 2}: 25_704, {3, 0}: 105_840, {4, 0}: 4_536,
		},
	} {
		got := map[Call]int{}
		for _, secret := range (Rule{Digits: digits}).numbers() {
			var counts [5][5]int
			for _, guess := range (Rule{Digits: digits}).numbers() {
				call := secret.call(guess)
				counts[call.Strikes][call.Balls]++
			}
			for strikes, row := range counts {
				for balls, n := range row {
					if n > 0 {
						got[Call{strikes, balls}] += n
					}
				}
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("%d digits: got %v, want %v", digits, got, want)
		}
	}
}

func TestCalls(t *testing.T) {
	for _, test := range []struct {
		secret, guess Number
		want          Call
	}{
		{142, 172, Call{Strikes: 2}},
		{172, 127, Call{Strikes: 1, Balls: 2}},
		{172, 345, Call{}},
		{1023, 3210, Call{Balls: 4}},
	} {
		if got := pack(test.secret).call(pack(test.guess)); got != test.want {
			t.Errorf("%v against %v: got %+v, want %+v", test.guess, test.secret, got, test.want)
		}
	}
}

func TestDealIsUniform(t *testing.T) {
	const each = 200
	random, dealt := rand.New(rand.NewPCG(1, 1)), map[Number]int{}
	for range 648 * each {
		dealt[DefaultRule.Deal(random)]++
	}
	chiSquare := 0.0
	for _, n := range dealt {
		chiSquare += float64((n-each)*(n-each)) / each
	}
	// With 647 degrees of freedom, a fair deal exceeds 764 once in a thousand seeds.
	all := slices.Sorted(maps.Keys(dealt))
	if len(all) != 648 || all[0] != 102 || all[647] != 987 || chiSquare > 764 {
		t.Errorf("%d secrets from %v to %v, chi-square %.0f", len(all), all[0], all[len(all)-1], chiSquare)
	}
}

var typedNumbers = map[string]error{
	"172": nil, " 172 ": nil, "1 7 2": nil, "1,7,2": nil, "1, 7, 2": nil, "1-7-2": nil, "1–7–2": nil,
	"１７２": nil, "１，７，２": nil, "１\u3000７－２": nil, "1\u00a07\u200b2": nil, "1、7、2": nil,
	"١٧٢": nil, "۱۷۲": nil, "१७२": nil, "๑๗๒": nil, "𝟏𝟟𝟤": nil, "١،٧،٢": nil, "1️⃣7️⃣2️⃣": nil, "1ー7ー2": nil, "1ｰ7ｰ2": nil,

	"112": ErrRepeatedDigit, "171": ErrRepeatedDigit, "100": ErrRepeatedDigit,
	"012": ErrLeadingZero, "000": ErrLeadingZero,
	"": ErrNeedsThree, "12": ErrNeedsThree, "1234": ErrNeedsThree, strings.Repeat("1", 32): ErrNeedsThree,
	"abc": ErrNotDigits, "17x": ErrNotDigits, "1.72": ErrNotDigits, "-172": ErrNotDigits, "+172": ErrNotDigits,
	"17²": ErrNotDigits, "일칠이": ErrNotDigits, "1\xff72": ErrNotDigits,
	strings.Repeat(" ", 30) + "172": ErrTooLong,
}

func TestParse(t *testing.T) {
	for typed, want := range typedNumbers {
		if n, err := (Rule{Digits: 3}).Parse(typed); !errors.Is(err, want) || err == nil && n != 172 {
			t.Errorf("%q: got %v, %v; want %v", typed, n, err, want)
		}
	}
	if _, err := (Rule{Digits: 4}).Parse("172"); !errors.Is(err, ErrNeedsFour) {
		t.Errorf("three digits where four are needed: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for typed := range typedNumbers {
		f.Add(typed, 3)
	}
	f.Add("0 1 2 3", 14)
	f.Fuzz(func(t *testing.T, typed string, code int) {
		rule := RuleOfCode(code)
		if n, err := rule.Parse(typed); err == nil && !slices.Contains(rule.numbers(), pack(n)) {
			t.Errorf("%q was read as the illegal number %v", typed, n)
		}
	})
}
