package baseball

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"sync"

	"recess/games"
)

// A Rule says which numbers are legal in a game, as secrets and as guesses.
type Rule struct {
	Digits int // 3 or 4
	Zero   games.ZeroRule
}

// DefaultRule is that of a game in which nobody chose, and always of the daily number.
var DefaultRule = Rule{Digits: 3}

// RuleOf returns the rule of a set-up.
func RuleOf(setup games.Setup) Rule { return Rule{setup.Digits, setup.Zero} }

// UsualRule returns the rule that a server's games start with.
func UsualRule(settings games.Settings) Rule {
	return Rule{cmp.Or(settings.Digits, DefaultRule.Digits), settings.Zero}.orDefault()
}

// UsualSetup returns the set-up that a server's games start with, before any secret is in.
func UsualSetup(settings games.Settings) games.Setup {
	rule := UsualRule(settings)
	return games.Setup{Digits: rule.Digits, Zero: rule.Zero, RuleBy: games.TheServer}
}

// Code packs r into a number for a button. With the default for zero it is the
// digits alone, which is what the first release's buttons hold.
func (r Rule) Code() int { return r.Digits + 10*int(r.Zero) }

// RuleOfCode is the inverse of [Rule.Code]. A code that is no rule gives the default.
func RuleOfCode(code int) Rule { return Rule{code % 10, games.ZeroRule(code / 10)}.orDefault() }

func (r Rule) exists() bool { return legal[r] != nil }

func (r Rule) orDefault() Rule {
	if r.exists() {
		return r
	}
	return DefaultRule
}

// legal lists the numbers of every rule, each when it is first needed.
var legal = func() map[Rule]func() []packed {
	all := map[Rule]func() []packed{}
	for _, digits := range []int{3, 4} {
		for _, zero := range []games.ZeroRule{games.ZeroNotFirst, games.ZeroAnywhere, games.NoZero} {
			rule := Rule{digits, zero}
			all[rule] = sync.OnceValue(rule.list)
		}
	}
	return all
}()

// numbers returns every legal number, smallest first. The slice is shared.
func (r Rule) numbers() []packed { return legal[r.orDefault()]() }

func (r Rule) list() (all []packed) {
	lowest := map[int]Number{3: 100, 4: 1000}[r.Digits] // of those that do not start with 0
	for value := lowest / 10; value < 10*lowest; value++ {
		n := value
		if value < lowest {
			n += zeroFirst
		}
		if p := pack(n); r.judge(p) == nil {
			all = append(all, p)
		}
	}
	return all
}

// judge reports what is wrong with a number of the right length, if anything.
func (r Rule) judge(p packed) error {
	switch {
	case r.Zero == games.NoZero && p.present&1 != 0:
		return ErrZero
	case r.Zero == games.ZeroNotFirst && p.number >= zeroFirst:
		return ErrLeadingZero
	case bits.OnesCount16(p.present) != r.Digits:
		return ErrRepeatedDigit
	}
	return nil
}

// Range returns the smallest legal number and the largest.
func (r Rule) Range() (smallest, largest Number) {
	all := r.numbers()
	return all[0].number, all[len(all)-1].number
}

// Deal picks a secret, each legal number as likely as another.
func (r Rule) Deal(random *rand.Rand) Number {
	all := r.numbers()
	return all[random.IntN(len(all))].number
}
