package games

import "slices"

// Challenge opens a two-seat match in which the challenger moves first. The
// opponent is a person, the Computer, or Nobody for an open seat.
func Challenge(id MatchID, game Game, setup Setup, challenger, opponent UserID, clock Clock) (Match, error) {
	if challenger == opponent {
		return Match{}, ErrOwnOpponent
	}
	if opponent == Computer {
		setup.Level = Normal
	}
	m := Match{ID: id, Game: game, Setup: setup, Players: []UserID{challenger, opponent}}
	m.RestartClock(clock)
	return m, nil
}

// Turn returns the seat that is to move in a two-seat match.
func (m *Match) Turn() Seat { return Seat(len(m.Log) % 2) }

// Invited returns the occupant of the seat that the starter offered.
func (m *Match) Invited() UserID { return m.Players[m.Starter.Opponent()] }

// AgainstComputer reports whether the computer plays one of two seats.
func (m *Match) AgainstComputer() bool { return m.Setup.Level != NoLevel }

// Unanswered reports whether m is a challenge that still waits for a person.
func (m *Match) Unanswered() bool {
	return m.Game.HasTwoSeats() && !m.Over() && !m.Answered && !m.AgainstComputer()
}

// Player returns the seat from which user may act on a running match.
func (m *Match) Player(user UserID) (Seat, error) {
	seat, ok := m.SeatOf(user)
	switch {
	case m.Over():
		return 0, ErrOver
	case !ok:
		return 0, ErrOnlooker
	}
	return seat, nil
}

// PlayerOrNewcomer is like [Match.Player], but offers a newcomer the open
// seat. The seat is not theirs until they [Match.Sit].
func (m *Match) PlayerOrNewcomer(user UserID) (Seat, error) {
	if _, seated := m.SeatOf(user); !seated {
		user = Nobody
	}
	return m.Player(user)
}

// Sit notes that user has played from seat, which is how a challenge is accepted.
func (m *Match) Sit(seat Seat, user UserID) {
	m.Players[seat] = user
	m.Answered = m.Answered || seat != m.Starter
}

// MaySetUp checks that user is one to choose how a running match is played. That is
// its starter, or anyone while it has none. In a rematch it is the other player too, until either of them has played.
func (m *Match) MaySetUp(user UserID) error {
	_, seated := m.SeatOf(user)
	switch {
	case m.Over():
		return ErrOver
	case user == m.Players[m.Starter], m.IsEmpty():
		return nil
	case !seated || !m.Game.HasTwoSeats() || m.RematchOf == 0:
		return ErrNotStarter
	case len(m.Log) > 0 || m.Setup.Secrets != [2]int{}:
		return ErrSetupFixed
	}
	return nil
}

// SeatComputer hands the open seat to the computer.
func (m *Match) SeatComputer(user UserID, clock Clock) error {
	if err := m.MaySetUp(user); err != nil {
		return err
	}
	if m.Invited() != Nobody {
		return ErrSeatTaken
	}
	m.Players[m.Starter.Opponent()], m.Setup.Level = Computer, Normal
	m.RestartClock(clock)
	return nil
}

// SetLevel changes the computer's level to one of those that the game now offers.
func (m *Match) SetLevel(user UserID, level Level, offered []Level) error {
	if err := m.MaySetUp(user); err != nil {
		return err
	}
	if !slices.Contains(offered, level) {
		return ErrSetupFixed
	}
	m.Setup.Level = level
	return nil
}

// Cancel calls off a match that has not begun.
func (m *Match) Cancel(user UserID) error {
	seat, err := m.Player(user)
	if err != nil {
		return err
	}
	if m.Begun {
		return ErrBegun
	}
	m.End(Result{Ending: Cancelled, By: seat})
	return nil
}

// MayResign checks that user is in a running match that has begun.
func (m *Match) MayResign(user UserID) error {
	_, err := m.Player(user)
	if err == nil && !m.Begun {
		return ErrNotBegun
	}
	return err
}

// Resign concedes a match that has begun, on either player's turn.
func (m *Match) Resign(user UserID) error {
	if err := m.MayResign(user); err != nil {
		return err
	}
	seat, _ := m.SeatOf(user)
	m.End(Result{Ending: Resigned, Winner: seat.Opponent(), By: seat})
	return nil
}

// Leave ends a running match with no result, for a player whose opponent is kept from playing.
func (m *Match) Leave(user UserID) error {
	seat, err := m.Player(user)
	if err == nil {
		m.End(Result{Ending: Closed, By: seat})
	}
	return err
}
