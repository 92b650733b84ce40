// Package admin draws the cards of /settings and /moderate.
package admin

import (
	"recess/render"
)

// A Screen adds these messages to what all screens share.
type Screen struct{ render.Screen }

// On returns the Screen that draws in the language of s.
func On(s render.Screen) Screen { return Screen{s} }

// The actions of /settings and /moderate, with the meaning of Arg where they have one.
// Test, New season and Close games, and the Yes to those, have the card that they came from as Arg2.
const (
	OpenSetting        render.Action = "setting"       // a SettingsPage
	SetTurn            render.Action = "set-turn"      // the minutes, or 0 for the host's own
	SetZone            render.Action = "set-zone"      // a button that opens the form, or menus of zones
	SetLanguage        render.Action = "set-language"  // menus of languages, or a button for the starter's
	SetRule            render.Action = "set-rule"      // a baseball.Rule's code, of which Arg2 says which half to take
	SetServerReminders render.Action = "set-reminders" // 1 for on
	SetRecap           render.Action = "set-recap"     // the same
	SetTidy            render.Action = "set-tidy"      // the same
	StartTest          render.Action = "test"
	AskNewSeason       render.Action = "ask-season"
	ConfirmNewSeason   render.Action = "yes-season" // the season to end

	SetBlocked   render.Action = "block" // 1 to block; the subject is the player, as for the next four
	AskClose     render.Action = "ask-close"
	ConfirmClose render.Action = "yes-close"
	AskErase     render.Action = "ask-erase"
	ConfirmErase render.Action = "yes-erase"
)
