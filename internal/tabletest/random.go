package tabletest

import (
	"math"
	"math/rand/v2"
	"sync"

	"recess/games/baseball"
)

// A Deck is a seeded source of chance, which a test can stack. It is safe for concurrent use.
type Deck struct {
	mu     sync.Mutex
	source rand.Source
}

// Uint64 implements [rand.Source].
func (d *Deck) Uint64() uint64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.source.Uint64()
}

// Stack makes secret the one number that is dealt under rule, from now on.
func (d *Deck) Stack(rule baseball.Rule, secret baseball.Number) {
	const step = math.MaxUint64 / 10_007 // less than any number's share of the range
	draw := constant(step)
	for rule.Deal(rand.New(draw)) != secret {
		draw += step
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.source = draw
}

type constant uint64

func (c constant) Uint64() uint64 { return uint64(c) }
