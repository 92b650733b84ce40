package baseball

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"recess/games"
)

// The ways that a typed number can be illegal.
const (
	ErrNotDigits     games.Refusal = "not digits"
	ErrNeedsThree    games.Refusal = "not three digits"
	ErrNeedsFour     games.Refusal = "not four digits"
	ErrLeadingZero   games.Refusal = "a leading zero"
	ErrZero          games.Refusal = "a zero, in a game without"
	ErrRepeatedDigit games.Refusal = "a repeated digit"
	ErrTooLong       games.Refusal = "too long to be a number"
)

// MaxTyped is the most characters that a typed number may have.
const MaxTyped = 32

// Parse reads a number as a person types it, and checks that r allows it.
func (r Rule) Parse(typed string) (Number, error) {
	digits, err := readDigits(typed)
	switch {
	case err != nil:
		return 0, err
	case len(digits) != r.Digits && r.Digits == 4:
		return 0, ErrNeedsFour
	case len(digits) != r.Digits:
		return 0, ErrNeedsThree
	}
	n := numberOf(digits)
	if err := r.judge(pack(n)); err != nil {
		return 0, err
	}
	return n, nil
}

// For returns r with as many digits as the typed guess has, if a game can have that many.
func (r Rule) For(typed string) Rule {
	digits, _ := readDigits(typed)
	if fitted := (Rule{len(digits), r.Zero}); fitted.exists() {
		return fitted
	}
	return r
}

// readDigits takes the digits of any script or keycap emoji, with any spaces, commas or dashes between them.
func readDigits(typed string) (digits []int, err error) {
	if utf8.RuneCountInString(typed) > MaxTyped {
		return nil, ErrTooLong
	}
	const (
		separators = ",、،ー"         // a Japanese keyboard types the last for a hyphen
		keycap     = "\ufe0f\u20e3" // what follows a digit to make it an emoji
	)
	for _, r := range width.Fold.String(typed) {
		switch {
		case unicode.IsDigit(r):
			digits = append(digits, digitValue(r))
		case unicode.In(r, unicode.White_Space, unicode.Cf): // Cf is invisible, and comes with pasting
		case len(digits) > 0 && (strings.ContainsRune(separators+keycap, r) || unicode.Is(unicode.Dash, r)):
		default:
			return nil, ErrNotDigits
		}
	}
	return digits, nil
}

// digitValue relies on Unicode keeping each script's digits together, in order from 0 to 9.
func digitValue(digit rune) int {
	first := digit
	for unicode.IsDigit(first - 1) {
		first--
	}
	return int(digit-first) % 10
}
