package tictactoe

import (
	"cmp"
	"slices"

	"recess/games"
)

// A Mistake is the move that threw a game away.
type Mistake struct {
	Number int // from 1
	games.Move
	Slip   Slip
	Better []Cell // the moves that would have held the draw, or won
}

// A Slip is a kind of mistake.
type Slip int

// The slips.
const (
	LostADraw Slip = iota
	LostAWin
	Dawdled // the win stayed in reach, until a position came up a third time
	TurnedAWinToALoss
)

// FindMistake returns the last move that changed what best play would make of
// m. There is none if the result did not come from the grid, as when a player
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
		mistake := Mistake{Number: n, Move: move}
		if best > 0 && played < 0 {
			mistake.Slip = TurnedAWinToALoss
		} else if best > 0 {
			mistake.Slip = LostAWin
		}
		for cell := range before.moves() {
			if prospect(cell) == best {
				mistake.Better = append(mistake.Better, cell)
			}
		}
		return mistake, true
	}
	if m.Result.Ending == games.Drawn {
		return findDawdle(m)
	}
	return Mistake{}, false
}

// findDawdle returns the first move that put off a forced win. The solver knows
// nothing of repeats, but no won position can have repeated before that move,
// so the quickest way from there would have won.
func findDawdle(m *games.Match) (Mistake, bool) {
	for i, move := range m.Log {
		before := After(m.Setup, m.Log[:i])
		quickest := bestMoves(before, seesAll)
		if v := before.value(); v > 0 && i+v.distance() <= MaxMoves && !slices.Contains(quickest, Cell(move.Play)) {
			return Mistake{Number: i + 1, Move: move, Slip: Dawdled, Better: quickest}, true
		}
	}
	return Mistake{}, false
}

// LoserWasWinning reports whether whoever resigned m, or ran out of time, had a forced win in the moves left.
func LoserWasWinning(m *games.Match) bool {
	if m.Result.Ending != games.Resigned && m.Result.Ending != games.TimedOut {
		return false
	}
	v := After(m.Setup, m.Log).value()
	if m.Turn() == m.Result.Winner {
		v = -v
	}
	return v > 0 && len(m.Log)+v.distance() <= MaxMoves
}
