// Package tictactoe holds the rules of tic-tac-toe in its three modes, its
// solvers and its computer players. The first seat is X.
package tictactoe

import (
	"iter"
	"slices"

	"recess/games"
)

// A Grid is the cells and their marks, and whose go it is. Two grids are equal
// when play from them is the same.
type Grid struct {
	held      [2]cells
	newest    [2][3]Cell // vanishing mode only: each side's marks, newest first
	secondsGo bool
	vanishing bool
	large     bool
}

// After returns the grid that moves lead to.
func After(setup games.Setup, moves []games.Move) Grid {
	g := Grid{vanishing: setup.Vanishing, large: setup.Large}
	for _, move := range moves {
		g = g.with(Cell(move.Play))
	}
	return g
}

func (g Grid) layout() *layout {
	if g.large {
		return fourByFour
	}
	return threeByThree
}

// Side returns how many cells there are in a row.
func (g Grid) Side() int { return g.layout().side }

func (g Grid) turn() games.Seat {
	if g.secondsGo {
		return games.Second
	}
	return games.First
}

// Holder returns the seat whose mark is on c.
func (g Grid) Holder(c Cell) (games.Seat, bool) {
	if g.held[games.First]&c.set() != 0 {
		return games.First, true
	}
	return games.Second, g.held[games.Second]&c.set() != 0
}

// Fading returns the mark that the next move removes, or 0 if there is none.
func (g Grid) Fading() Cell { return g.newest[g.turn()][2] }

// Completed returns the winning shapes that the last move completed.
func (g Grid) Completed() []Shape {
	var complete []Shape
	for _, shape := range g.layout().shapes {
		if shape.within(g.held[g.turn().Opponent()]) {
			complete = append(complete, shape)
		}
	}
	return complete
}

func (g Grid) won() bool {
	held := g.held[g.turn().Opponent()]
	return slices.ContainsFunc(g.layout().shapes, func(s Shape) bool { return s.within(held) })
}

func (g Grid) free() cells { return g.layout().all &^ (g.held[0] | g.held[1]) }

func (g Grid) full() bool { return g.free() == 0 }

// moves yields the cells that may be played: none once the game is won. The
// fading mark still holds its cell.
func (g Grid) moves() iter.Seq[Cell] {
	if g.won() {
		return cells(0).each
	}
	return g.free().each
}

// with returns the grid after a move on the free cell c.
func (g Grid) with(c Cell) Grid {
	side := g.turn()
	g.held[side] = g.held[side]&^g.Fading().set() | c.set()
	if g.vanishing {
		g.newest[side] = [3]Cell{c, g.newest[side][0], g.newest[side][1]}
	}
	g.secondsGo = !g.secondsGo
	return g
}
