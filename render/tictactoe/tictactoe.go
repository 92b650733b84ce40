// Package tictactoe draws tic-tac-toe: its board, History and Replay.
package tictactoe

import (
	"recess/render"
)

// A Screen adds these messages to what all screens share.
type Screen struct{ render.Screen }

// On returns the Screen that draws in the language of s.
func On(s render.Screen) Screen { return Screen{s} }

// The actions of tic-tac-toe, with the meaning of Arg where they have one.
const (
	Cell         render.Action = "cell"      // its number
	PickMode     render.Action = "pick-mode" // a rules.Mode
	TryVanishing render.Action = "try-vanishing"

	History  render.Action = "history"
	RollBack render.Action = "rollback" // a menu of move numbers
	Allow    render.Action = "allow"    // the move number asked for
	Decline  render.Action = "decline"  // the same

	Replay   render.Action = "replay"
	Start    render.Action = "start" // the move number to show, as for the next three
	Previous render.Action = "previous"
	Next     render.Action = "next"
	End      render.Action = "end"
	Jump     render.Action = "jump" // a menu of move numbers
)
