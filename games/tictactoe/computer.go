package tictactoe

import (
	"math/rand/v2"

	"recess/games"
)

// Levels lists the levels on offer in m: none once the player has moved
// against the computer.
func Levels(m *games.Match) []games.Level {
	if m.Over() || !m.AgainstComputer() || m.LevelFixed {
		return nil
	}
	return []games.Level{games.Easy, games.Normal, games.Hard, games.Perfect}
}

// SetLevel changes the computer's level. If it has moved already it takes that
// move back, to [Answer] afresh: Perfect must not inherit Normal's mistake.
func SetLevel(m *games.Match, user games.UserID, level games.Level) error {
	was := m.Setup.Level
	if err := m.SetLevel(user, level, Levels(m)); err != nil {
		return err
	}
	if last := len(m.Log) - 1; level != was && last >= 0 {
		m.Log = m.Log[:last]
	}
	return nil
}

// Answer makes the computer's move, if it is the computer's turn.
func Answer(m *games.Match, random *rand.Rand, clock games.Clock) {
	if m.Over() || m.Players[m.Turn()] != games.Computer {
		return
	}
	grid := After(m.Setup, m.Log)
	mark(m, grid, choose(grid, m.Setup.Level, random), clock)
}

// A judge says what a move is worth to the side that made it, from the grid after it.
type judge func(after Grid) value

func choose(g Grid, level games.Level, random *rand.Rand) Cell {
	worth := seesThreats
	switch {
	case level == games.Easy:
		worth = seesWins
	case level == games.Perfect, level == games.Hard && random.IntN(4) > 0:
		worth = seesAll
	}
	best := bestMoves(g, worth)
	return best[random.IntN(len(best))]
}

func bestMoves(g Grid, worth judge) []Cell {
	var best []Cell
	most := -decisive
	for cell := range g.moves() {
		switch v := worth(g.with(cell)); {
		case v > most:
			best, most = []Cell{cell}, v
		case v == most:
			best = append(best, cell)
		}
	}
	return best
}

// seesWins completes a line, but never blocks one on purpose.
func seesWins(after Grid) value {
	if after.won() {
		return 1
	}
	return 0
}

// seesThreats blocks as well, and falls for any fork.
func seesThreats(after Grid) value {
	for reply := range after.moves() {
		if after.with(reply).won() {
			return -1
		}
	}
	return seesWins(after)
}

func seesAll(after Grid) value { return after.value().forMover() }
