package games

// A Game is a set of rules. Its name is stored.
type Game string

// The games that Recess was first released with. A later one may name itself in its own package.
const (
	TicTacToe Game = "tictactoe"
	Baseball  Game = "baseball" // a whole channel against one secret
	Duel      Game = "duel"     // two players, each against the other's secret
	Daily     Game = "daily"    // one player against the day's secret
)

// A hunt is a game in which people look for a secret that the computer keeps in the first seat.
type hunt struct {
	anyoneJoins bool // so the game outlives any one of its players
	unranked    bool
}

// hunts holds all that differs by game in this package. Every game that is not
// here has two seats, so a new two-seat game needs no entry.
var hunts = map[Game]hunt{
	Baseball: {anyoneJoins: true},
	Daily:    {unranked: true}, // a friend can tell you the secret
}

// HasTwoSeats reports whether two sides take turns at g.
func (g Game) HasTwoSeats() bool {
	_, isHunt := hunts[g]
	return !isHunt
}

// IsRanked reports whether g has a leaderboard.
func (g Game) IsRanked() bool { return !hunts[g].unranked }
