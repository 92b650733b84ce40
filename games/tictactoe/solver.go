package tictactoe

import "sync"

// A value is what a board is worth to the side to move, with best play on both
// sides. A draw is 0, a win in n moves is decisive-n, and a loss in n moves is
// n-decisive: so a higher value is a quicker win or a slower loss.
type value int8

const decisive value = 100

// forMover turns a board's value into that of the move that led to it.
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

// Each mode is solved on first use. Drawn boards are left out of the tables.
var (
	classicValues   = sync.OnceValue(func() map[Board]value { return solve(Board{}) })
	vanishingValues = sync.OnceValue(func() map[Board]value { return solve(Board{vanishing: true}) })
)

func (b Board) value() value {
	if b.vanishing {
		return vanishingValues()[b]
	}
	return classicValues()[b]
}

// reachable lists every board that play from start can lead to, and for each
// the indexes of the boards that are one move before it.
func reachable(start Board) (boards []Board, parents [][]int32) {
	boards, parents = []Board{start}, [][]int32{nil}
	index := map[Board]int32{start: 0}
	for i := int32(0); int(i) < len(boards); i++ {
		for cell := range boards[i].moves() {
			next := boards[i].with(cell)
			j, known := index[next]
			if !known {
				j = int32(len(boards))
				index[next], boards, parents = j, append(boards, next), append(parents, nil)
			}
			parents[j] = append(parents[j], i)
		}
	}
	return boards, parents
}

// solve works backwards from the won boards, since vanishing play has cycles
// that a forward search would never leave. Boards settle in order of distance:
// one is won by the first move found that leaves the opponent lost, and lost
// once its last move proves to leave the opponent winning.
func solve(start Board) map[Board]value {
	boards, parents := reachable(start)
	values := map[Board]value{}
	untried := make([]int8, len(boards))
	var settled []int32
	for i, b := range boards {
		for range b.moves() {
			untried[i]++
		}
		if b.won() {
			values[b], settled = -decisive, append(settled, int32(i))
		}
	}
	for next := 0; next < len(settled); next++ {
		worth := values[boards[settled[next]]].forMover()
		for _, parent := range parents[settled[next]] {
			if untried[parent] == 0 {
				continue
			}
			if untried[parent]--; worth > 0 || untried[parent] == 0 {
				untried[parent] = 0
				values[boards[parent]], settled = worth, append(settled, parent)
			}
		}
	}
	return values
}
