package games

import "slices"

// A History is the state of rollback in a two-seat match.
type History struct {
	Undone     []Move   `json:"undone,omitempty"` // what followed the log, until the next move
	Request    *Request `json:"request,omitzero"`
	Declined   [2]bool  `json:"declined,omitzero"`    // by the seat that asked, until the next move
	Rebuffed   bool     `json:"rebuffed,omitzero"`    // the latest answer since that move was a Decline
	Forward    bool     `json:"forward,omitzero"`     // the latest rollback since that move went forward
	RolledBack bool     `json:"rolled_back,omitzero"` // ever, since the match began
}

// A Request asks the other player to allow a rollback.
type Request struct {
	By Seat `json:"by"`
	To int  `json:"to"` // the number of moves that would stand
}

// Timeline returns the log, followed by the moves that were rolled back.
func (m *Match) Timeline() []Move { return slices.Concat(m.Log, m.History.Undone) }

// Stops lists the positions that m can roll to, as move numbers, the present
// one included. Against the computer they are the player's turns alone.
func (m *Match) Stops() []int {
	var stops []int
	for n := range len(m.Log) + len(m.History.Undone) + 1 {
		if m.Players[n%2] != Computer {
			stops = append(stops, n)
		}
	}
	return stops
}

// MayRollBack returns the seat from which user may ask for a rollback.
func (m *Match) MayRollBack(user UserID) (Seat, error) {
	seat, err := m.Player(user)
	if err == nil && m.History.Declined[seat] {
		return 0, ErrDeclined
	}
	return seat, err
}

// RollBack takes m to the position after move number to, backwards or
// forwards. Against a person it only asks, and the clock runs on.
// seen is the Position at which user chose.
func (m *Match) RollBack(user UserID, to, seen int, clock Clock) error {
	if _, err := m.Player(user); err != nil {
		return err
	}
	if seen != m.Position || to == len(m.Log) || !slices.Contains(m.Stops(), to) {
		return ErrOutdated
	}
	seat, err := m.MayRollBack(user)
	if err != nil {
		return err
	}
	if m.Players[seat.Opponent()].IsPerson() {
		m.History.Request = &Request{By: seat, To: to}
	} else {
		m.rollTo(to, clock)
	}
	return nil
}

// Allow grants the other player's request, if it is still the one that user saw.
func (m *Match) Allow(user UserID, to, seen int, clock Clock) error {
	if err := m.mayAnswer(user, to); err != nil {
		return err
	}
	if seen != m.Position {
		return ErrOutdated
	}
	m.rollTo(to, clock)
	return nil
}

// Decline turns down the other player's request, who may not ask again until
// a move is made.
func (m *Match) Decline(user UserID, to int) error {
	if err := m.mayAnswer(user, to); err != nil {
		return err
	}
	m.History.Declined[m.History.Request.By] = true
	m.History.Request, m.History.Rebuffed = nil, true
	return nil
}

func (m *Match) mayAnswer(user UserID, to int) error {
	seat, err := m.Player(user)
	switch request := m.History.Request; {
	case err != nil:
		return err
	case request == nil || request.To != to:
		return ErrOutdated
	case request.By == seat:
		return ErrOwnRequest
	}
	return nil
}

func (m *Match) rollTo(to int, clock Clock) {
	timeline := m.Timeline()
	m.History.Forward = to > len(m.Log)
	m.Log, m.History.Undone = timeline[:to:to], timeline[to:]
	m.History.Request, m.History.Rebuffed = nil, false
	m.Position++
	if m.Begun {
		m.History.RolledBack, m.LevelFixed = true, true
	}
	m.RestartClock(clock)
}
