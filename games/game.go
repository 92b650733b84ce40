package games

// A Game is a set of rules. Its name is stored.
type Game string

// The games. One with two seats may name itself in its own package instead.
const (
	TicTacToe Game = "tictactoe"
	Baseball  Game = "baseball" // a whole channel against one secret
	Duel      Game = "duel"     // two players, each against the other's secret
	Daily     Game = "daily"    // one player against the day's secret
	Race      Game = "race"     // everyone against one secret, each with their own innings
)

// A hunt is a game in which people look for a secret that the computer keeps in the first seat.
type hunt struct {
	anyoneJoins bool // so the game outlives any one of its players
	unranked    bool
	raced       bool
}

// hunts holds all that differs by game in this package. Every game that is not
// here has two seats, so a new two-seat game needs no entry.
var hunts = map[Game]hunt{
	Baseball: {anyoneJoins: true},
	Race:     {anyoneJoins: true, raced: true},
	Daily:    {unranked: true}, // a friend can tell you the secret
}

// HasTwoSeats reports whether two sides take turns at g.
func (g Game) HasTwoSeats() bool {
	_, isHunt := hunts[g]
	return !isHunt
}

// IsRanked reports whether g's leaderboard counts every win. The daily number's counts the points of shared games.
func (g Game) IsRanked() bool { return !hunts[g].unranked }

// IsRaced reports whether many play g at once, against one clock.
func (g Game) IsRaced() bool { return hunts[g].raced }

// NeedsBoard reports whether g cannot be played without its one public message.
// In the others a typed guess brings a new one.
func (g Game) NeedsBoard() bool { return g.HasTwoSeats() || g.IsRaced() }
