package baseball

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"recess/games"
)

// Every string of digits is tried, so the list of numbers and the parser must agree on all.
func TestEachRuleHasItsNumbersAndKeepsTheirDigits(t *testing.T) {
	for rule, want := range map[Rule]string{
		{3, games.ZeroNotFirst}: "648 102 987", {3, games.ZeroAnywhere}: "720 012 987", {3, games.NoZero}: "504 123 987",
		{4, games.ZeroNotFirst}: "4536 1023 9876", {4, games.ZeroAnywhere}: "5040 0123 9876", {4, games.NoZero}: "3024 1234 9876",
	} {
		var accepted []packed
		for value := range int(math.Pow10(rule.Digits)) {
			typed := fmt.Sprintf("%0*d", rule.Digits, value)
			if n, err := rule.Parse(typed); err == nil {
				if accepted = append(accepted, pack(n)); n.String() != typed {
					t.Errorf("%s became %s", typed, n)
				}
			}
		}
		smallest, largest := rule.Range()
		if got := fmt.Sprint(len(accepted), smallest, largest); got != want || !slices.Equal(accepted, rule.numbers()) || RuleOfCode(rule.Code()) != rule {
			t.Errorf("%v: got %s, want %s", rule, got, want)
		}
	}
}

func TestALeadingZeroIsCalledLikeAnyDigit(t *testing.T) {
	rule := Rule{3, games.ZeroAnywhere}
	secret, _ := rule.Parse("012")
	for typed, want := range map[string]Call{"012": {3, 0}, "085": {1, 0}, "120": {0, 3}, "312": {2, 0}} {
		if guess, err := rule.Parse(typed); err != nil || pack(secret).call(pack(guess)) != want {
			t.Errorf("%s: got %+v, %v", typed, pack(secret).call(pack(guess)), err)
		}
	}
}

func TestTheRulesStillAcceptARepeat(t *testing.T) {
	m := DefaultRule.Start(1, 7, 172, time.Time{})
	err := errors.Join(Guess(&m, 7, "345", time.Time{}), Guess(&m, 8, "127", time.Time{}), Guess(&m, 8, "127", time.Time{}))
	if inning, number := Tried(&m, 9, "1 2 7"); err != nil || len(m.Log) != 3 || number != 2 || inning.Call != (Call{1, 2}) {
		t.Errorf("%d innings, %v; it was tried in inning %d: %+v", len(m.Log), err, number, inning)
	}
}
