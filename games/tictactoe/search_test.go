package tictactoe

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"recess/games"
)

// A plain is a second opinion on the 4×4 game. It shares nothing with the search:
// it has its own list of shapes, knows no symmetry or forced move, and keeps the
// outcome of every position that it meets, by its number in base 3.
type plain struct {
	marks    [16]int8 // 1 for X, -1 for O
	outcomes []int8   // for the side to move: 1 lost, 2 drawn, 3 won; 0 not known yet
}

var plainShapes = [][4]int{
	{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}, {12, 13, 14, 15}, {0, 4, 8, 12}, {1, 5, 9, 13}, {2, 6, 10, 14}, {3, 7, 11, 15},
	{0, 5, 10, 15}, {3, 6, 9, 12},
	{0, 1, 4, 5}, {1, 2, 5, 6}, {2, 3, 6, 7}, {4, 5, 8, 9}, {5, 6, 9, 10}, {6, 7, 10, 11}, {8, 9, 12, 13}, {9, 10, 13, 14}, {10, 11, 14, 15},
}

func (p *plain) outcome(g Grid) int {
	number, mover := 0, int8(1)
	for i := 15; i >= 0; i-- {
		p.marks[i] = 0
		if seat, taken := g.Holder(Cell(i + 1)); taken {
			p.marks[i], mover = 1-2*int8(seat), -mover
		}
		number = 3*number + int(p.marks[i]+3)%3
	}
	return int(p.solve(number, mover)) - 2
}

func (p *plain) solve(number int, mover int8) int8 {
	if known := p.outcomes[number]; known != 0 {
		return known
	}
	best := int8(0)
	for _, s := range plainShapes {
		if p.marks[s[0]]+p.marks[s[1]]+p.marks[s[2]]+p.marks[s[3]] == -4*mover {
			p.outcomes[number] = 1
			return 1
		}
	}
	for i, place := 0, 1; i < 16 && best < 3; i, place = i+1, place*3 {
		if p.marks[i] == 0 {
			p.marks[i] = mover
			best = max(best, 4-p.solve(number+place*(int(mover+3)%3), -mover))
			p.marks[i] = 0
		}
	}
	if best == 0 { // the grid is full
		best = 2
	}
	p.outcomes[number] = best
	return best
}

func sign(v value) int { return int(min(max(v, -1), 1)) }

// The opponent tries every move. Each of Perfect's best replies is checked, and one is followed up.
func TestPerfectNeverLosesOnFourByFour(t *testing.T) {
	t.Parallel()
	second, random := &plain{outcomes: make([]int8, 43_046_721)}, rand.New(rand.NewPCG(1, 1))
	for _, perfect := range []games.Seat{games.First, games.Second} {
		seen := map[uint32]bool{}
		var walk func(Grid)
		walk = func(g Grid) {
			key := canonical(g.held[0], g.held[1])
			if seen[key] {
				return
			}
			seen[key] = true
			if g.turn() != perfect {
				for cell := range g.moves() {
					walk(g.with(cell))
				}
				return
			}
			outcome := second.outcome(g)
			if outcome < 0 || outcome != sign(g.value()) {
				t.Fatalf("Perfect, in seat %d, has come to %+v, which it values at %d and the plain search at %d", perfect, g, g.value(), outcome)
			}
			for _, cell := range bestMoves(g, seesAll) {
				if -second.outcome(g.with(cell)) != outcome {
					t.Fatalf("on %+v, %d throws something away", g, cell)
				}
			}
			if g.free() != 0 {
				walk(g.with(choose(g, games.Perfect, random)))
			}
		}
		walk(Grid{large: true})
		t.Logf("seat %d: %d positions, symmetries apart", perfect, len(seen))
	}
	for cell := range (Grid{large: true}).moves() {
		if opened := (Grid{large: true}).with(cell); opened.value() != 0 || second.outcome(opened) != 0 {
			t.Errorf("the opening on %d does not draw", cell)
		}
	}
}

// The walk above trusts canonical to say which positions are alike.
func TestCanonicalJoinsTheEightSymmetriesAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		mine := cells(random.Uint32())
		theirs := cells(random.Uint32()) &^ mine
		least := ^uint32(0)
		for symmetry := range 8 {
			var word uint32
			for i := range 16 {
				row, column := i/4^symmetry&1*3, i%4^symmetry>>1&1*3
				if symmetry >= 4 {
					row, column = column, row
				}
				word |= (uint32(mine>>i&1)<<16 | uint32(theirs>>i&1)) << (4*row + column)
			}
			least = min(least, word)
		}
		if got := canonical(mine, theirs); got != least {
			t.Fatalf("%016b and %016b: got %x, want %x", mine, theirs, got, least)
		}
	}
}

func TestTheSearchCountsTheMovesToAWin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 150 {
		g := Grid{large: true}
		for range 9 {
			if free := bestMoves(g, func(Grid) value { return 0 }); len(free) > 0 {
				g = g.with(free[random.IntN(len(free))])
			}
		}
		free := g.free().count()
		want := negamax(g, free)
		if v := g.value(); sign(v) != sign(value(want)) || v != 0 && free+1-v.distance() != max(want, -want) {
			t.Fatalf("%+v: got %d, where negamax has %d", g, v, want)
		}
	}
}

// The slowest move is one of the first, on a table that has yet to be made. This reports the slowest of them all.
func BenchmarkFourByFoursSlowestMove(b *testing.B) {
	starts := []Grid{{large: true}}
	for i := 0; len(starts) < 1+16+16*15; i++ {
		for cell := range starts[i].moves() {
			starts = append(starts, starts[i].with(cell))
		}
	}
	var slowest time.Duration
	var most uint64
	for b.Loop() {
		for _, start := range starts {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			began, fresh := time.Now(), new(search)
			bestMoves(start, func(g Grid) value { return fresh.value(g).forMover() })
			slowest = max(slowest, time.Since(began))
			runtime.ReadMemStats(&after)
			most = max(most, after.TotalAlloc-before.TotalAlloc)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	b.ReportMetric(float64(most)/(1<<20), "most-MiB")
}
