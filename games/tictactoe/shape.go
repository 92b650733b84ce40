package tictactoe

import (
	"math/bits"
	"slices"
)

// A Cell is numbered from 1, in reading order.
type Cell int8

// cells is a set of cells. Cell 1 is its lowest bit.
type cells uint16

// set returns the set of c alone, which is empty if c is 0.
func (c Cell) set() cells { return cells(uint32(1) << c >> 1) }

func (s cells) count() int { return bits.OnesCount16(uint16(s)) }

// each yields the cells of s, lowest first.
func (s cells) each(yield func(Cell) bool) {
	for s != 0 && yield(Cell(bits.TrailingZeros16(uint16(s))+1)) {
		s &= s - 1
	}
}

// A Figure is a kind of winning shape.
type Figure int

// The figures.
const (
	Row Figure = iota
	Column
	Diagonal
	Square // two by two, on the 4×4 grid only
)

// A Shape is cells that win together.
type Shape struct {
	Figure Figure
	cells  cells
}

// Cells lists the shape's cells, lowest first.
func (s Shape) Cells() []Cell { return slices.Collect(s.cells.each) }

func (s Shape) within(held cells) bool { return held&s.cells == s.cells }

// A layout is a size of grid, and the shapes that win on it.
type layout struct {
	side   int
	all    cells
	shapes []Shape
}

var threeByThree, fourByFour = layoutOf(3), layoutOf(4)

func layoutOf(side int) *layout {
	// run is n cells from first on, each step after the one before.
	run := func(first, step, n int) (s cells) {
		for i := range n {
			s |= Cell(first + i*step).set()
		}
		return s
	}
	l := &layout{side: side, all: run(1, 1, side*side)}
	for i := range side {
		l.shapes = append(l.shapes, Shape{Row, run(1+i*side, 1, side)})
	}
	for i := range side {
		l.shapes = append(l.shapes, Shape{Column, run(1+i, side, side)})
	}
	l.shapes = append(l.shapes, Shape{Diagonal, run(1, side+1, side)}, Shape{Diagonal, run(side, side-1, side)})
	if side == 4 { // with lines alone, most games there are drawn
		for _, corner := range []int{1, 2, 3, 5, 6, 7, 9, 10, 11} {
			l.shapes = append(l.shapes, Shape{Square, run(corner, 1, 2) | run(corner+side, 1, 2)})
		}
	}
	return l
}
