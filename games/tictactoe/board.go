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

// A Board is a position. Two boards are equal when play from them is the same.
type Board struct {
	held      [2]cells
	newest    [2][3]Cell // vanishing mode only: each side's marks, newest first
	secondsGo bool
	vanishing bool
}

// After returns the board that moves lead to.
func After(setup games.Setup, moves []games.Move) Board {
	b := Board{vanishing: setup.Vanishing}
	for _, move := range moves {
		b = b.with(Cell(move.Play))
	}
	return b
}

func (b Board) turn() games.Seat {
	if b.secondsGo {
		return games.Second
	}
	return games.First
}

// Holder returns the seat whose mark is on c.
func (b Board) Holder(c Cell) (games.Seat, bool) {
	if b.held[games.First]&c.set() != 0 {
		return games.First, true
	}
	return games.Second, b.held[games.Second]&c.set() != 0
}

// Fading returns the mark that the next move removes, or 0 if there is none.
func (b Board) Fading() Cell { return b.newest[b.turn()][2] }

// Lines returns the lines that the last move completed.
func (b Board) Lines() []Line {
	var complete []Line
	for _, line := range lines {
		if line.within(b.held[b.turn().Opponent()]) {
			complete = append(complete, line)
		}
	}
	return complete
}

func (b Board) won() bool { return len(b.Lines()) > 0 }

func (b Board) full() bool { return b.held[0]|b.held[1] == allCells }

// moves yields the cells that may be played: none once the game is won. The
// fading mark still holds its cell.
func (b Board) moves() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		if b.won() {
			return
		}
		for c := Cell(1); c <= 9; c++ {
			if _, taken := b.Holder(c); !taken && !yield(c) {
				return
			}
		}
	}
}

// with returns the board after a move on the free cell c.
func (b Board) with(c Cell) Board {
	side := b.turn()
	b.held[side] = b.held[side]&^b.Fading().set() | c.set()
	if b.vanishing {
		b.newest[side] = [3]Cell{c, b.newest[side][0], b.newest[side][1]}
	}
	b.secondsGo = !b.secondsGo
	return b
}
