package games

import "slices"

// A Score is how a run of rematches stands.
type Score struct {
	Wins  [2]int `json:"wins"` // by seat
	Draws int    `json:"draws"`
}

// Score returns the running score, with m's own result once it has one that counts in the records.
func (m *Match) Score() Score {
	score := m.Earlier
	switch {
	case m.AgainstComputer() && m.History.RolledBack:
	case m.Result.HasWinner():
		score.Wins[m.Result.Winner]++
	case m.Result.Ending == Drawn:
		score.Draws++
	}
	return score
}

// OffersRematch reports whether m is over and its two players can meet again.
// An invitation that expired qualifies, and so does a rematch that was cancelled.
func (m *Match) OffersRematch() bool {
	cancelledRematch := m.RematchOf != 0 && m.Result.Ending == Cancelled
	return m.Game.HasTwoSeats() && (m.Result.Counts() || m.Result.Ending == Expired || cancelledRematch) &&
		!slices.Contains(m.Players, Nobody) && !slices.Contains(m.Players, Forgotten)
}

// Rematch returns the match that user starts after m: the sides swapped, the same
// options, and no secrets yet. A rematch that came to nothing had swapped the sides already.
func (m *Match) Rematch(id MatchID, user UserID, clock Clock) (Match, error) {
	seat, ok := m.SeatOf(user)
	switch {
	case !ok:
		return Match{}, ErrOnlooker
	case !m.Over():
		return Match{}, ErrNotOver
	case !m.OffersRematch():
		return Match{}, ErrNoOpponent
	}
	next := Match{ID: id, Game: m.Game, Players: slices.Clone(m.Players), Starter: seat, Setup: m.Setup, RematchOf: m.ID, Earlier: m.Score()}
	next.Setup.Secrets = [2]int{}
	if m.RematchOf == 0 || m.Result.Counts() {
		next.Starter = seat.Opponent()
		slices.Reverse(next.Players)
		slices.Reverse(next.Earlier.Wins[:])
	}
	next.KeepPace(clock)
	return next, nil
}
