package render

import (
	"errors"
	"strconv"
	"strings"

	"recess/games"
)

// An Action is what a button, a menu or a modal does. Actions stand in
// messages that are already posted, so none is ever renamed. These were once drawn, and
// must not be used again: resign, giveup, level, mode, length and digits.
type Action string

// The actions that belong to no one game, with the meaning of Arg where they have one. Each package
// below this one declares its own. A form has the action of the button that opens it.
const (
	Cancel   Action = "cancel"
	Rematch  Action = "rematch"
	Computer Action = "computer"

	Options   Action = "options"
	PickLevel Action = "pick-level" // a games.Level
	PickPace  Action = "pick-pace"  // the hours, or 0 for the server's usual turn
	Back      Action = "back"

	AskResign     Action = "ask-resign"
	ConfirmResign Action = "yes-resign"
	ConfirmLeave  Action = "yes-leave" // with no result, since the opponent is blocked
	Dismiss       Action = "dismiss"   // the other answer to any such question

	Mute Action = "mute" // on a reminder
)

// IsYes reports whether a is the Yes to a question. Each is named "yes-…", apart from that of /forget-me.
func (a Action) IsYes() bool { return strings.HasPrefix(string(a), "yes-") || a == "forget" }

// A Control is what a custom_id says, as "action:match:arg:arg2", and then any subject. It holds no secret but
// its reader's own, and it grants nothing: who is acting, and with what rights, comes from the interaction.
type Control struct {
	Action  Action
	Match   games.MatchID
	Arg     int
	Arg2    int64        // the position of the match, unless the action says otherwise
	Subject games.UserID // whom it concerns, if anyone
}

// At returns c as it is drawn for m's present position, by which a later click is known to be outdated.
func (c Control) At(m *games.Match) Control {
	c.Arg2 = int64(m.Position)
	return c
}

// Position returns the one that c was drawn at.
func (c Control) Position() int { return int(c.Arg2) }

// String returns c's custom_id.
func (c Control) String() string {
	id := string(c.Action) + ":" + strconv.FormatInt(int64(c.Match), 10) + ":" + strconv.Itoa(c.Arg) + ":" + strconv.FormatInt(c.Arg2, 10)
	if c.Subject != games.Nobody {
		id += ":" + strconv.FormatInt(int64(c.Subject), 10)
	}
	return id
}

var errNotAControl = errors.New("not a custom_id of Recess")

// ParseControl reads a custom_id. Its action may still be an unknown one.
func ParseControl(id string) (Control, error) {
	parts := append(strings.SplitN(id, ":", 5), "0") // for the subject, if there is none
	if len(parts) < 5 {
		return Control{}, errNotAControl
	}
	match, badMatch := strconv.ParseInt(parts[1], 10, 64)
	arg, badArg := strconv.Atoi(parts[2])
	arg2, badArg2 := strconv.ParseInt(parts[3], 10, 64)
	subject, badSubject := strconv.ParseUint(parts[4], 10, 63)
	if errors.Join(badMatch, badArg, badArg2, badSubject) != nil {
		return Control{}, errNotAControl
	}
	return Control{Action(parts[0]), games.MatchID(match), arg, arg2, games.UserID(subject)}, nil
}
