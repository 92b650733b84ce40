package play

import (
	"recess/bot"
	"recess/internal/store"
)

// An Answer says how a change to a match is shown. It is one of the three below,
// or comes from a [View]. Whichever it is, the board shows the change too.
type Answer struct {
	stored  storedAnswer
	mayPing func(store.Tx) (bool, error)
}

// A storedAnswer is saved with its change, so that a second delivery
// of the interaction says what the first one did. The JSON names are the stored format.
type storedAnswer struct {
	As    bot.Delivery `json:"as,omitzero"`
	Shows content      `json:"view,omitzero"`

	PingInvited bool `json:"ping_invited,omitzero"` // in the board itself
	PingStarter bool `json:"ping_starter,omitzero"` // after it, since an edit notifies nobody
}

// content is what an answer's message has in it. Earlier releases stored each private view under a name of its own.
type content string

const (
	theBoard   content = ""
	theOptions content = "options"
	theView    content = "private"
)

func (c content) isBoard() bool { return c == theBoard || c == theOptions }

// The answers that are the board itself.
var (
	// PostBoard answers with a new board, which takes the place of any earlier one.
	PostBoard = Answer{stored: storedAnswer{As: bot.Post, Shows: theBoard}}
	// UpdateBoard redraws the board that was clicked.
	UpdateBoard = Answer{stored: storedAnswer{As: bot.Update, Shows: theBoard}}
	// UpdateOptions does the same, and leaves Options open.
	UpdateOptions = Answer{stored: storedAnswer{As: bot.Update, Shows: theOptions}}
)

// PostInvitation is PostBoard for a challenge. mayPing runs in the save's transaction,
// where it may refuse the save, and says whether the invited player is pinged.
func PostInvitation(mayPing func(store.Tx) (bool, error)) Answer {
	return Answer{stored: PostBoard.stored, mayPing: mayPing}
}

// ThenPingStarter returns a, followed by a message that calls the match's starter back.
func (a Answer) ThenPingStarter() Answer {
	a.stored.PingStarter = true
	return a
}

// A View is a private message about a match, such as a player's own card.
// A handler can get one only from [WithView], so the router knows every view that it may have to draw again.
type View struct{ draw DrawView }

// DrawView draws a view of a match that the request has just changed.
type DrawView func(*Request, *store.Match) (*bot.Message, error)

// WithView returns the handler of a route that answers its change with a private view.
// A second delivery takes the same route, and so is answered with the same view.
func WithView(draw DrawView, handle func(*Request, View) (bot.Reply, error)) Handler {
	if draw == nil {
		panic("a route has a view that nothing draws")
	}
	return func(r *Request) (bot.Reply, error) {
		r.view = View{draw}
		return handle(r, r.view)
	}
}

// Whisper answers with the view as a new private message.
func (View) Whisper() Answer { return Answer{stored: storedAnswer{As: bot.Whisper, Shows: theView}} }

// InPlace answers by turning the private message that was clicked into the view.
func (View) InPlace() Answer { return Answer{stored: storedAnswer{As: bot.Update, Shows: theView}} }
