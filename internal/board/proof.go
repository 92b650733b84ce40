package board

import (
	"slices"
	"time"
)

// A loss on time needs proof that the player could have moved. The board is read at the deadline (see State.clock),
// and this file has the rest.

// A Proof is what has been found out since a deadline passed.
type Proof struct {
	// Began is when its first request was made. It says nothing of any later deadline.
	Began time.Time `json:"began,omitzero"`
	// Written says that an edit of the board has landed, or has been refused for a reason that stops no player.
	Written bool `json:"written,omitzero"`
	// ShutOut says that nobody could click, since the thread is locked or the server has removed the bot.
	ShutOut bool `json:"shut_out,omitzero"`
	// Asked are the seats whose members have been looked up. Silenced are those of them whom a moderator had timed out.
	Asked    []int `json:"asked,omitempty"`
	Silenced []int `json:"silenced,omitempty"`
	Backoff        // of the look-ups
}

// of returns p if it is about the given deadline, and otherwise an empty proof.
func (p Proof) of(deadline time.Time) Proof {
	if p.Began.Before(deadline) {
		return Proof{}
	}
	return p
}

// prove returns the next step towards a loss at end. That is the time-out itself, once nothing is left to find out.
func (s State) prove(turn Turn, health Health, end, now time.Time) Step {
	proof := s.Proof.of(turn.Deadline)
	unasked := slices.IndexFunc(turn.AtRisk, func(seat int) bool { return !slices.Contains(proof.Asked, seat) })
	step := Step{Action: TimeOut, At: end, Proving: true, Silenced: proof.Silenced}
	switch {
	case health.Silence > max(now.Sub(end), 0):
		return Step{} // a click may be stuck in a dead connection; the next heartbeat will tell
	case proof.ShutOut:
		step.Action = ShutOut
	case !proof.Written && s.Current.ID != 0:
		step.Action, step.At, step.Message = Redraw, later(end, s.Current.RetryAt), s.Current
	case turn.InServer && unasked >= 0:
		step.Action, step.At, step.Seat = Ask, later(end, proof.RetryAt), turn.AtRisk[unasked]
	}
	return step
}

// proof returns the proof that t adds to, or nil if t was made before its deadline.
func (t Tried) proof(s *State) *Proof {
	if t.Began.Before(t.Deadline) {
		return nil
	}
	s.Proof = s.Proof.of(t.Deadline)
	if s.Proof.Began.IsZero() {
		s.Proof.Began = t.Began
	}
	return &s.Proof
}

// provesWritten notes what an edit of the board says of whether its buttons work.
func (t Tried) provesWritten(s *State) {
	if p := t.proof(s); p != nil {
		p.Written = p.Written || t.Outcome == Done || t.Outcome == Refused || s.Current.isSpent(t.Ended)
		p.ShutOut = p.ShutOut || t.Outcome == Locked
	}
}

// asked notes the look-up of a member. One who has left the server, or whom Discord will not show, has no excuse.
func (t Tried) asked(s *State) {
	p := t.proof(s)
	if p == nil {
		return
	}
	switch t.Outcome {
	case Failed:
		if p.fail(t); !p.isSpent(t.Ended) {
			return
		}
	case Removed:
		p.ShutOut = true
	case Silenced:
		p.Silenced = append(slices.Clip(p.Silenced), t.Seat)
	case Done:
		if !s.SeenAt.IsZero() { // a time-out that has run its course may have taken part of the turn
			s.SeenAt = later(s.SeenAt, t.SilencedUntil)
		}
	}
	p.Asked = append(slices.Clip(p.Asked), t.Seat)
}
