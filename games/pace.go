package games

import (
	"cmp"
	"slices"
	"time"
)

// latestReminder keeps a reminder well inside the 15 minutes for which Discord lets a bot follow up on a move.
const latestReminder = 5 * time.Minute

// Paces lists what a starter can choose as [Setup.Pace].
func Paces() []time.Duration { return []time.Duration{0, time.Hour, 24 * time.Hour, 72 * time.Hour} }

// PaceOpen reports whether the starter can still choose the pace: no other person has agreed to it by playing.
func (m *Match) PaceOpen() bool {
	return !m.Over() && !m.LevelFixed && (m.AgainstComputer() || !m.Answered)
}

// SetPace chooses the length of a turn, which for pace 0 is the limit of usual.
// A change restarts the clock, and outdates any click that was made under the old one.
func (m *Match) SetPace(user UserID, pace time.Duration, usual Clock) error {
	if err := m.MaySetUp(user); err != nil {
		return err
	}
	if !m.PaceOpen() || !slices.Contains(Paces(), pace) {
		return ErrSetupFixed
	}
	if pace != m.Setup.Pace {
		m.Setup.Pace = pace
		m.Position++
		m.KeepPace(usual)
	}
	return nil
}

// KeepPace restarts the clock at the chosen pace, or at the usual one if none was chosen.
func (m *Match) KeepPace(usual Clock) {
	m.RestartClock(Clock{Now: usual.Now, Limit: cmp.Or(m.Setup.Pace, usual.Limit)})
}

// Awaits reports whether a running two-seat match is waiting for user to play.
func (m *Match) Awaits(user UserID) bool {
	seat, err := m.Player(user)
	switch {
	case err != nil, !m.Game.HasTwoSeats():
		return false
	case m.Game == Duel && !m.Begun:
		return m.Setup.Secrets[seat] == 0
	}
	return seat == m.Turn()
}

// Awaited returns the first player whom a running two-seat match is waiting for, or else Nobody.
func (m *Match) Awaited() UserID {
	if seat := slices.IndexFunc(m.Players, m.Awaits); seat >= 0 {
		return m.Players[seat]
	}
	return Nobody
}

// Reminder returns who is to be reminded of this turn, and when. That is Nobody
// once it has been dealt with, and unless two people have taken up the match.
func (m *Match) Reminder() (UserID, time.Time) {
	idle := m.Awaited()
	if idle == Nobody || m.Reminded || m.Quiet || !m.Answered || m.AgainstComputer() {
		return Nobody, time.Time{}
	}
	// Counted from the deadline, since a turn that was shown late has started late.
	return idle, m.Deadline.Add(min(m.TurnLength/2, latestReminder) - m.TurnLength)
}
