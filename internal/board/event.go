package board

import (
	"slices"
	"time"
)

// An Event is something that has happened to a match or to one of its messages.
// This file has those that a save makes. receipt.go has what becomes of a reply,
// and outcome.go what becomes of the sweep's own requests.
type Event interface{ apply(*State) }

// After returns the state that follows from some events. s stays as it was.
func (s State) After(events ...Event) State {
	s.Posts, s.Retiring = slices.Clone(s.Posts), slices.Clone(s.Retiring)
	for _, event := range events {
		event.apply(&s)
	}
	return s
}

// Changed is a save that changes what the board should show. If neither Clicked
// nor Post is set, no reply will show the change, and the sweep does so at once.
type Changed struct {
	At      time.Time
	NewTurn bool // the save has restarted the clock

	Clicked int64 // the message that the reply will update
	Post    Post  // or else the new message that the reply will be
}

// A Post names the interaction whose reply is to be a new message.
type Post struct {
	Interaction int64
	Token       string
}

func (c Changed) apply(s *State) {
	replyShows := false
	switch {
	case c.Post.Interaction != 0:
		s.Posting++
		s.Posts = append(s.Posts, Message{
			Ref:         Ref{Token: c.Post.Token, TokenAt: c.At},
			Interaction: c.Post.Interaction,
			BusyUntil:   c.At.Add(LongestAnswer + LandsWithin),
			Backoff:     Backoff{RetryAt: c.At.Add(replyAllowance)},
		})
		replyShows = true
	case c.Clicked != 0:
		clicked := s.place(c.Clicked, c.At)
		replyShows = clicked == &s.Current
		if !replyShows {
			clicked.RetryAt = c.At.Add(replyAllowance) // or the reply would undo its retirement
		}
	}

	s.want(c.At)
	if s.Current.Reach == OutOfReach {
		s.Current.Reach = InReach // a permission may have come back
	}
	if replyShows {
		s.RedrawAt = c.At.Add(replyAllowance)
	}
	if c.NewTurn {
		s.TurnFrom, s.SeenAt, s.Misread, s.Overtaken = s.Wanted, time.Time{}, false, false
	}
}

// Extended is a save that puts the deadline off, for a reason that arose at Due.
type Extended struct{ Due time.Time }

func (e Extended) apply(s *State) { s.want(e.Due) }

// TurnRestarted is a save that gives the player to move a whole turn, from when the board next shows it.
type TurnRestarted struct{ At time.Time }

func (t TurnRestarted) apply(s *State) {
	s.want(t.At)
	s.TurnFrom, s.SeenAt = s.Wanted, time.Time{}
}

// Restored is the closing of a match in a backup that the host has gone back to. The board may show
// a result that the backup lacks, so it is left as it is until someone clicks it.
type Restored struct{}

func (Restored) apply(s *State) {
	*s = State{Wanted: s.Wanted, Posting: s.Posting, Current: Message{Ref: Ref{ID: s.Current.ID}, Shows: s.Wanted}}
}

// Erased is the erasure of a user from a finished match in a DM, whose messages would lead to them.
type Erased struct{}

func (Erased) apply(s *State) { *s = State{} }

// Finished is a finished match having no step left. Its tokens are credentials, so they go.
type Finished struct{}

func (Finished) apply(s *State) {
	s.Posts, s.Proof = nil, Proof{}
	s.Current.Ref = Ref{ID: s.Current.ID}
}

// want asks for a new revision, which the sweep is to show from the given time.
func (s *State) want(at time.Time) {
	if !s.isBehind() {
		s.RedrawAt = at
	}
	s.Wanted++
	s.redrawBy(at)
}

// redrawBy brings the next redraw forward.
// A post that was sent may turn out to be the board, so its ID is asked for too.
func (s *State) redrawBy(at time.Time) {
	s.RedrawAt = earlier(s.RedrawAt, at)
	for i, post := range s.Posts {
		if post.Shows != 0 && post.FailingSince.IsZero() && s.Current.ID == 0 {
			s.Posts[i].RetryAt = earlier(post.RetryAt, at)
		}
	}
}

