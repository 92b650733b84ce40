package tictactoe

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"recess/games"
)

const ana, ben games.UserID = 1, 2

// played returns the match of ana against ben after cells.
func played(t *testing.T, vanishing bool, cells ...int) *games.Match {
	t.Helper()
	m, err := games.Challenge(1, games.TicTacToe, games.Setup{Vanishing: vanishing}, ana, ben, games.Clock{})
	if err != nil {
		t.Fatal(err)
	}
	for i, cell := range cells {
		if err := play(&m, cell); err != nil {
			t.Fatalf("move %d of %v: %v", i+1, cells, err)
		}
	}
	return &m
}

func play(m *games.Match, cell int) error {
	return Play(m, m.Players[m.Turn()], cell, m.Position, games.Clock{})
}

// The total is OEIS A061526.
func TestEveryClassicGame(t *testing.T) {
	outcomes, lengths := map[string]int{}, map[int]int{}
	var walk func(m games.Match)
	walk = func(m games.Match) {
		switch {
		case m.Result.HasWinner():
			outcomes["XO"[m.Result.Winner:][:1]]++
		case m.Over():
			outcomes["draw"]++
		default:
			for cell := 1; cell <= 9; cell++ {
				if next := m; play(&next, cell) == nil {
					walk(next)
				}
			}
			return
		}
		lengths[len(m.Log)]++
	}
	walk(*played(t, false))

	if want := map[string]int{"X": 131_184, "O": 77_904, "draw": 46_080}; !maps.Equal(outcomes, want) {
		t.Errorf("the 255,168 games split %v, want %v", outcomes, want)
	}
	if want := map[int]int{5: 1_440, 6: 5_328, 7: 47_952, 8: 72_576, 9: 127_872}; !maps.Equal(lengths, want) {
		t.Errorf("games by length: %v, want %v", lengths, want)
	}
	if grids, _ := reachable(Grid{}, asItIs); len(grids) != 5_478 {
		t.Errorf("%d positions, want 5,478", len(grids))
	}
}

func asItIs(g Grid) Grid { return g }

func TestVanishingSolution(t *testing.T) {
	start := Grid{vanishing: true}
	grids, _ := reachable(start, asItIs)
	kinds, longest := map[string]int{}, 0
	for _, g := range grids {
		switch v := g.value(); {
		case g.won():
			kinds["over"]++
		case v > 0:
			kinds["win"]++
			longest = max(longest, v.distance())
		case v < 0:
			kinds["loss"]++
		default:
			kinds["draw"]++
		}
	}
	want := map[string]int{"over": 12_096, "win": 78_613, "loss": 24_268, "draw": 13_193}
	if len(grids) != 128_170 || !maps.Equal(kinds, want) || longest != 17 {
		t.Errorf("%d states, %v, longest win %d; want 128,170, %v, 17", len(grids), kinds, longest, want)
	}
	if v := start.value(); v <= 0 || v.distance() != 13 {
		t.Errorf("the start is worth %d, want a win on move 13", v)
	}
	for name, test := range map[string]struct {
		grid Grid
		best []Cell
	}{
		"X opens on an edge":            {start, []Cell{2, 4, 6, 8}},
		"the centre answers a corner":   {start.with(1), []Cell{5}},
		"any corner answers the centre": {start.with(5), []Cell{1, 3, 7, 9}},
	} {
		if got := bestMoves(test.grid, seesAll); !slices.Equal(got, test.best) {
			t.Errorf("%s: the best moves are %v, want %v", name, got, test.best)
		}
	}
}

func TestTheOldestMarkGoesBeforeTheWinCheck(t *testing.T) {
	m := played(t, true, 1, 4, 2, 5, 9, 7)
	if err := play(m, 1); !errors.Is(err, ErrVacating) {
		t.Errorf("playing on the fading mark: %v", err)
	}
	if err := play(m, 3); err != nil || m.Over() {
		t.Fatalf("1-2-3 won although 1 had gone: %v, %+v", err, m.Result)
	}
	if _, held := After(m.Setup, m.Log).Holder(1); held {
		t.Error("the oldest mark stayed")
	}
}

func TestTheThirdOccurrenceDraws(t *testing.T) {
	cycle := []int{1, 2, 3, 5, 8, 7, 4, 9}
	m := played(t, true, slices.Repeat(cycle, 3)[:21]...)
	if m.Over() {
		t.Fatal("over after the second occurrence")
	}
	if err := play(m, cycle[21%8]); err != nil || m.Result.Ending != games.Drawn {
		t.Errorf("got %v, %+v; want a draw", err, m.Result)
	}
}

func TestMoveSixtyDraws(t *testing.T) {
	var longest func(m games.Match) games.Match
	longest = func(m games.Match) games.Match {
		for cell := 1; cell <= 9 && !m.Over(); cell++ {
			if next := m; play(&next, cell) == nil && !next.Result.HasWinner() && occurrences(&next, After(m.Setup, next.Log)) == 1 {
				if end := longest(next); end.Over() {
					return end
				}
			}
		}
		return m
	}
	if m := longest(*played(t, true)); m.Result.Ending != games.Drawn || len(m.Log) != 60 {
		t.Errorf("a game with no line and no repeat ended %q on move %d", m.Result.Ending, len(m.Log))
	}
}

func TestFindMistake(t *testing.T) {
	for name, test := range map[string]struct {
		vanishing bool
		cells     []int
		resigns   games.UserID
		number    int // 0 for none
		better    []Cell
	}{
		"an edge after a corner":     {cells: []int{1, 4, 2, 5, 3}, number: 2, better: []Cell{5}},
		"the last slip is the one":   {cells: []int{1, 4, 2, 5, 9, 7, 3}, number: 6, better: []Cell{3, 6}},
		"a win let go in a draw":     {cells: []int{1, 2, 3, 5, 4, 6, 8, 7, 9}, number: 7, better: []Cell{7}},
		"a faultless draw":           {cells: []int{5, 1, 9, 3, 2, 8, 4, 6, 7}},
		"resigning a level position": {cells: []int{5, 1}, resigns: ana},
		"resigning a won position":   {cells: []int{1, 4}, resigns: ana},
		"resigning a lost position":  {cells: []int{1, 4}, resigns: ben, number: 2, better: []Cell{5}},
		"a win put off until it repeated": {
			vanishing: true, cells: slices.Repeat([]int{2, 5, 3, 1, 9, 6, 8, 7}, 3)[:22], number: 7, better: []Cell{7},
		},
		"lost from the opening, edge": {vanishing: true, cells: []int{2, 7, 5, 8, 9, 1, 3, 6, 7, 5, 4, 2, 1}},
	} {
		m := played(t, test.vanishing, test.cells...)
		if test.resigns != 0 {
			if err := m.Resign(test.resigns); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := FindMistake(m); !m.Over() || got.Number != test.number || !slices.Equal(got.Better, test.better) {
			t.Errorf("%s: got %+v, want move %d and %v", name, got, test.number, test.better)
		}
	}
}
