// Package games holds what every match has, whatever the game: its set-up,
// players, log, deadline and result, and the life cycle that two-seat matches
// share. The rules of each game are in the packages below it.
//
// Nothing here does I/O or reads a clock: time and randomness are arguments.
// A function that returns a [Refusal] has left its match as it was.
package games

import (
	"cmp"
	"slices"
	"time"
)

// A MatchID names a match.
type MatchID int64

// A UserID names a person, or is one of the stand-ins below.
type UserID int64

// The occupants of a seat that are not people.
const (
	Nobody    UserID = 0 // the seat is open
	Computer  UserID = -1
	Forgotten UserID = -2 // a person who asked to be forgotten
)

// IsPerson reports whether u names a person.
func (u UserID) IsPerson() bool { return u > 0 }

// A Seat is a player's number in a match. The log and the result name seats,
// never users, so forgetting a user changes Players alone.
type Seat int

// The seats of a two-seat match, in the order that they move.
const (
	First Seat = iota
	Second
)

// Opponent returns the seat that s plays against. Where more than two play,
// all the others play against First.
func (s Seat) Opponent() Seat {
	if s == First {
		return Second
	}
	return First
}

// A Level is how well the computer plays its seat.
type Level int

// The levels. Their numbers are stored, and stand in posted buttons.
const (
	NoLevel Level = iota // the computer has no seat to play
	Easy
	Normal
	Hard
	Perfect
	Expert
)

// A ZeroRule says where a number may have a 0.
type ZeroRule int

// The rules for zero. Their numbers are stored, and stand in posted buttons.
const (
	ZeroNotFirst ZeroRule = iota
	ZeroAnywhere
	NoZero
)

// A Setup is what was chosen or dealt before play.
type Setup struct {
	Level     Level    `json:"level,omitzero"`
	Vanishing bool     `json:"vanishing,omitzero"`
	Digits    int      `json:"digits,omitzero"`
	Secrets   [2]int   `json:"secrets,omitzero"` // by the seat that holds each; 0 until it is in
	Day       Day      `json:"day,omitzero"`
	Large     bool     `json:"large,omitzero"` // a 4×4 grid
	Zero      ZeroRule `json:"zero,omitzero"`
	// RuleBy says who chose Digits and Zero.
	RuleBy Chooser `json:"rule_by,omitzero"`
	// Pace is the length of turn that the starter chose, or 0 for the server's usual one.
	Pace time.Duration `json:"pace,omitzero"`
}

// A Chooser is whoever decided on a rule.
type Chooser int

// The choosers. Their numbers are stored.
const (
	UnknownChooser Chooser = iota // in a match that an earlier release stored
	TheServer
	ThePlayers
)

// Under returns s for the match that follows, in a server whose matches now start with usual.
// A rule that the players chose stays. Any other gives way, so that a change of the setting reaches them.
func (s Setup) Under(usual Setup) Setup {
	isUnusual := s.Digits > 3 || s.Zero != ZeroNotFirst
	if s.RuleBy == ThePlayers || s.RuleBy == UnknownChooser && isUnusual {
		return s
	}
	s.Digits, s.Zero, s.RuleBy = usual.Digits, usual.Zero, usual.RuleBy
	return s
}

// A Move is a cell marked or a number guessed.
type Move struct {
	By   Seat `json:"by"`
	Play int  `json:"play"`
}

// A Clock is the present moment, and how long a player has from then.
type Clock struct {
	Now   time.Time
	Limit time.Duration
}