// place returns the entry of a message that is known to exist, and makes one if need be.
//
// Only a save can bring a message of a match into being. Of those that have appeared, the board is the
// one that stands lowest in the channel, where players look. That is the latest posting, unless two
// overtook each other on their way. IDs rise down the channel, so the order of events has no say in it.
func (s *State) place(id int64, at time.Time) *Message {
	switch {
	case id < s.Current.ID:
		return s.retire(Message{Ref: Ref{ID: id}}, at)
	case id > s.Current.ID:
		if s.Current.ID != 0 && s.Current.Reach != Gone {
			s.retire(s.Current, at)
		}
		s.Current = Message{Ref: Ref{ID: id}}
		s.recogniseOnlyPost(at)
	}
	return &s.Current
}

// retire returns the entry of m among the messages to retire, and adds it if it has none.
func (s *State) retire(m Message, at time.Time) *Message {
	i := slices.IndexFunc(s.Retiring, m.is)
	if i < 0 {
		m.Reach, m.RetryAt = InReach, at
		s.Retiring = append(s.Retiring[max(len(s.Retiring)+1-maxRetiring, 0):], m)
		i = len(s.Retiring) - 1
	}
	return &s.Retiring[i]
}

// recogniseOnlyPost spares a request.
// If a match has had one post, and that was sent, a message that was clicked is that post.
func (s *State) recogniseOnlyPost(at time.Time) {
	if s.Posting == 1 && len(s.Posts) == 1 && s.Posts[0].Shows != 0 && s.Current.ID != 0 {
		s.appeared(0, s.Current.ID, s.Posts[0].BusyUntil, at)
	}
}

// appeared moves the post at index i to its place, now that its ID is known. landed is when it came on show.
func (s *State) appeared(i int, id int64, landed, at time.Time) {
	post := s.takePost(i, at)
	m := s.place(id, at)
	post.ID, m.Interaction = id, post.Interaction
	m.keepToken(post.Ref)
	switch {
	case post.Shows == 0:
		// It may be the placeholder of a deferral, which a reply that has just failed can still fill.
		m.BusyUntil = later(m.BusyUntil, at.Add(LandsWithin))
	case m.BusyUntil.IsZero(): // or else a click has written to it since
		m.Shows, m.Moves, m.BusyUntil = post.Shows, post.Moves, post.BusyUntil
	}
	s.noteSeen(landed)
}

// takePost removes the post at index i. If it was the last, no reply is left to wait for,
// and whichever message is then the board has to catch up.
func (s *State) takePost(i int, at time.Time) Message {
	post := s.Posts[i]
	s.Posts = slices.Delete(s.Posts, i, i+1)
	if len(s.Posts) == 0 && s.Posting > 1 {
		s.redrawBy(at)
	}
	return post
}

// failedToAppear ends the post at index i, which will never be the board. If it was hidden it is still to be retired.
func (s *State) failedToAppear(i int, hidden bool, at time.Time) {
	post := s.takePost(i, at)
	if hidden {
		s.retire(Message{Ref: post.Ref, Interaction: post.Interaction, Hidden: true}, at)
	}
	if s.Current.ID == 0 {
		s.Current.Reach = Gone
	}
}

// noteSeen keeps SeenAt true to what the board shows, after a write that landed at the given time.
func (s *State) noteSeen(at time.Time) {
	switch {
	case s.Current.Shows < max(s.TurnFrom, 1):
		s.SeenAt = time.Time{}
	case s.SeenAt.IsZero():
		s.SeenAt = at
	}
}

// keepToken takes the token of ref, unless m has a newer one.
// A token is a new way to the message, so one that was out of reach is tried again.
func (m *Message) keepToken(ref Ref) {
	if ref.Token == "" || m.Token != "" && ref.TokenAt.Before(m.TokenAt) {
		return
	}
	m.Ref = ref
	if m.Reach == OutOfReach {
		m.Reach = InReach
	}
}
