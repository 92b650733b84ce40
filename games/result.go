package games

// An Ending is the reason that a match is over.
type Ending string

// The endings. Their names are stored.
const (
	Won      Ending = "won"
	Drawn    Ending = "drawn"
	Resigned Ending = "resigned"
	TimedOut Ending = "timed out"

	// These count for nothing.
	Cancelled Ending = "cancelled"
	Expired   Ending = "expired"  // time ran out, and nobody loses by it
	Closed    Ending = "closed"   // a player asked to be forgotten, or left an opponent who is blocked
	Stopped   Ending = "stopped"  // a moderator closed it
	Silenced  Ending = "silenced" // time ran out on a player whom a moderator had timed out
	ShutOut   Ending = "shut out" // time ran out in a locked thread, or in a server that had removed the bot
	Deleted   Ending = "deleted"  // the host has deleted its server's data
	Restored  Ending = "restored" // it was running in a backup that the host has gone back to
)

// A Result is how a match ended. A running match's has no Ending.
type Result struct {
	Ending Ending  `json:"ending"`
	Winner Seat    `json:"winner,omitzero"` // if HasWinner
	By     Seat    `json:"by,omitzero"`     // who resigned, idled, cancelled or left
	Solves []Solve `json:"solves,omitempty"`
}

// A Solve is a secret found.
type Solve struct {
	By      Seat `json:"by"`
	Innings int  `json:"innings"`
}

// HasWinner reports whether r.Winner won.
func (r Result) HasWinner() bool {
	return r.Ending == Won || r.Ending == Resigned || r.Ending == TimedOut
}

// IsByTheClock reports whether the match ended because its time ran out, with or without a loser.
func (r Result) IsByTheClock() bool {
	return r.Ending == TimedOut || r.Ending == Expired || r.Ending == Silenced || r.Ending == ShutOut
}

// Counts reports whether r is a win or a draw.
func (r Result) Counts() bool { return r.HasWinner() || r.Ending == Drawn }

// Innings returns how many innings seat took to find the secret, or 0 if it did not.
func (r Result) Innings(seat Seat) int {
	for _, solve := range r.Solves {
		if solve.By == seat {
			return solve.Innings
		}
	}
	return 0
}

// Over reports whether m has ended.
func (m *Match) Over() bool { return m.Result.Ending != "" }

// Solve notes that seat has found its secret, which counts however m then ends.
func (m *Match) Solve(seat Seat, innings int) {
	m.Result.Solves = append(m.Result.Solves, Solve{By: seat, Innings: innings})
}

// End is the one way that a match ends. Its first result stands, and keeps the
// solves so far.
func (m *Match) End(result Result) {
	if m.Over() {
		return
	}
	result.Solves = m.Result.Solves
	m.Result = result
	m.History = History{RolledBack: m.History.RolledBack}
}

// LosableOnTime reports whether someone can lose when m's clock runs out. That is so
// only where another person is kept waiting: in a match that has begun, or a race of two or more.
func (m *Match) LosableOnTime() bool {
	return m.Begun && !m.AgainstComputer() || m.Game.IsRaced() && len(m.Racers()) > 1
}

// AtRisk lists the seats that would lose, if time ran out now, by what they have not played.
// In a race those are the contenders who could still catch the leader.
func (m *Match) AtRisk() (seats []Seat) {
	switch {
	case m.Over() || !m.LosableOnTime():
		return nil
	case !m.Game.IsRaced():
		return []Seat{m.Turn()}
	}
	if placed := m.Placings(); len(placed) > 0 {
		for _, racer := range m.Contenders() {
			if !racer.Found && racer.Innings < placed[0].Innings {
				seats = append(seats, racer.Seat)
			}
		}
	}
	return seats
}

// Excuse notes that a moderator's time-out has kept seat from playing. A match for two ends with no result.
func (m *Match) Excuse(seat Seat) {
	m.Withdraw(m.Players[seat])
	if m.Game.HasTwoSeats() {
		m.End(Result{Ending: Silenced, By: seat})
	}
}

// TimeOut ends m because its deadline has passed.
func (m *Match) TimeOut() {
	switch {
	case m.Game.IsRaced():
		m.endRace()
	case m.LosableOnTime():
		m.End(Result{Ending: TimedOut, Winner: m.Turn().Opponent(), By: m.Turn()})
	default:
		m.End(Result{Ending: Expired})
	}
}

// TimeOutWithout is TimeOut for a match that some of its players have been kept from. A race
// is decided among the others, and a match for two has no result.
func (m *Match) TimeOutWithout(absent []UserID) {
	m.Withdraw(absent...)
	if len(absent) > 0 && m.Game.HasTwoSeats() {
		m.End(Result{Ending: Expired})
	}
	m.TimeOut()
}
