package tictactoe

import (
	"sync"
	"sync/atomic"
)

// The 4×4 grid has millions of positions, too many to solve and keep. A search
// works each out when it is asked: alpha-beta, cut short wherever a move is
// forced, with a table of bounds that the grid's eight symmetries share.

// A score is what a position is worth to the side to move: 0 for a draw, and for
// a win, one more than the number of cells that are then still free. Unlike a
// value it does not depend on the way to the position, so it can be kept.
type score int8

const bestScore score = 17

// tableBits gives the table 2¹⁸ entries of eight bytes, which is 2 MiB.
const tableBits = 18

// A search is safe for concurrent use. Each entry of its table is one word that
// names its own position, so at worst a race loses an entry.
type search struct {
	table [1 << tableBits]atomic.Uint64
}

var sharedSearch = sync.OnceValue(func() *search { return new(search) })

func (s *search) value(g Grid) value {
	if g.won() {
		return -decisive
	}
	free := value(g.free().count())
	switch result := value(s.score(g.held[g.turn()], g.held[g.turn().Opponent()], -bestScore, bestScore)); {
	case result > 0:
		return decisive - (free - result + 1)
	case result < 0:
		return (free + result + 1) - decisive
	}
	return 0
}

// score is exact if it lies between floor and ceiling, and otherwise only a bound on that side.
func (s *search) score(mine, theirs cells, floor, ceiling score) score {
	free := score((fourByFour.all &^ (mine | theirs)).count())
	myWins, myPlay := prospects(mine, theirs)
	theirWins, theirPlay := prospects(theirs, mine)
	switch {
	case myWins != 0:
		return free
	case theirWins.count() > 1:
		return -(free - 1)
	}

	// Nobody wins before their second move from here, or at all with no shape left open.
	least, most := -max(free-3, 0), max(free-2, 0)
	if myPlay == 0 {
		most = 0
	}
	if theirPlay == 0 {
		least = 0
	}
	key := canonical(mine, theirs)
	entry := &s.table[key*2654435769>>(32-tableBits)]
	if kept := entry.Load(); uint32(kept>>32) == key && kept != 0 {
		least, most = score(kept>>8), score(kept)
	}
	switch {
	case least >= ceiling || least == most:
		return least
	case most <= floor:
		return most
	}

	moves := myPlay | theirPlay // a mark anywhere else is no better than one of these
	if theirWins != 0 {
		moves = theirWins
	}
	floor, ceiling = max(floor, least), min(ceiling, most)
	best := -bestScore
	for _, cell := range centreFirst {
		if moves&cell.set() != 0 && best < ceiling {
			best = max(best, -s.score(theirs, mine|cell.set(), -ceiling, -max(floor, best)))
		}
	}
	if best > floor {
		least = best
	}
	if best < ceiling {
		most = best
	}
	entry.Store(uint64(key)<<32 | 1<<16 | uint64(uint8(least))<<8 | uint64(uint8(most)))
	return best
}

// centreFirst orders the cells by how many shapes they are in, since good moves first prune most.
var centreFirst = [...]Cell{6, 7, 10, 11, 1, 4, 13, 16, 2, 3, 5, 8, 9, 12, 14, 15}

// prospects returns the cells on which a side would win at once, and the free
// cells of every shape that it could still complete.
func prospects(own, other cells) (wins, play cells) {
	for _, shape := range fourByFour.shapes {
		if shape.cells&other == 0 {
			missing := shape.cells &^ own
			play |= missing
			if missing.count() == 1 {
				wins |= missing
			}
		}
	}
	return wins, play
}

// canonical returns one number for a position and all its turns and reflections.
// It works on both sides' cells at once, as two halves of a word.
func canonical(mine, theirs cells) uint32 {
	swap := func(word, mask uint32, distance int) uint32 {
		differ := (word ^ word>>distance) & mask
		return word ^ differ ^ differ<<distance
	}
	word := uint32(mine)<<16 | uint32(theirs)
	least := word
	for range 4 {
		word = swap(swap(word, 0x0a0a0a0a, 3), 0x00cc00cc, 6) // across the main diagonal
		least = min(least, word)
		word = swap(swap(word, 0x55555555, 1), 0x33333333, 2) // from left to right
		least = min(least, word)
	}
	return least
}
