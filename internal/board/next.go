package board

import "time"

// gather is the least time between two edits of a Batched board. Discord is
// reported to allow a token 5 edits in 2 s, and a channel 5 in 5 s.
const gather = 2 * time.Second

// A Policy is all that the sweep knows of a game.
type Policy struct {
	Essential bool          // the game cannot go on without its board
	Batched   bool          // it is played in private, so its clock does not wait for the board, and edits are gathered
	MaxGrace  time.Duration // the most time that one lost reply gives back
}

// A Turn is all that the sweep knows of a match.
type Turn struct {
	Outside  bool // the bot is not in the channel, so only tokens reach a message
	InServer bool // it is played in a server that has the bot, which can look members up
	Empty    bool // nobody has started it
	Unplayed bool // it has no move yet
	Over     bool
	Scored   bool // its post has earned points, which stand only if that has appeared
	OverTime bool // it is over because its time ran out

	Deadline time.Time // as the board gives it
	Length   time.Duration
	Losable  bool  // someone can lose when the time is up
	AtRisk   []int // the seats that would, for not having moved

	RemindAt time.Time // zero unless a player is still to be reminded of this turn
	Reminded bool      // this turn has had its reminder
}

// Health is what an instance knows of outages.
type Health struct {
	// Steady is how long players have been served without a break.
	Steady time.Duration
	// Silence is how long ago it last heard from Discord.
	Silence time.Duration
	// Outages are those of every instance at once, oldest first. Short ones are left out.
	Outages []Outage
}

// An Outage is a time in which nobody could play.
type Outage struct{ Began, Ended time.Time }

// Healthy is the Health of an instance that has seen no outage.
var Healthy = Health{Steady: maxOutageGrace}

// An Action is the reason that a match is due.
type Action string

// The actions.
const (
	Nothing Action = ""

	Identify Action = "identify" // ask Discord for the ID of a post
	Redraw   Action = "redraw"   // edit the board to show the match
	Retire   Action = "retire"   // take the controls off another message
	Inspect  Action = "inspect"  // read the board back, before anyone loses on it
	Ask      Action = "ask"      // look a member up, before they lose

	Extend   Action = "extend"   // put the deadline off, to give back time that is owed
	TimeOut  Action = "time out" // end the match by the clock
	Abandon  Action = "abandon"  // end it with no result, since its board could not show the turn
	ShutOut  Action = "shut out" // the same, since nobody could click
	Discard  Action = "discard"  // the same, and leave its board alone, since that has got further
	Withdraw Action = "withdraw" // delete it, since its only message never appeared, or nobody started it

	Remind         Action = "remind"          // ping the idle player
	ReviseReminder Action = "revise reminder" // bring its link and its deadline up to date
	CloseReminder  Action = "close reminder"  // make it say that the match is over; it stays as the way to the result
	DeleteReminder Action = "delete reminder" // its turn has been played
)

// A Step is something for the sweep to do, and when.
type Step struct {
	Action Action
	At     time.Time

	Message  Message   // that its request is about
	Revision Revision  // that was wanted
	Board    int64     // the board's ID
	Deadline time.Time // that the match is to have; only Extend and Redraw move it

	Proving  bool  // it leads to a loss on time, so it may wait for every other kind
	Seat     int   // that Ask is about
	Silenced []int // the seats that are not to lose by TimeOut
}

// IsDue reports whether it is time to take the step.
func (s Step) IsDue(now time.Time) bool { return s.Action != Nothing && !s.At.After(now) }

// NeedsBotToken reports whether the step's request would go through the channel, which
// Discord limits to 50 a second for the whole bot. A live token has no such limit.
func (s Step) NeedsBotToken(outside bool, now time.Time) bool {
	return s.Message.ID != 0 && s.Action != Remind && !outside && s.Message.LiveToken(later(s.At, now)) == ""
}

// Next returns the most urgent step that is due, or else the one that falls due first.
func (s State) Next(turn Turn, policy Policy, health Health, now time.Time) Step {
	var next Step
	// The order here is the order of urgency.
	for _, step := range [...]Step{
		s.identify(turn),
		s.redraw(turn, policy, health, now),
		s.retirement(),
		s.withdrawal(turn, policy, now),
		s.clock(turn, policy, health, now),
		s.earlyInspection(turn, policy),
		s.tidying(turn, now),
		s.reminding(turn),
	} {
		if step.Action != Nothing && !next.IsDue(now) && (next.Action == Nothing || step.At.Before(next.At)) {
			next = step
		}
	}
	next.Revision, next.Board = s.Wanted, s.Current.ID
	next.Deadline = later(next.Deadline, turn.Deadline)
	return next
}

