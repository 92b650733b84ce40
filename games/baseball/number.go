// Package baseball holds the rules of number baseball (숫자야구), played by a
// channel, as a duel or as the daily puzzle, and its computer players.
package baseball

import (
	"math/bits"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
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
	ErrRepeatedDigit games.Refusal = "a repeated digit"
	ErrTooLong       games.Refusal = "too long to be a number"
)

// MaxTyped is the most characters that a typed number may have.
const MaxTyped = 32

// A Number is a secret or a guess: three or four different digits, the first not zero.
type Number int

func (n Number) String() string { return strconv.Itoa(int(n)) }

// parse reads a number of the given length as a person types it: in full-width
// digits or not, with any spaces, commas or hyphens between them.
func parse(typed string, digits int) (Number, error) {
	if utf8.RuneCountInString(typed) > MaxTyped {
		return 0, ErrTooLong
	}
	var plain []rune
	for _, r := range width.Fold.String(typed) {
		switch {
		case '0' <= r && r <= '9':
			plain = append(plain, r)
		case unicode.In(r, unicode.White_Space, unicode.Cf): // Cf is invisible, and comes with pasting
		case len(plain) > 0 && (strings.ContainsRune(",、", r) || unicode.Is(unicode.Dash, r)):
		default:
			return 0, ErrNotDigits
		}
	}
	n, _ := strconv.Atoi(string(plain)) // it can only fail at a length that is refused next
	switch {
	case len(plain) != digits && digits == 4:
		return 0, ErrNeedsFour
	case len(plain) != digits:
		return 0, ErrNeedsThree
	case plain[0] == '0':
		return 0, ErrLeadingZero
	case bits.OnesCount16(pack(Number(n)).present) != digits:
		return 0, ErrRepeatedDigit
	}
	return Number(n), nil
}

// A Call is the umpire's answer to a guess. The zero Call is an Out.
type Call struct{ Strikes, Balls int }

// packed is a Number laid out so that scoring takes two bit counts. Expert
// scores millions of pairs for one guess.
type packed struct {
	placed  uint64 // bit 10p+d: digit d stands in place p
	present uint16 // bit d: digit d stands somewhere
	number  Number
}

func pack(n Number) packed {
	p := packed{number: n}
	for place := 0; n > 0; place, n = place+1, n/10 {
		p.placed |= 1 << (10*place + int(n%10))
		p.present |= 1 << (n % 10)
	}
	return p
}

func (p packed) call(guess packed) Call {
	strikes := bits.OnesCount64(p.placed & guess.placed)
	return Call{Strikes: strikes, Balls: bits.OnesCount16(p.present&guess.present) - strikes}
}

var (
	threeDigits = sync.OnceValue(func() []packed { return distinct(100, 3) })
	fourDigits  = sync.OnceValue(func() []packed { return distinct(1000, 4) })
)

// numbers returns every legal number of a length, smallest first. The slice is shared.
func numbers(digits int) []packed {
	if digits == 4 {
		return fourDigits()
	}
	return threeDigits()
}

func distinct(lowest Number, digits int) []packed {
	var all []packed
	for n := lowest; n < 10*lowest; n++ {
		if p := pack(n); bits.OnesCount16(p.present) == digits {
			all = append(all, p)
		}
	}
	return all
}

// Deal picks a secret, each legal number of that length as likely as another.
func Deal(digits int, random *rand.Rand) Number {
	all := numbers(digits)
	return all[random.IntN(len(all))].number
}
