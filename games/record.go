package games

import "slices"

// An Outcome is a result as one player sees it.
type Outcome string

// The outcomes. Their names are stored.
const (
	Win  Outcome = "win"
	Draw Outcome = "draw"
	Loss Outcome = "loss"
)

// A Credit is what a finished match adds to one person's record.
type Credit struct {
	User, Opponent UserID
	Outcome        Outcome
	Innings        int // taken to find the secret, or 0
}

// Credits lists what m adds to the records. It is empty for a match that is
// running or was called off, or was rolled back against the computer.
func (m *Match) Credits() []Credit {
	if !m.Result.Counts() || m.AgainstComputer() && m.History.RolledBack {
		return nil
	}
	var credits []Credit
	for i, user := range m.Players {
		seat := Seat(i)
		if !user.IsPerson() || !m.answersFor(seat) {
			continue
		}
		credit := Credit{User: user, Opponent: m.Players[seat.Opponent()], Outcome: Loss, Innings: m.Result.Innings(seat)}
		switch {
		case m.Result.Ending == Drawn:
			credit.Outcome = Draw
		case m.Result.Winner == seat:
			credit.Outcome = Win
		}
		credits = append(credits, credit)
	}
	return credits
}

// answersFor reports whether the result is seat's own. Where anyone can join,
// that takes solving the secret, or failing with nobody else involved.
func (m *Match) answersFor(seat Seat) bool {
	if m.Game.IsRaced() {
		return m.racedFor(seat)
	}
	if m.Game.HasTwoSeats() || m.Result.Innings(seat) > 0 {
		return true
	}
	others := slices.ContainsFunc(m.Log, func(move Move) bool { return move.By != seat })
	return !others && (m.Result.Ending != Resigned || m.Result.By == seat)
}

// A Tally counts outcomes.
type Tally struct{ Wins, Draws, Losses int }

// Add counts n more of outcome.
func (t *Tally) Add(outcome Outcome, n int) {
	switch outcome {
	case Win:
		t.Wins += n
	case Draw:
		t.Draws += n
	case Loss:
		t.Losses += n
	}
}

// A Streak is a run of successes: the one still going, and the longest.
type Streak struct{ Current, Best int }

func (s *Streak) extend() {
	s.Current++
	s.Best = max(s.Best, s.Current)
}

// A DayPlayed is a daily game that has ended.
type DayPlayed struct {
	Day    Day
	Solved bool
}

// DailyStreak counts the days solved in a row among played, which is in order.
// A run that reaches yesterday goes on while today's number can yet be found.
func DailyStreak(played []DayPlayed, today Day) Streak {
	var streak Streak
	for i, game := range played {
		if !game.Solved || i > 0 && game.Day != played[i-1].Day+1 {
			streak.Current = 0
		}
		if game.Solved {
			streak.extend()
		}
	}
	if len(played) > 0 && played[len(played)-1].Day < today-1 {
		streak.Current = 0
	}
	return streak
}

// Solves counts secrets found: Solves[i] of them took i+1 innings.
type Solves []int

// Add counts n more that took the given innings.
func (s *Solves) Add(innings, n int) {
	for len(*s) < innings {
		*s = append(*s, 0)
	}
	(*s)[innings-1] += n
}

// Mean returns the mean number of innings, or 0 if nothing was solved.
func (s Solves) Mean() float64 {
	solved, innings := 0, 0
	for i, n := range s {
		solved, innings = solved+n, innings+n*(i+1)
	}
	return float64(innings) / float64(max(solved, 1))
}

// A Record is one person's totals in one server, at one game and level.
type Record struct {
	User  UserID
	Game  Game
	Level Level
	Tally
	Streak Streak // of wins
	Solves Solves
}

// Add counts a credit.
func (r *Record) Add(credit Credit) {
	r.Tally.Add(credit.Outcome, 1)
	if credit.Outcome == Win {
		r.Streak.extend()
	} else {
		r.Streak.Current = 0
	}
	if credit.Innings > 0 {
		r.Solves.Add(credit.Innings, 1)
	}
}

// Stats is all that one server knows of a person.
type Stats struct {
	User, Asker UserID
	Records     []Record
	HeadToHead  map[Game]Tally // User's outcomes against Asker
	Daily       Streak
	Trends      map[Game]Trend // of the games that User has solved often enough, duels with the computer apart
}
