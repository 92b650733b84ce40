package render

import (
	"strings"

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
// Deprecated: use [Screen.NamedRanking], which takes the list of games.
func (s Screen) Leaderboard(ranking games.Leaderboard) *Message {
	return s.NamedRanking(ranking, firstGames, nil)
}

// Ranking is a leaderboard that mentions its players.
//
// Deprecated: use [Screen.NamedRanking], since a client may not know whom a mention means.
func (s Screen) Ranking(ranking games.Leaderboard, listed []Listing) *Message {
	return s.NamedRanking(ranking, listed, nil)
}

// Rules is the card of the default rule.
//
// Deprecated: use [Screen.RulesCard], since a server can choose another.
func (s Screen) Rules() *Message { return s.RulesCard(baseball.DefaultRule) }

// NumberModal asks for a number of that many digits.
//
// Deprecated: use [Screen.NumberForm], which knows the rules for zero.
func (s Screen) NumberModal(control Control, digits int) *Message {
	return s.NumberForm(control, baseball.Rule{Digits: digits}, nil)
}

var firstGames = []Listing{
	{games.TicTacToe, locale.TicTacToe}, {games.Duel, locale.Duel}, {games.Baseball, locale.Baseball}, {games.Daily, locale.Daily},
}

// WhichGame asks a player whose turn it is in a duel where a typed guess should go.
//
// Deprecated: use [Screen.AskWhichGame], which also knows races and secrets.
func (s Screen) WhichGame(duel *games.Match, guess baseball.Number) *Message {
	return s.AskWhichGame(guess, []Destination{{duel, GuessInDuel}})
}

// NoSuchZone refuses a time zone. If it was ambiguous, meant has some of the zones that it could be.
//
// Deprecated: use [Screen.WhichZone], which offers the zones in a menu.
func (s Screen) NoSuchZone(meant []string) *Message {
	if len(meant) == 0 {
		return message(lines{s.say(locale.ZoneNotFound, s.say(locale.ZoneButton), exampleTime)})
	}
	return message(lines{s.say(locale.WhichZone), "`" + strings.Join(meant, "`, `") + "`"})
}
