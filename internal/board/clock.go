package board

import (
	"slices"
	"time"
)

// The fair clock: a player's time runs only while they could see their turn and answer it.

const (
	// maxOutageGrace is how long any break in service, however short, leaves a player to move.
	maxOutageGrace = 10 * time.Minute
	// slack is how far a turn may run past the deadline on the board. A smaller
	// debt, such as the time that a reply took, is paid without an edit to say so.
	slack = 3 * time.Second
)

// owedUntil returns the deadline, put off for what has happened to this match, and for the length of some outages.
func (s State) owedUntil(turn Turn, policy Policy, outages []Outage) time.Time {
	owed := later(turn.Deadline, s.LostAt.Add(min(turn.Length, policy.MaxGrace)))
	if policy.Batched {
		return owed
	}
	return later(owed, afterServing(s.SeenAt, turn.Length, outages))
}

// endsAt is owedUntil, put off for every outage.
func (s State) endsAt(turn Turn, policy Policy, health Health, now time.Time) time.Time {
	owed := s.owedUntil(turn, policy, health.Outages)
	if left := min(turn.Length, maxOutageGrace) - health.Steady; left > 0 {
		return later(owed, now.Add(left))
	}
	return owed
}

// afterServing returns when players have been served for the given length of time, counting from start.
func afterServing(start time.Time, length time.Duration, outages []Outage) time.Time {
	end := start.Add(length)
	for _, outage := range outages {
		if outage.Ended.After(start) && outage.Began.Before(end) {
			end = end.Add(outage.Ended.Sub(later(outage.Began, start)))
		}
	}
	return end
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
	owed, end := s.owedUntil(turn, policy, nil), s.endsAt(turn, policy, health, now)
	catchingUp := len(s.Posts) > 0 || s.isBehind() && s.canEdit() && !policy.Batched
	switch {
	case turn.Over:
		return Step{}
	case turn.Empty:
		return Step{Action: Withdraw, At: turn.Deadline}
	case s.Overtaken:
		return Step{Action: Discard, At: now}
	case owed.Sub(turn.Deadline) > slack:
		return Step{Action: Extend, At: now, Deadline: end}
	case turn.Losable && s.canEdit() && !catchingUp && s.InspectedAt.Before(turn.Deadline):
		// This comes before an outage is made up for, since that edit would cover a board that has got further.
		return Step{Action: Inspect, At: later(owed, s.Current.RetryAt), Message: s.Current, Proving: true}
	case end.Sub(turn.Deadline) > slack:
		// An outage is written to a match only at its deadline, since most turns are played before then.
		return Step{Action: Extend, At: turn.Deadline, Deadline: end}
	case catchingUp:
		return Step{}
	case turn.Losable && !policy.Batched && slices.ContainsFunc(s.Retiring, Message.mayProveDeleted):
		// The old board may have been deleted. Wait for Retire to say, since that restarts the turn.
		return Step{}
	case policy.Essential && (s.Current.Reach == Gone || s.SeenAt.IsZero() && !policy.Batched):
		return Step{Action: Abandon, At: end}
	case turn.Losable:
		return s.prove(turn, health, end, now)
	}
	return Step{Action: TimeOut, At: end}
}

// mayProveDeleted reports whether m is an earlier board whose retirement has failed, and is to be tried again.
// Until then it is not known whether the player had that board before them.
func (m Message) mayProveDeleted() bool { return !m.Hidden && !m.FailingSince.IsZero() }
