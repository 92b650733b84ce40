package store

import (
	"time"

	"recess/games"
	"recess/internal/board"
)

// These methods describe a match to package board, which knows no game. They do no I/O.

// Note applies events to the state of m's board. The next save stores it.
func (m *Match) Note(events ...board.Event) { m.Board = m.Board.After(events...) }

// BoardPolicy returns what the sweep needs to know of m's game.
func (m *Match) BoardPolicy() board.Policy {
	if m.Game.IsRaced() {
		// A whole room is waiting on a race, so one lost reply adds little to it.
		return board.Policy{Essential: true, Batched: true, MaxGrace: time.Minute}
	}
	return board.Policy{Essential: m.Game.NeedsBoard(), MaxGrace: 10 * time.Minute}
}

// BoardTurn returns what the sweep needs to know of m as it stands.
func (m *Match) BoardTurn() board.Turn {
	_, remindAt := m.Reminder()
	var atRisk []int
	for _, seat := range m.AtRisk() {
		atRisk = append(atRisk, int(seat))
	}
	return board.Turn{
		Outside:  m.Outside,
		InServer: m.Server != 0 && !m.Outside,
		Empty:    m.IsEmpty(),
		Unplayed: len(m.Log) == 0,
		Over:     m.Over(),
		OverTime: m.Result.IsByTheClock(),
		Deadline: m.Deadline,
		Length:   m.TurnLength,
		Scored:   m.Shared,
		Losable:  m.LosableOnTime(),
		AtRisk:   atRisk,
		RemindAt: remindAt,
		Reminded: m.Reminded,
	}
}

// MayBePrivate reports whether m can do with a board that Discord shows to one player
// alone. It can if nobody else plays, or if it is the first of a channel's game.
func (m *Match) MayBePrivate() bool {
	return m.AgainstComputer() || m.Game == games.Baseball && m.Board.Posting <= 1
}

// NextStep returns what the sweep is to do about m next.
func (m *Match) NextStep(health board.Health, now time.Time) board.Step {
	return m.Board.Next(m.BoardTurn(), m.BoardPolicy(), health, now)
}

// A Queue holds the matches whose next steps share a limit, so that no other step waits behind them.
type Queue int

// The queues, from the quickest to the slowest. Their numbers are stored.
const (
	Unpaced Queue = iota // steps that use an interaction's token, or make no request
	Paced                // steps that need the bot token
	Proving              // steps towards a loss on time
)

// QueueOf returns the queue that one of m's steps waits in.
func (m *Match) QueueOf(step board.Step, now time.Time) Queue {
	switch {
	case step.Proving:
		return Proving
	case step.NeedsBotToken(m.Outside, now):
		return Paced
	}
	return Unpaced
}
