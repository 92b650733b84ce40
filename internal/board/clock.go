package board

import (
	"slices"
	"time"
)

// The fair clock: a player's time runs only while they could see their turn and answer it.

const (
	// maxOutageGrace is the most that an outage gives back, so that a restart costs a slow game minutes and not days.
	maxOutageGrace = 10 * time.Minute
	// slack is how far a turn may run past the deadline on the board. A smaller
	// debt, such as the time that a reply took, is paid without an edit to say so.
	slack = 3 * time.Second
)

// owedUntil returns the deadline, put off for what has happened to this match.
func (s State) owedUntil(turn Turn, policy Policy) time.Time {
	owed := later(turn.Deadline, s.LostAt.Add(min(turn.Length, policy.MaxGrace)))
	if policy.Batched {
		return owed
	}
	return later(owed, s.SeenAt.Add(turn.Length))
}

// endsAt is owedUntil, put off for outages too.
func (s State) endsAt(turn Turn, policy Policy, health Health, now time.Time) time.Time {
	owed := s.owedUntil(turn, policy)
	if left := min(turn.Length, maxOutageGrace) - health.Steady; left > 0 {
		return later(owed, now.Add(left))
	}
	return owed
}

// DeadlineIfShown returns the deadline for a board that is drawn now. If the turn has not been seen, it starts now.
func (s State) DeadlineIfShown(turn Turn, policy Policy, health Health, now time.Time) time.Time {
	if s.SeenAt.IsZero() {
		s.SeenAt = now
	}
	deadline := s.endsAt(turn, policy, health, now)
	if turn.Over || deadline.Sub(turn.Deadline) < time.Second { // a board gives whole seconds
		return turn.Deadline
	}
	return deadline
}

// clock returns the step that a running match's deadline calls for.
func (s State) clock(turn Turn, policy Policy, health Health, now time.Time) Step {
	end := s.endsAt(turn, policy, health, now)
	switch {
	case turn.Over:
		return Step{}
	case turn.Empty:
		return Step{Action: Withdraw, At: turn.Deadline}
	case s.owedUntil(turn, policy).Sub(turn.Deadline) > slack:
		return Step{Action: Extend, At: now, Deadline: end}
	case end.Sub(turn.Deadline) > slack:
		// An outage is written to a match only at its deadline, since most turns are played before then.
		return Step{Action: Extend, At: turn.Deadline, Deadline: end}
	case len(s.Posts) > 0, s.isBehind() && s.canEdit() && !policy.Batched:
		return Step{} // not until the board has been found and redrawn
	case turn.Losable && !policy.Batched && slices.ContainsFunc(s.Retiring, Message.mayProveDeleted):
		// The old board may have been deleted. Wait for Retire to say, since that restarts the turn.
		return Step{}
	case policy.Essential && (s.Current.Reach == Gone || s.SeenAt.IsZero() && !policy.Batched):
		return Step{Action: Abandon, At: end}
	case turn.Losable && s.canEdit() && s.InspectedAt.Before(turn.Deadline):
		return Step{Action: Inspect, At: later(end, s.Current.RetryAt), Message: s.Current}
	}
	// A board that is out of reach showed this turn when it was last seen, so the time-out stands.
	return Step{Action: TimeOut, At: end}
}

// mayProveDeleted reports whether m is an earlier board whose retirement has failed, and is to be tried again.
// Until then it is not known whether the player had that board before them.
func (m Message) mayProveDeleted() bool { return !m.Hidden && !m.FailingSince.IsZero() }
