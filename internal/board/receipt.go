package board

import (
	"slices"
	"time"
)

// A Write is one attempt to put a revision on a message.
type Write struct {
	Ref          // the message, and the token that wrote it
	Revision     Revision
	Moves        int
	Began, Ended time.Time
	Outcome      Outcome // Done, Unconfirmed or Failed
	// MayRepeat says that the reply came with no save of its own. It may answer
	// a second delivery of an interaction, and if it is Unconfirmed, Discord may then have ignored it.
	MayRepeat bool
}

// mayBeIgnored reports whether w was sent without error, and yet is no evidence of what its message shows.
func (w Write) mayBeIgnored() bool { return w.Outcome == Unconfirmed && w.MayRepeat }

// Wrote is the receipt of a write to a message that was there already.
type Wrote Write

func (w Wrote) apply(s *State) {
	m := s.place(w.ID, w.Ended)
	// A post that was asked for before this message appeared may prove to be this message. Its older
	// token is then the one that works, and must not be displaced by that of a write that may not have landed.
	mayBeThis := func(post Message) bool { return post.Interaction < w.ID }
	if (w.Outcome == Failed || Write(w).mayBeIgnored()) && slices.ContainsFunc(s.Posts, mayBeThis) {
		w.Token = ""
	}
	overlapped := m.take(Write(w))
	if m != &s.Current {
		return
	}
	inDoubt := overlapped || Write(w).mayBeIgnored()
	switch {
	case w.Outcome == Failed:
		s.redrawBy(w.Ended)
	case inDoubt && w.Revision == s.Wanted:
		s.RedrawAt = m.settledAt() // a redraw before the writes have settled would overlap them too
	case inDoubt:
		s.redrawBy(m.settledAt())
	}
	s.noteSeen(w.Ended)
}

// take notes a write to m, and reports whether it overlapped another. Discord applies such
// writes in either order, so m then counts as showing the older of the two.
func (m *Message) take(w Write) (overlapped bool) {
	overlapped = w.Began.Before(m.BusyUntil) || w.Outcome != Unconfirmed && w.Began.Before(m.UnconfirmedUntil)
	if overlapped || w.Outcome == Failed || w.mayBeIgnored() {
		m.Shows = min(m.Shows, w.Revision)
	} else {
		m.Shows = w.Revision
	}
	m.Moves = w.Moves

	if w.Outcome == Failed {
		m.BusyUntil = later(m.BusyUntil, w.Ended.Add(LandsWithin))
		if m.LiveToken(w.Ended) == "" { // this token works only if the write has landed, but it is all there is
			m.keepToken(w.Ref)
		}
		m.RetryAt = earlier(m.RetryAt, w.Ended)
		return overlapped
	}
	m.BusyUntil = later(m.BusyUntil, w.Ended)
	if w.Outcome == Unconfirmed {
		m.UnconfirmedUntil = w.Ended.Add(LandsWithin)
	}
	// If Discord ignored the write, its token leads to whatever answered the first delivery, and not to m.
	if !w.mayBeIgnored() || m.LiveToken(w.Ended) == "" {
		m.keepToken(w.Ref)
	}
	m.Reach, m.RetryAt, m.FailingSince = InReach, w.Ended, time.Time{}
	return overlapped
}

// Posted is the receipt of a reply that was a new message. Its ID is 0 if Discord has not given it.
type Posted struct {
	Write
	Interaction int64
	Hidden      bool // Discord showed it to one player alone
}

func (p Posted) apply(s *State) {
	i := slices.IndexFunc(s.Posts, Message{Interaction: p.Interaction}.is)
	if i < 0 {
		// The sweep has found it first, perhaps as a placeholder that this write has filled, or may still fill.
		if p.Outcome == Failed {
			p.ID = s.postedBy(p.Interaction)
		}
		if p.ID != 0 && !p.Hidden {
			Wrote(p.Write).apply(s)
		}
		return
	}
	post := &s.Posts[i]
	switch {
	case p.Hidden:
		s.failedToAppear(i, true, p.Ended)
	case p.mayBeIgnored():
		post.RetryAt = p.Ended
	case p.Outcome == Failed:
		// Discord tells the player that it failed after LandsWithin. It is settled just
		// before that, so that a challenge that never appeared is not in the way of their next try.
		post.BusyUntil = post.TokenAt.Add(LandsWithin - time.Second/2)
		post.RetryAt = post.BusyUntil
		s.redrawBy(p.Ended)
	case p.ID != 0:
		// No click can have crossed this write, since there was nothing to click before it landed.
		post.Ref, post.Shows, post.Moves, post.BusyUntil = p.Ref, p.Revision, p.Moves, p.Began
		s.appeared(i, p.ID, p.Ended, p.Ended)
	default:
		post.Shows, post.Moves, post.BusyUntil = p.Revision, p.Moves, p.Ended
		post.UnconfirmedUntil, post.RetryAt = p.Ended.Add(LandsWithin), p.Ended
		if s.Posting == 1 && p.Revision == s.Wanted { // nothing is waiting on its ID
			post.RetryAt = p.Ended.Add(findAfter)
		}
		s.recogniseOnlyPost(p.Ended)
	}
}

// postedBy returns the ID of the message that an interaction's reply has proved to be, or 0 if there is none.
func (s *State) postedBy(interaction int64) int64 {
	for _, m := range append([]Message{s.Current}, s.Retiring...) {
		if m.Interaction == interaction {
			return m.ID
		}
	}
	return 0
}

// ClickLost is a click on the match that got no answer, or an apology. Its player needs time to try again.
type ClickLost struct{ At time.Time }

func (c ClickLost) apply(s *State) {
	s.LostAt = later(s.LostAt, c.At.Add(LandsWithin)) // Discord tells them only when it stops waiting
}
