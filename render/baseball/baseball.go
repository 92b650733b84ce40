// Package baseball draws number baseball: the channel's game, the duel, the race and the daily number.
package baseball

import (
	"recess/render"
)

// A Screen adds these messages to what all screens share.
type Screen struct{ render.Screen }

// On returns the Screen that draws in the language of s.
func On(s render.Screen) Screen { return Screen{s} }

// The actions of number baseball, with the meaning of Arg where they have one.
const (
	NewGame       render.Action = "new"   // a rules.Rule's code; Match is the game before, or the rules card's own
	Guess         render.Action = "guess" // a rules.Rule's code
	AskGiveUp     render.Action = "ask-giveup"
	ConfirmGiveUp render.Action = "yes-giveup"
	Review        render.Action = "review"
	ReviewSeat    render.Action = "review-seat" // the duellist whose innings to show

	ChannelOptions render.Action = "channel-options"
	ChannelBack    render.Action = "channel-back"
	PickDigits     render.Action = "pick-digits" // the digits
	PickZero       render.Action = "pick-zero"   // a games.ZeroRule

	OpenNotes  render.Action = "notes"
	MarkDigit  render.Action = "mark"        // the digit; Arg2 is the code of a rules.Notes
	NotesGuess render.Action = "notes-guess" // a rules.Rule's code; the same Arg2

	Secret    render.Action = "secret" // a rules.Rule's code
	Throw     render.Action = "throw"  // the same
	OwnSecret render.Action = "own"

	GuessInDuel    render.Action = "in-duel"    // a rules.Number that was typed
	HideInDuel     render.Action = "as-secret"  // the same
	GuessInRace    render.Action = "in-race"    // the same
	GuessInChannel render.Action = "in-channel" // the same, and no Match

	DailyGuess render.Action = "daily" // a games.Day, and no Match: the first guess creates it
	DailyShow  render.Action = "day"   // the same
	Today      render.Action = "today" // the same
	DailyPlay  render.Action = "play"  // whichever day it is when it is pressed
	Share      render.Action = "share"

	RaceGuess     render.Action = "race"      // a rules.Rule's code; on the board
	CardGuess     render.Action = "race-card" // the same, on a racer's private card
	AskFinish     render.Action = "ask-finish"
	ConfirmFinish render.Action = "yes-finish"
	PickRounds    render.Action = "pick-rounds" // how many, or 0 for an open evening
	OwnPlace      render.Action = "place"
	NextRound     render.Action = "next-round"
)