// soonest returns a step for whichever of messages may be tried first.
func soonest(action Action, messages []Message) (step Step) {
	for _, m := range messages {
		if step.Action == Nothing || m.RetryAt.Before(step.At) {
			step = Step{Action: action, At: m.RetryAt, Message: m}
		}
	}
	return step
}

func (s State) identify(turn Turn) Step {
	if turn.Over && !turn.Scored && s.Current.ID == 0 && len(s.Posts) == 1 && s.Posts[0].Shows == s.Wanted {
		return Step{} // it shows the end, so nothing will ever need its ID
	}
	return soonest(Identify, s.Posts)
}

func (s State) retirement() Step { return soonest(Retire, s.Retiring) }

// canEdit reports whether there is a board, and reason to think that an edit would reach it.
func (s State) canEdit() bool { return s.Current.ID != 0 && s.Current.Reach == InReach }

func (s State) redraw(turn Turn, policy Policy, health Health, now time.Time) Step {
	if !s.isBehind() || !s.canEdit() {
		return Step{}
	}
	at := later(s.RedrawAt, s.Current.RetryAt)
	if policy.Batched && !turn.Over {
		at = later(at, s.Current.BusyUntil.Add(gather))
	}
	return Step{Action: Redraw, At: at, Message: s.Current, Deadline: s.DeadlineIfShown(turn, policy, health, now)}
}

// withdrawal removes a challenge that nobody could see, so that another try is neither refused nor silent.
func (s State) withdrawal(turn Turn, policy Policy, now time.Time) Step {
	neverAppeared := s.Posting == 1 && s.Current.ID == 0 && s.Current.Reach == Gone && len(s.Retiring) == 0
	if !neverAppeared || !policy.Essential || !turn.Unplayed || turn.Over {
		return Step{}
	}
	return Step{Action: Withdraw, At: now}
}

// earlyInspection reads the board in the course of a turn. At the deadline it may be unreadable:
// where the bot is not, or after a turn that outlasts the token, since the channel takes a permission to read.
func (s State) earlyInspection(turn Turn, policy Policy) Step {
	const latest = 5 * time.Minute // which is also when the reminder is due
	at := turn.Deadline.Add(min(turn.Length/2, latest) - turn.Length)
	mayBeUnreadable := turn.Outside || turn.Length >= tokenLife
	needed := mayBeUnreadable && turn.Losable && !turn.Over && !policy.Batched && s.InspectedAt.Before(at)
	if !needed || s.isBehind() || !s.canEdit() {
		return Step{}
	}
	return Step{Action: Inspect, At: later(at, s.Current.RetryAt), Message: s.Current}
}

// reminding waits for the board, since nobody is reminded of a turn that they cannot see.
func (s State) reminding(turn Turn) Step {
	if turn.RemindAt.IsZero() || s.isBehind() || !s.canEdit() {
		return Step{}
	}
	return Step{Action: Remind, At: turn.RemindAt, Message: s.Current}
}

// tidying keeps a reminder that has been posted from saying what is no longer so.
func (s State) tidying(turn Turn, now time.Time) Step {
	reminder := s.Reminder
	step := Step{At: later(reminder.RetryAt, now), Message: reminder.Message}
	switch {
	case reminder.ID == 0:
		return Step{}
	case turn.OverTime && turn.Reminded:
		step.Action = CloseReminder
	case turn.Over || !turn.Reminded:
		step.Action = DeleteReminder
	case !s.isBehind() && (reminder.Board != s.Current.ID || reminder.Deadline.Unix() != turn.Deadline.Unix()):
		step.Action = ReviseReminder
	}
	return step
}

// InReach reports whether the sweep could show a change on the board, and follow it with the turn's reminder.
func (s State) InReach(turn Turn, now time.Time) bool {
	board := s.Current
	if len(s.Posts) > 0 {
		board = s.Posts[len(s.Posts)-1]
	}
	if !turn.RemindAt.IsZero() {
		return board.LiveToken(later(turn.RemindAt, now)) != ""
	}
	return board.LiveToken(now) != "" || !turn.Outside && board.ID != 0 && board.Reach != Gone
}
