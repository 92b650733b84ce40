package baseball

import "math/bits"

// A sieve is up to 64 numbers, a bit to each, laid out so that a guess is called
// against them all at once. A review calls millions of pairs.
type sieve struct {
	all     uint64
	placed  [40]uint64 // at 10p+d: those with digit d in place p
	present [10]uint64 // at d: those with digit d anywhere
}

func sievesOf(numbers []packed) []sieve {
	sieves := make([]sieve, (len(numbers)+63)/64)
	for i, number := range numbers {
		s, bit := &sieves[i/64], uint64(1)<<(i%64)
		s.all |= bit
		for rest := number.placed; rest != 0; rest &= rest - 1 {
			at := bits.TrailingZeros64(rest)
			s.placed[at] |= bit
			s.present[at%10] |= bit
		}
	}
	return sieves
}

// A tally sorts the numbers of a sieve by how many times they have been hit: t[n] has those with n.
type tally [5]uint64

func (t *tally) hit(those uint64) {
	for n := len(t) - 1; n > 0; n-- {
		t[n] = t[n]&^those | t[n-1]&those
	}
	t[0] &^= those
}

// A split counts, by strikes and then balls, how many numbers would give one guess each call.
type split [5][5]int

func splitBy(guess packed, sieves []sieve) (sizes split) {
	for i := range sieves {
		sieves[i].count(guess, &sizes)
	}
	return sizes
}

// count adds s's numbers to guess's split.
func (s *sieve) count(guess packed, sizes *split) {
	strikes, shared := tally{s.all}, tally{s.all}
	for rest := guess.placed; rest != 0; rest &= rest - 1 {
		at := bits.TrailingZeros64(rest)
		strikes.hit(s.placed[at])
		shared.hit(s.present[at%10])
	}
	for n, those := range strikes {
		for both := n; those != 0 && both < len(shared); both++ {
			sizes[n][both-n] += bits.OnesCount64(those & shared[both])
		}
	}
}
