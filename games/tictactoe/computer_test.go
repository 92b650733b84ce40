package tictactoe

import (
	"math/rand/v2"
	"testing"

	"recess/games"
)

// negamax is a second opinion on the classic game that shares nothing with the
// solver: positive if the side to move wins, and the more so the sooner.
func negamax(g Grid, movesLeft int) int {
	if g.won() {
		return -movesLeft - 1
	}
	if g.full() {
		return 0
	}
	best := -100
	for cell := range g.moves() {
		best = max(best, -negamax(g.with(cell), movesLeft-1))
	}
	return best
}

func TestPerfectNeverLosesAndWinsQuickest(t *testing.T) {
	for _, perfect := range []games.Seat{games.First, games.Second} {
		seen := map[Grid]bool{}
		var walk func(g Grid, movesLeft int)
		walk = func(g Grid, movesLeft int) {
			if seen[g] {
				return
			}
			seen[g] = true
			if g.turn() != perfect {
				for cell := range g.moves() {
					walk(g.with(cell), movesLeft-1)
				}
				return
			}
			if g.won() {
				t.Fatalf("Perfect lost in seat %d: %+v", perfect, g)
			}
			for _, cell := range bestMoves(g, seesAll) {
				if got, want := -negamax(g.with(cell), movesLeft-1), negamax(g, movesLeft); got != want {
					t.Fatalf("on %+v, %d is worth %d where %d was to be had", g, cell, got, want)
				}
				walk(g.with(cell), movesLeft-1)
			}
		}
		walk(Grid{}, 9)
	}
}

func TestPerfectHoldsEveryVanishingPositionThatCanBeHeld(t *testing.T) {
	grids, _ := reachable(Grid{vanishing: true}, asItIs)
	for _, g := range grids {
		if g.value() < 0 {
			continue
		}
		for _, cell := range bestMoves(g, seesAll) {
			for reply := range g.with(cell).moves() {
				if next := g.with(cell).with(reply); next.won() || next.value() < 0 {
					t.Fatalf("on %+v, %d loses to %d", g, cell, reply)
				}
			}
		}
	}
}

func TestPerfectVariesAmongEqualMoves(t *testing.T) {
	random, openings := rand.New(rand.NewPCG(1, 1)), map[Cell]bool{}
	for range 200 {
		openings[choose(Grid{}, games.Perfect, random)] = true
	}
	if len(openings) != 9 {
		t.Errorf("it opened on %v, although all nine cells draw", openings)
	}
}

// With -v this prints the table in docs/computer.md.
func TestLevelsGrowStronger(t *testing.T) {
	const rounds = 10_000
	random := rand.New(rand.NewPCG(1, 1))
	atRandom := func(g Grid) Cell {
		free := bestMoves(g, func(Grid) value { return 0 })
		return free[random.IntN(len(free))]
	}
	perfectly := func(g Grid) Cell { return choose(g, games.Perfect, random) }
	meet := func(level games.Level, rival func(Grid) Cell) (tally games.Tally) {
		for round := range rounds {
			g, own := Grid{}, games.Seat(round%2)
			for !g.won() && !g.full() {
				if g.turn() == own {
					g = g.with(choose(g, level, random))
				} else {
					g = g.with(rival(g))
				}
			}
			switch {
			case !g.won():
				tally.Draws++
			case g.turn() == own:
				tally.Losses++
			default:
				tally.Wins++
			}
		}
		return tally
	}

	lostToRandom, lostToPerfect := rounds, rounds
	for _, level := range []games.Level{games.Easy, games.Normal, games.Hard, games.Perfect} {
		vsRandom, vsPerfect := meet(level, atRandom), meet(level, perfectly)
		t.Logf("level %d: against random %+v, against perfect %+v", level, vsRandom, vsPerfect)
		if vsRandom.Losses >= lostToRandom || vsPerfect.Losses >= lostToPerfect || vsPerfect.Wins > 0 {
			t.Errorf("level %d is out of order", level)
		}
		if level == games.Easy && vsRandom.Losses < rounds/5 {
			t.Errorf("random play beat Easy only %d times", vsRandom.Losses)
		}
		lostToRandom, lostToPerfect = vsRandom.Losses, vsPerfect.Losses
	}
}

func BenchmarkSolveVanishing(b *testing.B) {
	for b.Loop() {
		solve(Grid{vanishing: true})
	}
}

func BenchmarkPerfectMove(b *testing.B) {
	random, start := rand.New(rand.NewPCG(1, 1)), Grid{vanishing: true}
	start.value()
	for b.Loop() {
		choose(start, games.Perfect, random)
	}
}
