package board

import (
	"slices"
	"time"
)

// An Outcome is what became of a reply, or of one of the sweep's requests.
type Outcome int

// The outcomes.
const (
	Done         Outcome = iota
	Unconfirmed          // a reply was sent, and Discord has not said that it took it, as by HTTP
	Differs              // the board was read, and its text is not the one that was sent
	Ahead                // the board was read, and shows a later state of the match than the database has
	Failed               // in a way that may pass; a write may have landed all the same, or may still land
	TokenRefused         // the token is of no more use, though the channel may be
	TokenUnknown         // the same, because Discord has not taken the reply that it belongs to
	Refused              // the channel is closed to the bot, or there is no way left to try
	Locked               // the same, because the thread is locked, which stops the players too
	Missing              // there is no such message
	Private              // the message is one that only one player sees
	Removed              // the bot is no longer in the server
	Silenced             // a moderator has timed the member out
)

// Tried is the outcome of a step that made a request.
type Tried struct {
	Step
	Outcome      Outcome
	Began, Ended time.Time
	RetryAfter   time.Duration // of a rate limit

	Found int64 // the ID of the message that Identify has found, or Remind has posted
	Moves int   // that a Redraw has drawn

	SilencedUntil time.Time // when the last time-out of the member whom Ask has looked up ended, if Discord says
}

func (t Tried) apply(s *State) {
	switch t.Action {
	case Identify:
		t.identified(s)
	case Redraw:
		t.redrawn(s)
	case Inspect:
		t.inspected(s)
	case Ask:
		t.asked(s)
	case Retire:
		t.retired(s)
	case Remind:
		t.reminded(s)
	case ReviseReminder, CloseReminder, DeleteReminder:
		t.tidied(s)
	}
}

func (t Tried) identified(s *State) {
	i := slices.IndexFunc(s.Posts, t.Message.is)
	if i < 0 {
		return // its receipt has come meanwhile
	}
	post := &s.Posts[i]
	// A click's token leads to the clicked message until the reply has been posted
	// in its place. That message is older than the interaction, and IDs rise with time.
	absent := t.Outcome == Missing || t.Outcome == TokenUnknown || t.Found != 0 && t.Found < post.Interaction
	switch {
	case absent && t.Began.Before(post.settledAt()):
		post.RetryAt = post.settledAt()
	case absent:
		s.failedToAppear(i, false, t.Ended)
	case t.Outcome == Private:
		s.failedToAppear(i, true, t.Ended)
	case t.Outcome == Done:
		s.appeared(i, t.Found, earlier(post.BusyUntil, t.Ended), t.Ended)
	default:
		post.fail(t)
		if post.Token == "" || post.Reach != InReach {
			s.takePost(i, t.Ended) // if it has appeared, a click on it will say so
		}
	}
}

func (t Tried) redrawn(s *State) {
	if t.Outcome == Done || t.Outcome == Failed {
		Wrote{Ref: t.Message.Ref, Revision: t.Revision, Moves: t.Moves, Began: t.Began, Ended: t.Ended, Outcome: t.Outcome}.apply(s)
	}
	if !s.Current.is(t.Message) {
		return
	}
	if t.Outcome != Done {
		t.boardFailed(s)
	}
	t.provesWritten(s)
}

func (t Tried) inspected(s *State) {
	switch {
	case !s.Current.is(t.Message), (t.Outcome == Differs || t.Outcome == Ahead) && t.Revision != s.Wanted:
		// A click has come meanwhile, so this says nothing of the board as it is now.
	case t.Outcome == Ahead:
		s.Overtaken = true
	case t.Outcome == Differs && !s.Misread:
		// Once in a turn is enough to mend a board. More would never end if Discord altered every text.
		s.Misread = true
		TurnRestarted{t.Ended}.apply(s)
	case t.Outcome == Done, t.Outcome == Differs, t.Outcome == Refused:
		// Reading takes a permission that editing does not. The edit that follows shows whether the board is there.
		s.InspectedAt, s.Current.FailingSince = t.Began, time.Time{}
	default:
		t.boardFailed(s)
	}
}

// boardFailed notes a failure on the board, which may show that the player has not had their turn before them.
func (t Tried) boardFailed(s *State) {
	board := &s.Current
	unconfirmed := board.Token == t.Message.Token && board.TokenAt.Before(board.UnconfirmedUntil)
	board.fail(t)
	neverLanded := t.Outcome == TokenUnknown && unconfirmed && board.Token == ""
	if neverLanded || board.Reach == Gone {
		TurnRestarted{t.Ended}.apply(s)
	}
}

func (t Tried) retired(s *State) {
	i := slices.IndexFunc(s.Retiring, t.Message.is)
	if i < 0 {
		return
	}
	old := &s.Retiring[i]
	switch {
	case t.Outcome == Done && t.Began.Before(old.settledAt()):
		old.RetryAt = old.settledAt() // a reply may have landed on top
		return
	case t.Outcome != Done:
		old.fail(t)
		if old.Reach == InReach {
			return
		}
	}
	if old.Reach == Gone && !old.Hidden {
		// Nobody knows for how long the match was without a board before the new one was posted.
		TurnRestarted{t.Ended}.apply(s)
	}
	s.Retiring = slices.Delete(s.Retiring, i, i+1)
}

func (t Tried) reminded(s *State) {
	if t.Outcome == Done {
		posted := Ref{ID: t.Found, Token: t.Message.Token, TokenAt: t.Message.TokenAt, FollowUp: true}
		s.Reminder = Reminder{Message: Message{Ref: posted}, Board: t.Board, Deadline: t.Deadline}
	}
}

func (t Tried) tidied(s *State) {
	reminder := &s.Reminder
	switch {
	case !reminder.is(t.Message):
	case t.Outcome == Done && t.Action == ReviseReminder:
		reminder.Board, reminder.Deadline = t.Board, t.Deadline
	case t.Outcome == Done:
		s.Reminder = Reminder{}
	default:
		reminder.fail(t)
		if reminder.Reach != InReach {
			s.Reminder = Reminder{}
		}
	}
}

// fail notes what a failed request says about the ways to m, and when to try again.
func (m *Message) fail(t Tried) {
	switch t.Outcome {
	case TokenUnknown, TokenRefused:
		if t.Outcome == TokenUnknown && t.Began.Before(m.settledAt()) {
			m.RetryAt = m.settledAt() // the reply may be on its way
		} else if m.Token == t.Message.Token {
			m.Token = "" // Discord punishes the reuse of one that it has refused
		}
	case Missing, Private:
		m.Reach, m.Token = Gone, ""
	case Refused, Locked:
		if t.Outcome == Locked || m.LiveToken(t.Ended) == "" { // or else a click has brought one meanwhile
			m.Reach, m.RetryAt = OutOfReach, t.Ended.Add(gather)
		}
	default:
		if m.Backoff.fail(t); m.isSpent(t.Ended) {
			m.Reach = OutOfReach
		}
	}
}
