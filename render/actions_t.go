package render

// The actions of tic-tac-toe, with the meaning of Arg where they have one.
const (
	Cell         Action = "cell"      // its number
	PickMode     Action = "pick-mode" // a tictactoe.Mode
	TryVanishing Action = "try-vanishing"

	History  Action = "history"
	RollBack Action = "rollback" // a menu of move numbers
	Allow    Action = "allow"    // the move number asked for
	Decline  Action = "decline"  // the same

	Replay   Action = "replay"
	Start    Action = "start" // the move number to show, as for the next three
	Previous Action = "previous"
	Next     Action = "next"
	End      Action = "end"
	Jump     Action = "jump" // a menu of move numbers
)
