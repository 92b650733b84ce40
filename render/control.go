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

// The actions, with the meaning of Arg where they have one. A modal has the
// action of the button that opens it.
const (
	Cancel   Action = "cancel"
	Rematch  Action = "rematch"
	Computer Action = "computer"

	AskResign     Action = "ask-resign"
	ConfirmResign Action = "yes-resign"
	ConfirmLeave  Action = "yes-leave" // with no result, since the opponent is blocked
	Dismiss       Action = "dismiss"   // the other answer to any such question
	Options       Action = "options"
	PickLevel     Action = "pick-level"  // a games.Level
	PickMode      Action = "pick-mode"   // a tictactoe.Mode
	PickPace      Action = "pick-pace"   // the hours, or 0 for the server's usual turn
	PickDigits    Action = "pick-digits" // the digits
	PickZero      Action = "pick-zero"   // a games.ZeroRule

	Cell     Action = "cell" // its number
	History  Action = "history"
	Back     Action = "back"
	RollBack Action = "rollback" // a menu of move numbers
	Allow    Action = "allow"    // the move number asked for
	Decline  Action = "decline"  // the same

	TryVanishing Action = "try-vanishing"

	Replay   Action = "replay"
	Start    Action = "start" // the move number to show, as for the next three
	Previous Action = "previous"
	Next     Action = "next"
	End      Action = "end"
	Jump     Action = "jump" // a menu of move numbers

	NewGame        Action = "new"   // a baseball.Rule's code; Match is the game before, or the rules card's own
	Guess          Action = "guess" // a baseball.Rule's code
	AskGiveUp      Action = "ask-giveup"
	ConfirmGiveUp  Action = "yes-giveup"
	ChannelOptions Action = "channel-options"
	ChannelBack    Action = "channel-back"
	Review         Action = "review"
	ReviewSeat     Action = "review-seat" // the duellist whose innings to show

	OpenNotes  Action = "notes"
	MarkDigit  Action = "mark"        // the digit; Arg2 is the code of a baseball.Notes
	NotesGuess Action = "notes-guess" // a baseball.Rule's code; the same Arg2

	Secret         Action = "secret"     // a baseball.Rule's code
	Throw          Action = "throw"      // the same
	GuessInDuel    Action = "in-duel"    // a baseball.Number that was typed
	HideInDuel     Action = "as-secret"  // the same
	GuessInRace    Action = "in-race"    // the same
	GuessInChannel Action = "in-channel" // the same, and no Match
	OwnSecret      Action = "own"

	DailyGuess Action = "daily" // a games.Day, and no Match: the first guess creates it
	DailyShow  Action = "day"   // the same
	Today      Action = "today" // the same
	DailyPlay  Action = "play"  // whichever day it is when it is pressed
	Share      Action = "share"

	RaceGuess     Action = "race"      // a baseball.Rule's code; on the board
	CardGuess     Action = "race-card" // the same, on a racer's private card
	AskFinish     Action = "ask-finish"
	ConfirmFinish Action = "yes-finish"
	PickRounds    Action = "pick-rounds" // how many, or 0 for an open evening
	OwnPlace      Action = "place"
	NextRound     Action = "next-round"

	Rank   Action = "rank"   // a menu of games; Arg is a past season, or 0, and the subject asked for the leaderboard
	Season Action = "season" // a menu of values for ParseSeason; the same subject
	Forget Action = "forget"
	Keep   Action = "keep"

	BringHere    Action = "bring"
	Mute         Action = "mute"      // no Match, as for the next
	SetReminders Action = "reminders" // 1 for on

	OpenSetting        Action = "setting"       // a SettingsPage
	SetTurn            Action = "set-turn"      // the minutes, or 0 for the host's own
	SetZone            Action = "set-zone"      // a button that opens the form, or menus of zones
	SetLanguage        Action = "set-language"  // menus of languages, or a button for the starter's
	SetRule            Action = "set-rule"      // a baseball.Rule's code, of which Arg2 says which half to take
	SetServerReminders Action = "set-reminders" // 1 for on
	SetRecap           Action = "set-recap"     // the same
	SetTidy            Action = "set-tidy"      // the same
	StartTest          Action = "test"
	AskNewSeason       Action = "ask-season"
	ConfirmNewSeason   Action = "yes-season" // the season to end

	SetBlocked   Action = "block" // 1 to block; the subject is the player, as for the next four
	AskClose     Action = "ask-close"
	ConfirmClose Action = "yes-close"
	AskErase     Action = "ask-erase"
	ConfirmErase Action = "yes-erase"

	HelpPage Action = "help" // its number
)

// IsYes reports whether a is the Yes to a question. A new one must be named "yes-…".
func (a Action) IsYes() bool { return strings.HasPrefix(string(a), "yes-") || a == Forget }

// A Control is what a custom_id says, as "action:match:arg:arg2", and then any subject. It holds no secret but
// the reader's own, and it grants nothing: who is acting, and with what rights, comes from the interaction.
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