// A Match is one playing of a game. Its set-up and log are the state of play:
// boards, scoreboards and reviews all derive from them.
//
// The JSON names are the stored format. Fields without one are stored apart.
type Match struct {
	ID       MatchID   `json:"-"`
	Game     Game      `json:"-"`
	Players  []UserID  `json:"-"` // by seat
	Touched  time.Time `json:"-"` // when play last restarted the clock
	Deadline time.Time `json:"-"` // a turn after Touched, unless an outage has put it off

	Starter Seat   `json:"starter,omitzero"`
	Setup   Setup  `json:"setup,omitzero"`
	Log     []Move `json:"log,omitempty"`
	Result  Result `json:"result,omitzero"`

	// TurnLength is the match's own clock: how long each turn lasts. It stays
	// as it was when the match started, whatever the settings say later.
	TurnLength time.Duration `json:"turn_length,omitzero"`

	// Position rises with each move, rollback and change of the rules.
	// A click that carries an older one was aimed at a board that no longer stands.
	Position int `json:"position,omitzero"`

	// Reposted says that a player has asked for the board to be posted again.
	Reposted bool `json:"reposted,omitzero"`

	// Quiet says that its server had reminders off when it started.
	Quiet bool `json:"quiet,omitzero"`

	// Tidy says that its server had Tidy on when it started. It is never set where a game needs its board.
	Tidy bool `json:"tidy,omitzero"`

	// Two-seat matches only.
	Reminded   bool    `json:"reminded,omitzero"`    // this turn's reminder has been dealt with
	Answered   bool    `json:"answered,omitzero"`    // the invited player has played
	Begun      bool    `json:"begun,omitzero"`       // both have played, so leaving now is losing
	LevelFixed bool    `json:"level_fixed,omitzero"` // the player has moved against the computer
	RematchOf  MatchID `json:"rematch_of,omitzero"`
	Earlier    Score   `json:"earlier,omitzero"` // the matches that led to this rematch
	History    History `json:"history,omitzero"`

	// Races only. RematchOf leads to the round before.
	Round Round `json:"round,omitzero"`

	// Daily matches only.
	Shared bool `json:"shared,omitzero"`
}

// SeatOf finds user among the players.
func (m *Match) SeatOf(user UserID) (Seat, bool) {
	seat := slices.Index(m.Players, user)
	return Seat(seat), seat >= 0
}

// ClockAt returns m's own clock, read at now.
func (m *Match) ClockAt(now time.Time) Clock { return Clock{Now: now, Limit: m.TurnLength} }

// RestartClock gives whoever is to play the whole of the clock's limit.
func (m *Match) RestartClock(clock Clock) {
	m.Touched, m.Deadline, m.TurnLength = clock.Now, clock.Now.Add(clock.Limit), clock.Limit
	m.Reminded = false
}

// IsEmpty reports whether nobody has started m. That is the match of a rules card, until someone guesses or chooses.
func (m *Match) IsEmpty() bool { return m.Game == Baseball && slices.Contains(m.Players, Nobody) }

// Play logs a move that the rules have accepted. It discards the positions
// that were rolled back, and withdraws any request to roll back.
func (m *Match) Play(move Move, clock Clock) {
	m.Log = append(m.Log, move)
	m.Position++
	m.History = History{RolledBack: m.History.RolledBack}
	if m.AgainstComputer() && m.Players[move.By] != Computer {
		m.LevelFixed = true
	}
	m.RestartClock(clock)
}

// Forget takes user out of m. A running match closes with no result, unless it can go on without them.
func (m *Match) Forget(user UserID) {
	seat, ok := m.SeatOf(user)
	if !ok {
		return
	}
	if m.Needs(user) {
		m.End(Result{Ending: Closed, By: seat})
	}
	m.Withdraw(user)
	m.Players[seat] = Forgotten
}

// IsPlaying reports whether m is running, and a person is in it at seat. In a race
// that goes for every seat of its evening, but for those who have been withdrawn.
func (m *Match) IsPlaying(seat Seat) bool {
	return !m.Over() && m.Players[seat].IsPerson() && !m.IsWithdrawn(seat)
}

// Playing lists the people of whom [Match.IsPlaying] is true.
func (m *Match) Playing() (people []UserID) {
	for seat, user := range m.Players {
		if m.IsPlaying(Seat(seat)) {
			people = append(people, user)
		}
	}
	return people
}

// SecretFor returns the secret that seat is after: in a race their own, and otherwise the one that their opponent holds.
// A race that an earlier release started has one for all who had guessed by then.
func (m *Match) SecretFor(seat Seat) int {
	return cmp.Or(m.RunOf(seat).Secret, m.Setup.Secrets[seat.Opponent()])
}

// Needs reports whether m is running and cannot go on without user. It can where
// anyone may join, and other people are playing.
func (m *Match) Needs(user UserID) bool {
	playing := m.Playing()
	return slices.Contains(playing, user) && (!traitsOf[m.Game].anyoneJoins || len(playing) == 1)
}
