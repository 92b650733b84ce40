package games

import (
	"cmp"
	"slices"
	"time"
)

// A Round is what a race has beside its log. Both of its lists are by seat, and may be short of the last ones.
type Round struct {
	Number int   `json:"number"`           // of the evening, from 1
	Points []int `json:"points,omitempty"` // from the earlier rounds
	Runs   []Run `json:"runs,omitempty"`
	// CutShort says that it ended before some racers had had their time.
	CutShort bool `json:"cut_short,omitzero"`
}

// A Run is one racer's own clock.
type Run struct {
	Began     time.Time     `json:"began,omitzero"` // at their first guess
	Took      time.Duration `json:"took,omitzero"`  // from then until they found the secret
	Withdrawn bool          `json:"withdrawn,omitzero"`
}

// A Racer is someone who has guessed in a race.
type Racer struct {
	Seat      Seat
	Innings   int
	Found     bool
	Took      time.Duration // if Found
	Withdrawn bool          // they can guess no more, and get no place and no result
}

// Racers lists those who have guessed in m, in the order that they joined.
func (m *Match) Racers() (racers []Racer) {
	for _, move := range m.Log {
		i := slices.IndexFunc(racers, func(r Racer) bool { return r.Seat == move.By })
		if i < 0 {
			run := m.Round.Runs[move.By]
			i, racers = len(racers), append(racers, Racer{Seat: move.By, Found: m.Result.Innings(move.By) > 0, Took: run.Took, Withdrawn: run.Withdrawn})
		}
		racers[i].Innings++
	}
	return racers
}

// Placings lists the racers who have found the secret: the fewest innings first,
// then the shortest time, then whoever found it first.
func (m *Match) Placings() (placed []Racer) {
	for _, solve := range m.Result.Solves {
		placed = append(placed, Racer{Seat: solve.By, Innings: solve.Innings, Found: true, Took: m.Round.Runs[solve.By].Took})
	}
	slices.SortStableFunc(placed, func(a, b Racer) int { return cmp.Or(a.Innings-b.Innings, cmp.Compare(a.Took, b.Took)) })
	return placed
}

// Withdraw takes those of users who have guessed out of a running race, even if they have found the secret.
// It does nothing to a match of another game.
func (m *Match) Withdraw(users ...UserID) {
	for i, run := range m.Round.Runs {
		if !m.Over() && !run.Began.IsZero() && slices.Contains(users, m.Players[i]) {
			m.Round.Runs[i].Withdrawn = true
			m.Result.Solves = slices.DeleteFunc(m.Result.Solves, func(solve Solve) bool { return solve.By == Seat(i) })
		}
	}
}

// FinishRace ends a race before its time, so that nobody loses by the clock.
func (m *Match) FinishRace() {
	m.Round.CutShort = true
	m.endRace()
}

// endRace ends a race as it stands. If nobody has found the secret it has no result.
func (m *Match) endRace() {
	if placed := m.Placings(); len(placed) > 0 {
		m.End(Result{Ending: Won, Winner: placed[0].Seat})
	}
	m.End(Result{Ending: Expired})
}

// racedFor reports whether the result of a race is seat's own. That takes two racers,
// and nobody loses who was stopped while they could still have won.
func (m *Match) racedFor(seat Seat) bool {
	racers := m.Racers()
	i := slices.IndexFunc(racers, func(r Racer) bool { return r.Seat == seat })
	if i < 0 || len(racers) < 2 || racers[i].Withdrawn {
		return false
	}
	return racers[i].Found || !m.Round.CutShort || racers[i].Innings >= m.Result.Innings(m.Result.Winner)
}

// Points returns the evening's table, by seat. Once a race of two or more is over, its first three have gained 3, 2 and 1.
func (m *Match) Points() []int {
	const forFirst = 3
	points := make([]int, len(m.Players))
	copy(points, m.Round.Points)
	if m.Result.Counts() && len(m.Racers()) > 1 {
		for place, racer := range m.Placings() {
			points[racer.Seat] += max(forFirst-place, 0)
		}
	}
	return points
}

// Leaders lists the seats that have points, the most first.
func (m *Match) Leaders() (seats []Seat) {
	points := m.Points()
	for seat, n := range points {
		if n > 0 && m.Players[seat].IsPerson() {
			seats = append(seats, Seat(seat))
		}
	}
	slices.SortStableFunc(seats, func(a, b Seat) int { return points[b] - points[a] })
	return seats
}
