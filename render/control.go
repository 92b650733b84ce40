package render

import (
	"errors"
	"strconv"
	"strings"

	"recess/games"
)

// An Action is what a button, a menu or a modal does. Actions stand in
// messages that are already posted, so none is ever renamed or reused.
type Action string

// The actions, with the meaning of Arg where they have one. A modal has the
// action of the button that opens it.
const (
	Cancel   Action = "cancel"
	Resign   Action = "resign" // at once; only boards from before AskResign have it
	Rematch  Action = "rematch"
	Computer Action = "computer"
	Level    Action = "level" // a games.Level; only boards from before Options have it, as with Mode, Length and Digits

	AskResign     Action = "ask-resign"
	ConfirmResign Action = "yes-resign"
	Dismiss       Action = "dismiss" // the other answer to any such question
	Options       Action = "options"
	PickLevel     Action = "pick-level"  // a games.Level
	PickMode      Action = "pick-mode"   // a tictactoe.Mode
	PickPace      Action = "pick-pace"   // the hours, or 0 for the host's own
	PickDigits    Action = "pick-digits" // the digits; Match is 0 on the rules card
	PickZero      Action = "pick-zero"   // a games.ZeroRule; the same

	Cell     Action = "cell" // its number
	Mode     Action = "mode" // 1 for vanishing
	History  Action = "history"
	Back     Action = "back"
	RollBack Action = "rollback" // a menu of move numbers
	Allow    Action = "allow"    // the move number asked for
	Decline  Action = "decline"  // the same

	Replay   Action = "replay"
	Start    Action = "start" // the move number to show, as for the next three
	Previous Action = "previous"
	Next     Action = "next"
	End      Action = "end"
	Jump     Action = "jump" // a menu of move numbers

	NewGame        Action = "new"    // a baseball.Rule's code; Match is the game before, or 0 on the rules card
	Length         Action = "length" // the digits; Match is 0 on the rules card
	Guess          Action = "guess"  // a baseball.Rule's code
	GiveUp         Action = "giveup" // at once; only scoreboards from before AskGiveUp have it
	AskGiveUp      Action = "ask-giveup"
	ConfirmGiveUp  Action = "yes-giveup"
	ChannelOptions Action = "channel-options" // Match is 0 on the rules card
	ChannelBack    Action = "channel-back"    // the same
	Review         Action = "review"

	Digits         Action = "digits"     // the digits
	Secret         Action = "secret"     // a baseball.Rule's code
	Throw          Action = "throw"      // the same
	GuessInDuel    Action = "in-duel"    // a baseball.Number that was typed
	GuessInChannel Action = "in-channel" // the same, and no Match
	OwnSecret      Action = "own"

	DailyGuess Action = "daily" // a games.Day, and no Match: the first guess creates it
	DailyShow  Action = "day"   // the same
	Share      Action = "share"

	Rank   Action = "rank" // a menu of games
	Forget Action = "forget"
	Keep   Action = "keep"

	BringHere    Action = "bring"
	Mute         Action = "mute"      // no Match, as for the next
	SetReminders Action = "reminders" // 1 for on

	HelpPage Action = "help" // its number
)

// A Control is what a custom_id says, as "action:match:arg:position". It never
// holds a secret, nor who may use it: that comes from the interaction.
type Control struct {
	Action   Action
	Match    games.MatchID
	Arg      int
	Position int // of the match when this was drawn, where that matters
}

// String returns c's custom_id.
func (c Control) String() string {
	return string(c.Action) + ":" + strconv.FormatInt(int64(c.Match), 10) + ":" + strconv.Itoa(c.Arg) + ":" + strconv.Itoa(c.Position)
}

var errNotAControl = errors.New("not a custom_id of Recess")

// ParseControl reads a custom_id. Its action may still be an unknown one.
func ParseControl(id string) (Control, error) {
	parts := strings.SplitN(id, ":", 4)
	if len(parts) != 4 {
		return Control{}, errNotAControl
	}
	match, badMatch := strconv.ParseInt(parts[1], 10, 64)
	arg, badArg := strconv.Atoi(parts[2])
	position, badPosition := strconv.Atoi(parts[3])
	if badMatch != nil || badArg != nil || badPosition != nil {
		return Control{}, errNotAControl
	}
	return Control{Action: Action(parts[0]), Match: games.MatchID(match), Arg: arg, Position: position}, nil
}
