// Package tictactoe holds the rules of tic-tac-toe, classic and vanishing, its
// solver and its computer players. The first seat is X.
package tictactoe

import (
	"iter"

	"recess/games"
)

// A Cell is numbered from 1 to 9, in reading order.
type Cell int8

// cells is a set of cells.
type cells uint16

func (c Cell) set() cells { return 1 << c }

// A Line is three cells in a row.
type Line [3]Cell

var (
	lines = [...]Line{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {1, 4, 7}, {2, 5, 8}, {3, 6, 9}, {1, 5, 9}, {3, 5, 7}}

	allCells cells = 0b111_111_111_0
)

func (l Line) within(held cells) bool {
	line := l[0].set() | l[1].set() | l[2].set()
	return held&line == line
}

// A Grid is the cells and their marks, and whose go it is. Two grids are equal when play from them is the same.
type Grid struct {
	held      [2]cells
	newest    [2][3]Cell // vanishing mode only: each side's marks, newest first
	secondsGo bool
	vanishing bool
}

// Board is the earlier name of Grid.
//
// Deprecated: use [Grid]. A board is the whole public message of a match.
type Board = Grid

// After returns the grid that moves lead to.
func After(setup games.Setup, moves []games.Move) Grid {
	g := Grid{vanishing: setup.Vanishing}
	for _, move := range moves {
		g = g.with(Cell(move.Play))
	}
	return g
}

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

// Lines returns the lines that the last move completed.
func (g Grid) Lines() []Line {
	var complete []Line
	for _, line := range lines {
		if line.within(g.held[g.turn().Opponent()]) {
			complete = append(complete, line)
		}
	}
	return complete
}

func (g Grid) won() bool { return len(g.Lines()) > 0 }

func (g Grid) full() bool { return g.held[0]|g.held[1] == allCells }

// moves yields the cells that may be played: none once the game is won. The
// fading mark still holds its cell.
func (g Grid) moves() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		if g.won() {
			return
		}
		for c := Cell(1); c <= 9; c++ {
			if _, taken := g.Holder(c); !taken && !yield(c) {
				return
			}
		}
	}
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
