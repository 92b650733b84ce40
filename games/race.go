package games

import (
	"cmp"
	"slices"
	"time"
)

// A Round is what a race has beside its log. Points, Times and Runs are by seat, and may be short of the last ones.
type Round struct {
	Number int             `json:"number"`           // of the evening, from 1
	Points []int           `json:"points,omitempty"` // from the earlier rounds
	Times  []time.Duration `json:"times,omitempty"`  // the same
	Runs   []Run           `json:"runs,omitempty"`
	// Of is the number of rounds after which a champion is crowned, or 0 for an open evening.
	Of int `json:"of,omitzero"`
	// ByInnings says that the round has been scored by [PointsFor]. One that an
	// earlier release ended gave 3, 2 and 1 to its first three, and keeps those.
	ByInnings bool `json:"by_innings,omitzero"`
	// Erased lists the seats whose points a moderator has erased since the round ended.
	Erased []Seat `json:"erased,omitempty"`
	// CutShort says that it ended before some racers had had their time.
	CutShort bool `json:"cut_short,omitzero"`
}

// A Run is one racer's own secret and clock.
type Run struct {
	Secret    int           `json:"secret,omitzero"`  // dealt at their first guess
	Awaited   bool          `json:"awaited,omitzero"` // they raced the last round, so this one waits for them
	Began     time.Time     `json:"began,omitzero"`   // at their first guess
	Took      time.Duration `json:"took,omitzero"`    // from then until they found their secret
	Withdrawn bool          `json:"withdrawn,omitzero"`
}

// A Racer is how one person stands in a race.
type Racer struct {
	Seat      Seat
	Innings   int
	Found     bool
	Took      time.Duration // if Found
	Withdrawn bool          // they can guess no more, and get no place and no result
}

// RunOf returns the run of a seat, which is zero until something has happened to it.
func (m *Match) RunOf(seat Seat) Run {
	if seat < 0 || int(seat) >= len(m.Round.Runs) {
		return Run{}
	}
	return m.Round.Runs[seat]
}

// SetRun changes the run of a seat.
func (m *Match) SetRun(seat Seat, run Run) {
	for len(m.Round.Runs) <= int(seat) {
		m.Round.Runs = append(m.Round.Runs, Run{})
	}
	m.Round.Runs[seat] = run
}

// Field lists the racers and those whom the round waits for, in the order of their seats.
func (m *Match) Field() (field []Racer) {
	bySeat := make([]Racer, len(m.Players))
	for _, move := range m.Log {
		bySeat[move.By].Innings++
	}
	for _, solve := range m.Result.Solves {
		bySeat[solve.By].Found = true
	}
	for seat, run := range m.Round.Runs {
		racer := bySeat[seat]
		racer.Seat, racer.Took, racer.Withdrawn = Seat(seat), run.Took, run.Withdrawn
		if racer.Innings > 0 || run.Awaited {
			field = append(field, racer)
		}
	}
	return field
}

// Racers lists those who have guessed in m.
func (m *Match) Racers() []Racer {
	return slices.DeleteFunc(m.Field(), func(racer Racer) bool { return racer.Innings == 0 })
}

// Contenders lists the racers who have not been withdrawn.
func (m *Match) Contenders() []Racer {
	return slices.DeleteFunc(m.Racers(), func(racer Racer) bool { return racer.Withdrawn })
}

// IsWithdrawn reports whether seat has been taken out of a race, even if it has made no guess.
func (m *Match) IsWithdrawn(seat Seat) bool { return m.RunOf(seat).Withdrawn }

// Placings lists the racers who have found their secret: the fewest innings first,
// then the shortest time, then whoever found it first.
func (m *Match) Placings() (placed []Racer) {
	for _, solve := range m.Result.Solves {
		placed = append(placed, Racer{Seat: solve.By, Innings: solve.Innings, Found: true, Took: m.Round.Runs[solve.By].Took})
	}
	slices.SortStableFunc(placed, func(a, b Racer) int { return cmp.Or(a.Innings-b.Innings, cmp.Compare(a.Took, b.Took)) })
	return placed
}

// Withdraw takes those of users who are playing out of a running race, even if they have found their secret.
// It does nothing to a match of another game.
func (m *Match) Withdraw(users ...UserID) {
	for _, user := range m.Playing() {
		if !m.Game.IsRaced() || !slices.Contains(users, user) {
			continue
		}
		seat, _ := m.SeatOf(user)
		run := m.RunOf(seat)
		run.Withdrawn = true
		m.SetRun(seat, run)
		m.Result.Solves = slices.DeleteFunc(m.Result.Solves, func(solve Solve) bool { return solve.By == seat })
	}
}

// FinishRace ends a race before its time, so that nobody loses by the clock.
func (m *Match) FinishRace() {
	m.Round.CutShort = true
	m.endRace()
}

// endRace ends a race as it stands. If nobody has found their secret it has no result.
func (m *Match) endRace() {
	if m.Over() {
		return
	}
	m.Round.ByInnings = true
	if placed := m.Placings(); len(placed) > 0 {
		m.End(Result{Ending: Won, Winner: placed[0].Seat})
	}
	m.End(Result{Ending: Expired})
}

// racedFor reports whether the result of a race is seat's own. That takes two contenders,
// and nobody loses who was stopped while they could still have won.
func (m *Match) racedFor(seat Seat) bool {
	racers := m.Contenders()
	i := slices.IndexFunc(racers, func(r Racer) bool { return r.Seat == seat })
	if i < 0 || len(racers) < 2 {
		return false
	}
	return racers[i].Found || !m.Round.CutShort || racers[i].Innings >= m.Result.Innings(m.Result.Winner)
}
