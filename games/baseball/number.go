// Package baseball holds the rules of number baseball (숫자야구), played by a
// channel, as a duel, a race or the daily puzzle, and its computer players.
package baseball

import (
	"math/bits"
	"strconv"
)

// A Number is a secret or a guess: three or four different digits. It is stored.
// One that starts with 0 is its value plus 10,000, so that it keeps that digit
// wherever it goes; print it with String, never as an integer.
type Number int

const zeroFirst Number = 10_000

func (n Number) String() string {
	if n >= zeroFirst {
		return "0" + strconv.Itoa(int(n-zeroFirst))
	}
	return strconv.Itoa(int(n))
}

// digits returns n's digits from the left.
func (n Number) digits() []int {
	var digits []int
	for _, digit := range n.String() {
		digits = append(digits, int(digit-'0'))
	}
	return digits
}

// numberOf is the inverse of [Number.digits].
func numberOf(digits []int) Number {
	var n Number
	for _, digit := range digits {
		n = 10*n + Number(digit)
	}
	if digits[0] == 0 {
		n += zeroFirst
	}
	return n
}

// A Call is the umpire's answer to a guess. The zero Call is an Out.
type Call struct{ Strikes, Balls int }

// packed is a Number laid out so that scoring takes two bit counts.
type packed struct {
	placed  uint64 // bit 10p+d: digit d stands in place p
	present uint16 // bit d: digit d stands somewhere
	number  Number
}

func pack(n Number) packed {
	p, place := packed{number: n}, 0
	put := func(digit int) {
		p.placed |= 1 << (10*place + digit)
		p.present |= 1 << digit
		place++
	}
	for rest := n % zeroFirst; rest > 0; rest /= 10 {
		put(int(rest % 10))
	}
	if n >= zeroFirst {
		put(0)
	}
	return p
}

func (p packed) call(guess packed) Call {
	strikes := bits.OnesCount64(p.placed & guess.placed)
	return Call{Strikes: strikes, Balls: bits.OnesCount16(p.present&guess.present) - strikes}
}
