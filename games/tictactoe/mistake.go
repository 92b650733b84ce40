package tictactoe

import (
	"cmp"

	"recess/games"
)

// A Mistake is the move that threw a game away.
type Mistake struct {
	Number int // from 1
	games.Move
	Better []Cell // the moves that would have held the draw, or kept the win
	Winner bool   // the mover was winning until then
}

// FindMistake returns the last move that changed what best play would make of
// m. There is none if the result did not come from the board, as when a player
// resigned a position that could be held, or if no move changed anything, as
// when vanishing mode's edge opening was followed through.
func FindMistake(m *games.Match) (Mistake, bool) {
	if !m.Result.Counts() {
		return Mistake{}, false
	}
	for n := len(m.Log); n > 0; n-- {
		move, before := m.Log[n-1], After(m.Setup, m.Log[:n-1])
		// prospect is 1, 0 or -1 as playing cell wins, draws or loses in the moves left.
		prospect := func(cell Cell) int {
			if v := seesAll(before.with(cell)); n-1+v.distance() <= MaxMoves {
				return cmp.Compare(v, 0)
			}
			return 0
		}
		played := prospect(Cell(move.Play))
		if m.Result.HasWinner() && (played == 0 || (played > 0) != (move.By == m.Result.Winner)) {
			return Mistake{}, false
		}
		best := prospect(bestMoves(before, seesAll)[0])
		if best == played || m.Result.Ending == games.Drawn && best == 0 {
			continue
		}
		mistake := Mistake{Number: n, Move: move, Winner: best > 0}
		for cell := range before.moves() {
			if prospect(cell) == best {
				mistake.Better = append(mistake.Better, cell)
			}
		}
		return mistake, true
	}
	return Mistake{}, false
}
