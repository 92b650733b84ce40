package games

import (
	"cmp"
	"slices"
	"time"
)

// PointsFor returns what finding a secret in so many innings scores, in a race or at the
// daily number. The last inning, which is the 11th, still scores 1. Innings of 0 mean not found.
func PointsFor(innings int) int {
	if innings == 0 {
		return 0
	}
	return 12 - innings
}

// EveningLengths lists what a starter can choose as [Round.Of].
func EveningLengths() []int { return []int{0, 3, 5} }

// RoundsOpen reports whether the number of rounds can still be chosen: nobody has guessed in the first.
func (m *Match) RoundsOpen() bool { return !m.Over() && len(m.Log) == 0 && m.Round.Number == 1 }

// SetRounds chooses how many rounds a race has, or an open evening for 0.
func (m *Match) SetRounds(user UserID, rounds int) error {
	if err := m.MaySetUp(user); err != nil {
		return err
	}
	if !m.RoundsOpen() || !slices.Contains(EveningLengths(), rounds) {
		return ErrSetupFixed
	}
	m.Round.Of = rounds
	return nil
}

// WasRaced reports whether m is over, and counts as one of its evening's rounds.
// One with no guess, or that was closed before it could be scored, is run again.
func (m *Match) WasRaced() bool {
	nobodyFoundIt := m.Result.Ending == Expired && len(m.Result.Solves) == 0
	return len(m.Log) > 0 && (m.Result.Counts() || nobodyFoundIt)
}

// EndsEvening reports whether m is the last of its rounds, and has been raced.
func (m *Match) EndsEvening() bool {
	return m.WasRaced() && m.Round.Of > 0 && m.Round.Number == m.Round.Of
}

// Points returns the evening's table, by seat. Once a round is over, it has that round's points too.
func (m *Match) Points() []int {
	points := make([]int, len(m.Players))
	copy(points, m.Round.Points)
	for place, racer := range m.scorers() {
		if m.Round.ByInnings {
			points[racer.Seat] += PointsFor(racer.Innings)
		} else {
			points[racer.Seat] += max(3-place, 0) // as its board has shown them
		}
	}
	for _, seat := range m.Round.Erased {
		points[seat] = 0
	}
	return points
}

// scorers returns the placings of a round that scores: one that has a result, and was not raced alone.
func (m *Match) scorers() []Racer {
	if !m.Result.Counts() || len(m.Contenders()) < 2 {
		return nil
	}
	return m.Placings()
}

// Times returns, by seat, how long each racer has taken over the secrets that they found this evening.
func (m *Match) Times() []time.Duration {
	times := make([]time.Duration, len(m.Players))
	copy(times, m.Round.Times)
	for _, racer := range m.scorers() {
		times[racer.Seat] += racer.Took
	}
	return times
}

// Leaders lists the seats that have points and have not been taken out: the most first, and then the shortest time.
func (m *Match) Leaders() (seats []Seat) {
	points, times := m.Points(), m.Times()
	for seat, n := range points {
		if n > 0 && m.Players[seat].IsPerson() && !m.IsWithdrawn(Seat(seat)) {
			seats = append(seats, Seat(seat))
		}
	}
	slices.SortStableFunc(seats, func(a, b Seat) int {
		return cmp.Or(points[b]-points[a], cmp.Compare(times[a], times[b]))
	})
	return seats
}

// ErasePoints takes away what user has scored this evening, and reports whether that was anything.
// A round that is still running can score for them afresh.
func (m *Match) ErasePoints(user UserID) bool {
	seat, seated := m.SeatOf(user)
	switch {
	case !seated || m.Points()[seat] == 0:
		return false
	case m.Over():
		m.Round.Erased = append(m.Round.Erased, seat)
		return true
	}
	m.Round.Points[seat] = 0
	if int(seat) < len(m.Round.Times) {
		m.Round.Times[seat] = 0
	}
	return true
}
