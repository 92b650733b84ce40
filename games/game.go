package games

// A Game is a set of rules. Its name is stored.
type Game string

// The games. One with two seats may name itself in its own package instead.
const (
	TicTacToe Game = "tictactoe"
	Baseball  Game = "baseball" // a whole channel against one secret
	Duel      Game = "duel"     // two players, each against the other's secret
	Daily     Game = "daily"    // one player against their own secret of the day
	Race      Game = "race"     // everyone at once, each against a secret of their own
)

// traits are all that differs by game in this package. The zero value is that of a two-seat game.
type traits struct {
	seeksSecret bool // people look for a secret of the computer's, which has the first seat
	anyoneJoins bool // so the game outlives any one of its players
	unranked    bool
	raced       bool
}

// traitsOf needs no entry for a two-seat game.
var traitsOf = map[Game]traits{
	Baseball: {seeksSecret: true, anyoneJoins: true},
	Race:     {seeksSecret: true, anyoneJoins: true, raced: true},
	Daily:    {seeksSecret: true, unranked: true},
}

// HasTwoSeats reports whether two sides take turns at g.
func (g Game) HasTwoSeats() bool { return !traitsOf[g].seeksSecret }

// IsRanked reports whether g's leaderboard counts every win. The daily number's counts the points of shared games.
func (g Game) IsRanked() bool { return !traitsOf[g].unranked }

// IsRaced reports whether many play g at once, against one clock.
func (g Game) IsRaced() bool { return traitsOf[g].raced }

// NeedsBoard reports whether g cannot be played without its one public message.
// In the others a typed guess brings a new one.
func (g Game) NeedsBoard() bool { return g.HasTwoSeats() || g.IsRaced() }
