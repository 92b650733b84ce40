// Package player draws a player's own screens: records, leaderboards, /games and /help.
package player

import (
	"recess/render"
)

// A Screen adds these messages to what all screens share.
type Screen struct{ render.Screen }

// On returns the Screen that draws in the language of s.
func On(s render.Screen) Screen { return Screen{s} }

// The actions of a player's own screens, with the meaning of Arg where they have one.
const (
	Rank   render.Action = "rank"   // a menu of games; Arg is a past season, or 0, and the subject asked for the leaderboard
	Season render.Action = "season" // a menu of values for ParseSeason; the same subject

	Forget render.Action = "forget"
	Keep   render.Action = "keep"

	BringHere    render.Action = "bring"
	SetReminders render.Action = "reminders" // 1 for on

	HelpPage render.Action = "help" // its number
)
