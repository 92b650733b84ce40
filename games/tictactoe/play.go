package tictactoe

import "recess/games"

// The refusals of tic-tac-toe.
const (
	ErrNoSuchCell games.Refusal = "no such cell"
	ErrTaken      games.Refusal = "the cell is taken"
	ErrVacating   games.Refusal = "the cell is being vacated"
	ErrWaitForX   games.Refusal = "the open seat answers the first move"
)

// A vanishing grid never fills, so it is drawn at MaxMoves, or when a position
// stands for the third time.
const (
	MaxMoves   = 60
	maxRepeats = 3
)

// Play marks a cell for user, who takes the open seat by it if they have none.
// seen is the Position of the board that they clicked.
func Play(m *games.Match, user games.UserID, cell, seen int, clock games.Clock) error {
	seat, err := m.PlayerOrNewcomer(user)
	grid := After(m.Setup, m.Log)
	switch {
	case err != nil:
		return err
	case seen != m.Position:
		return games.ErrOutdated
	case cell < 1 || cell > grid.Side()*grid.Side():
		return ErrNoSuchCell
	case seat != m.Turn() && m.Players[seat] == games.Nobody:
		return ErrWaitForX
	case seat != m.Turn():
		return games.ErrOutOfTurn
	}
	if Cell(cell) == grid.Fading() {
		return ErrVacating
	}
	if _, taken := grid.Holder(Cell(cell)); taken {
		return ErrTaken
	}
	m.Sit(seat, user)
	mark(m, grid, Cell(cell), clock)
	return nil
}

// mark makes a legal move on m's grid, and ends m if that decides it.
func mark(m *games.Match, grid Grid, cell Cell, clock games.Clock) {
	seat := m.Turn()
	m.Play(games.Move{By: seat, Play: int(cell)}, clock)
	m.Begun = m.Begun || seat == games.Second
	switch grid = grid.with(cell); {
	case grid.won():
		m.End(games.Result{Ending: games.Won, Winner: seat})
	case grid.full() || len(m.Log) >= MaxMoves || occurrences(m, grid) >= maxRepeats:
		m.End(games.Result{Ending: games.Drawn})
	}
}

func occurrences(m *games.Match, grid Grid) int {
	n, earlier := 0, After(m.Setup, nil)
	for _, move := range m.Log {
		earlier = earlier.with(Cell(move.Play))
		if earlier == grid {
			n++
		}
	}
	return n
}
