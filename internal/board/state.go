package board

import (
	"slices"
	"time"
)

const (
	// LandsWithin is how long a write that Discord has not confirmed may still take to land.
	LandsWithin = 3 * time.Second
	// LongestAnswer is the longest from a save until the bot has sent its reply, or given up.
	LongestAnswer = 13 * time.Second
	// replyAllowance is how long a saved change is left for its own reply to show.
	replyAllowance = 6 * time.Second
	// findAfter is when Discord is asked for the ID of a match's first message, if it was
	// posted by HTTP. Until then a click may bring the ID for nothing.
	findAfter = 5 * time.Second
	// tokenLife is a little under Discord's 15 minutes.
	tokenLife = 15*time.Minute - 4*time.Second
	// maxRetiring bounds a State. A message that does not fit is retired at its next click.
	maxRetiring = 32
)

// A Revision numbers one look of a board, from 1.
type Revision int64

// A State is all that is stored about the messages of one match. The zero value
// is that of a match with no message. The JSON names are the stored format.
type State struct {
	// Wanted rises with each save that changes what the board should show.
	Wanted Revision `json:"wanted,omitzero"`
	// RedrawAt is when the sweep edits the board, if it does not show Wanted by then.
	RedrawAt time.Time `json:"redraw_at,omitzero"`

	// Posting rises in each save that asks for a new message.
	Posting int `json:"posting,omitzero"`
	// Posts are the messages that saves have asked for, and whose IDs are not known yet.
	Posts []Message `json:"posts,omitempty"`
	// Current is the board. Its ID is 0 until a post has appeared.
	Current Message `json:"current,omitzero"`
	// Retiring are the match's other messages. Their controls are to go, so that none passes for the board.
	Retiring []Message `json:"retiring,omitempty"`
	Reminder Reminder  `json:"reminder,omitzero"`

	// TurnFrom is the first revision that shows the present turn.
	TurnFrom Revision `json:"turn_from,omitzero"`
	// SeenAt is since when the board has shown the present turn. It is zero while it may not.
	SeenAt time.Time `json:"seen_at,omitzero"`
	// LostAt is when a player last learnt that their click had got no answer.
	LostAt time.Time `json:"lost_at,omitzero"`
	// InspectedAt is when the board was last read back from Discord.
	InspectedAt time.Time `json:"inspected_at,omitzero"`
	// Misread says that this turn has started again once because the board's text was not as it was sent.
	Misread bool `json:"misread,omitzero"`
	// Overtaken says that the board has got further than the match, as after the restore of a dump.
	Overtaken bool  `json:"overtaken,omitzero"`
	Proof     Proof `json:"proof,omitzero"`
}

// A Ref leads to a message: by a token while that lives, and by its ID where the bot is.
type Ref struct {
	ID       int64     `json:"id,omitzero"`
	Token    string    `json:"token,omitzero"` // of an interaction that wrote the message; a credential
	TokenAt  time.Time `json:"token_at,omitzero"`
	FollowUp bool      `json:"follow_up,omitzero"` // the message came after that interaction's reply
}

// LiveToken returns r's token, or nothing if it will have expired by the given time.
func (r Ref) LiveToken(at time.Time) string {
	if at.Sub(r.TokenAt) >= tokenLife {
		return ""
	}
	return r.Token
}

// A Reach says whether the sweep can edit a message.
type Reach int

// The reaches. Their numbers are stored.
const (
	InReach    Reach = iota
	OutOfReach       // Discord has refused; the next change or click is reason to try again
	Gone             // it was deleted, or never appeared in public
)

// A Message is what is known of one message.
type Message struct {
	Ref
	Interaction int64 `json:"interaction,omitzero"` // whose reply it is; this names it while its ID is 0
	Hidden      bool  `json:"hidden,omitzero"`      // Discord showed it to one player alone
	Reach       Reach `json:"reach,omitzero"`

	// Shows is the oldest revision that the message may be showing, or 0 if that is not known.
	Shows Revision `json:"shows,omitzero"`
	// Moves is how many of the match's moves it has shown. Its retirement keeps the last of them.
	Moves int `json:"moves,omitzero"`
	// BusyUntil is the latest that a write so far has landed, or may still land.
	BusyUntil time.Time `json:"busy_until,omitzero"`
	// UnconfirmedUntil is the same for Unconfirmed replies, which are taken to land in the order that they were sent.
	UnconfirmedUntil time.Time `json:"inline_until,omitzero"`

	Backoff // of the sweep's requests about it
}

// A Reminder is the message that has pinged an idle player, until it is tidied away.
type Reminder struct {
	Message
	Board    int64     `json:"board,omitzero"`    // the ID that it links to
	Deadline time.Time `json:"deadline,omitzero"` // that it gives
}

// is reports whether m and other are about one message.
func (m Message) is(other Message) bool {
	return m.ID == other.ID && (m.ID != 0 || m.Interaction == other.Interaction)
}

// settledAt returns when every write to m so far has landed, or never will.
func (m Message) settledAt() time.Time { return later(m.BusyUntil, m.UnconfirmedUntil) }

// isBehind reports whether the board may lack the latest change.
func (s State) isBehind() bool { return s.Current.Shows < s.Wanted }

// HasMessage reports whether the match has a board, or one on its way.
func (s State) HasMessage() bool { return s.Current.ID != 0 || len(s.Posts) > 0 }

// NeverAppeared reports whether every post of the match is known to have been lost or hidden.
func (s State) NeverAppeared() bool { return !s.HasMessage() && s.Current.Reach == Gone }

// Replaces reports whether the board stands below the given message, which is then one to retire.
func (s State) Replaces(message int64) bool { return message < s.Current.ID }

// IsLatest reports whether no board stands below the given message, or is on its way there.
func (s State) IsLatest(message int64) bool {
	return !s.Replaces(message) && !slices.ContainsFunc(s.Posts, func(post Message) bool { return post.Interaction > message })
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}
