package render

import (
	"recess/games"
	"recess/games/baseball"
	"recess/internal/locale"
)

// Released names keep working, although Recess itself no longer uses these.

// Board is the earlier name of TicTacToe.
//
// Deprecated: use [Screen.TicTacToe]. Every game has a board.
func (s Screen) Board(m *games.Match) *Message { return s.TicTacToe(m) }

// Stats is a player's record at the first four games.
//
// Deprecated: use [Screen.Record], which takes the list of games.
func (s Screen) Stats(stats games.Stats) *Message { return s.Record(stats, firstGames) }

// Leaderboard is a server's ranking at one of the first four games.
//
// Deprecated: use [Screen.Ranking], which takes the list of games.
func (s Screen) Leaderboard(ranking games.Leaderboard) *Message {
	return s.Ranking(ranking, firstGames)
}

// NumberModal asks for a number of that many digits.
//
// Deprecated: use [Screen.NumberForm], which knows the rules for zero.
func (s Screen) NumberModal(control Control, digits int) *Message {
	return s.NumberForm(control, baseball.Rule{Digits: digits}, nil)
}

var firstGames = []Listing{
	{games.TicTacToe, locale.TicTacToe}, {games.Duel, locale.Duel}, {games.Baseball, locale.Baseball}, {games.Daily, locale.Daily},
}
