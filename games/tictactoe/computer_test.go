package tictactoe

import (
	"math/rand/v2"
	"testing"

	"recess/games"
)

// negamax is a second opinion on the classic game that shares nothing with the
// solver: positive if the side to move wins, and the more so the sooner.
func negamax(b Board, movesLeft int) int {
	if b.won() {
		return -movesLeft - 1
	}
	if b.full() {
		return 0
	}
	best := -100
	for cell := range b.moves() {
		best = max(best, -negamax(b.with(cell), movesLeft-1))
	}
	return best
}

func TestPerfectNeverLosesAndWinsQuickest(t *testing.T) {
	for _, perfect := range []games.Seat{games.First, games.Second} {
		seen := map[Board]bool{}
		var walk func(b Board, movesLeft int)
		walk = func(b Board, movesLeft int) {
			if seen[b] {
				return
			}
			seen[b] = true
			if b.turn() != perfect {
				for cell := range b.moves() {
					walk(b.with(cell), movesLeft-1)
				}
				return
			}
			if b.won() {
				t.Fatalf("Perfect lost in seat %d: %+v", perfect, b)
			}
			for _, cell := range bestMoves(b, seesAll) {
				if got, want := -negamax(b.with(cell), movesLeft-1), negamax(b, movesLeft); got != want {
					t.Fatalf("on %+v, %d is worth %d where %d was to be had", b, cell, got, want)
				}
				walk(b.with(cell), movesLeft-1)
			}
		}
		walk(Board{}, 9)
	}
}

func TestPerfectHoldsEveryVanishingPositionThatCanBeHeld(t *testing.T) {
	boards, _ := reachable(Board{vanishing: true})
	for _, b := range boards {
		if b.value() < 0 {
			continue
		}
		for _, cell := range bestMoves(b, seesAll) {
			for reply := range b.with(cell).moves() {
				if next := b.with(cell).with(reply); next.won() || next.value() < 0 {
					t.Fatalf("on %+v, %d loses to %d", b, cell, reply)
				}
			}
		}
	}
}

func TestPerfectVariesAmongEqualMoves(t *testing.T) {
	random, openings := rand.New(rand.NewPCG(1, 1)), map[Cell]bool{}
	for range 200 {
		openings[choose(Board{}, games.Perfect, random)] = true
	}
	if len(openings) != 9 {
		t.Errorf("it opened on %v, although all nine cells draw", openings)
	}
}

// With -v this prints the table in docs/computer.md.
func TestLevelsGrowStronger(t *testing.T) {
	const rounds = 10_000
	random := rand.New(rand.NewPCG(1, 1))
	atRandom := func(b Board) Cell {
		free := bestMoves(b, func(Board) value { return 0 })
		return free[random.IntN(len(free))]
	}
	perfectly := func(b Board) Cell { return choose(b, games.Perfect, random) }
	meet := func(level games.Level, rival func(Board) Cell) (tally games.Tally) {
		for round := range rounds {
			b, own := Board{}, games.Seat(round%2)
			for !b.won() && !b.full() {
				if b.turn() == own {
					b = b.with(choose(b, level, random))
				} else {
					b = b.with(rival(b))
				}
			}
			switch {
			case !b.won():
				tally.Draws++
			case b.turn() == own:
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
		solve(Board{vanishing: true})
	}
}

func BenchmarkPerfectMove(b *testing.B) {
	random, start := rand.New(rand.NewPCG(1, 1)), Board{vanishing: true}
	start.value()
	for b.Loop() {
		choose(start, games.Perfect, random)
	}
}
