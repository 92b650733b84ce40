package render

// The actions of number baseball, with the meaning of Arg where they have one.
const (
	NewGame       Action = "new"   // a baseball.Rule's code; Match is the game before, or the rules card's own
	Guess         Action = "guess" // a baseball.Rule's code
	AskGiveUp     Action = "ask-giveup"
	ConfirmGiveUp Action = "yes-giveup"
	Review        Action = "review"
	ReviewSeat    Action = "review-seat" // the duellist whose innings to show

	ChannelOptions Action = "channel-options"
	ChannelBack    Action = "channel-back"
	PickDigits     Action = "pick-digits" // the digits
	PickZero       Action = "pick-zero"   // a games.ZeroRule

	OpenNotes  Action = "notes"
	MarkDigit  Action = "mark"        // the digit; Arg2 is the code of a baseball.Notes
	NotesGuess Action = "notes-guess" // a baseball.Rule's code; the same Arg2

	Secret    Action = "secret" // a baseball.Rule's code
	Throw     Action = "throw"  // the same
	OwnSecret Action = "own"

	GuessInDuel    Action = "in-duel"    // a baseball.Number that was typed
	HideInDuel     Action = "as-secret"  // the same
	GuessInRace    Action = "in-race"    // the same
	GuessInChannel Action = "in-channel" // the same, and no Match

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
)
