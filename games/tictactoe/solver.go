package tictactoe

import (
	"math"
	"sync"
)

// A value is what a grid is worth to the side to move, with best play on both
// sides. A draw is 0, a win in n moves is decisive-n, and a loss in n moves is
// n-decisive: so a higher value is a quicker win or a slower loss.
type value int8

const decisive value = 100

// forMover turns a grid's value into that of the move that led to it.
func (v value) forMover() value {
	switch {
	case v > 0:
		return -v + 1
	case v < 0:
		return -v - 1
	}
	return 0
}

// distance returns the number of moves left in a game that is not drawn.
func (v value) distance() int { return int(decisive - max(v, -v)) }

// Each 3×3 mode is solved on first use. The tables have upright grids alone, and leave out the drawn ones.
var (
	classicValues   = sync.OnceValue(func() map[Grid]value { return solve(Grid{}) })
	vanishingValues = sync.OnceValue(func() map[Grid]value { return solve(Grid{vanishing: true}) })
)

func (g Grid) value() value {
	switch {
	case g.large:
		return sharedSearch().value(g)
	case g.vanishing:
		return vanishingValues()[g.upright()]
	}
	return classicValues()[g.upright()]
}

// symmetries gives where each turn and reflection of a 3×3 grid takes each cell. Cell 0, which is none, stays.
var symmetries = [...][10]Cell{
	{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {0, 3, 6, 9, 2, 5, 8, 1, 4, 7}, {0, 9, 8, 7, 6, 5, 4, 3, 2, 1}, {0, 7, 4, 1, 8, 5, 2, 9, 6, 3},
	{0, 3, 2, 1, 6, 5, 4, 9, 8, 7}, {0, 1, 4, 7, 2, 5, 8, 3, 6, 9}, {0, 7, 8, 9, 4, 5, 6, 1, 2, 3}, {0, 9, 6, 3, 8, 5, 2, 7, 4, 1},
}

// upright returns one grid for a 3×3 grid and all its turns and reflections, which leaves an eighth as many to solve.
func (g Grid) upright() (least Grid) {
	leastRank := uint64(math.MaxUint64)
	for _, to := range &symmetries {
		turned, rank := g, uint64(0)
		for side := range g.held {
			turned.held[side] = 0
			for cell := range g.held[side].each {
				turned.held[side] |= to[cell].set()
			}
			rank = rank<<9 | uint64(turned.held[side])
			for age, cell := range g.newest[side] {
				turned.newest[side][age], rank = to[cell], rank<<4|uint64(to[cell])
			}
		}
		if rank < leastRank {
			least, leastRank = turned, rank
		}
	}
	return least
}

// reachable lists every grid that play from start can lead to, and for each the indexes of
// the grids that are one move before it. Grids that alike makes equal are listed as one.
func reachable(start Grid, alike func(Grid) Grid) (grids []Grid, parents [][]int32) {
	grids, parents = []Grid{start}, [][]int32{nil}
	index := map[Grid]int32{start: 0}
	for i := int32(0); int(i) < len(grids); i++ {
		for cell := range grids[i].moves() {
			next := alike(grids[i].with(cell))
			j, known := index[next]
			if !known {
				j = int32(len(grids))
				index[next], grids, parents = j, append(grids, next), append(parents, nil)
			}
			parents[j] = append(parents[j], i)
		}
	}
	return grids, parents
}

// solve works backwards from the won grids, since vanishing play has cycles
// that a forward search would never leave. Grids settle in order of distance:
// one is won by the first move found that leaves the opponent lost, and lost
// once its last move proves to leave the opponent winning.
func solve(start Grid) map[Grid]value {
	grids, parents := reachable(start, Grid.upright)
	values := map[Grid]value{}
	untried := make([]int8, len(grids))
	var settled []int32
	for i, g := range grids {
		for range g.moves() {
			untried[i]++
		}
		if g.won() {
			values[g], settled = -decisive, append(settled, int32(i))
		}
	}
	for next := 0; next < len(settled); next++ {
		worth := values[grids[settled[next]]].forMover()
		for _, parent := range parents[settled[next]] {
			if untried[parent] == 0 {
				continue
			}
			if untried[parent]--; worth > 0 || untried[parent] == 0 {
				untried[parent] = 0
				values[grids[parent]], settled = worth, append(settled, parent)
			}
		}
	}
	return values
}
