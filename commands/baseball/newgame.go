package baseball

import (
	"errors"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/store"
)

// The Guess of a rules card and the New game of a finished scoreboard share one action, which outlasts its match.

// nextGame returns the game that a first guess goes to: one that has started meanwhile, or else an empty one.
func nextGame(r *play.Request) (*store.Match, error) {
	rule := rules.RuleOfCode(r.Control.Arg)
	setup := games.Setup{Digits: rule.Digits, Zero: rule.Zero}
	clicked, err := r.Load(games.Baseball)
	switch {
	case err == nil:
		setup.RuleBy = clicked.Setup.RuleBy
	case !errors.Is(err, play.ErrUnknownGame):
		return nil, err
	}
	return channelMatch(r, setup.Under(rules.UsualSetup(r.Settings)))
}

// isAnotherGame reports whether m has started, and is not the match that was clicked.
func isAnotherGame(r *play.Request, m *store.Match) bool {
	return !m.IsEmpty() && m.ID != r.Control.Match
}

// tellRunning turns down what would start a game in a channel that has m, and leads to that.
func tellRunning(r *play.Request, m *store.Match) (bot.Reply, error) {
	return play.Refuse(reader(r).GameRunning(r.Games.Entry(m).Link))
}

func pressNewGame(r *play.Request) (bot.Reply, error) {
	m, err := nextGame(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if isAnotherGame(r, m) {
		return tellRunning(r, m)
	}
	return openForm(r, m)
}

// submitNewGame plays a first guess, or one in the game that has started meanwhile under the form's rule.
func submitNewGame(r *play.Request) (bot.Reply, error) {
	m, err := nextGame(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if isAnotherGame(r, m) && rules.RuleOf(m.Setup) != rules.RuleOfCode(r.Control.Arg) {
		return tellRunning(r, m)
	}
	return pitch(r, m, inPlaceIfLatest(r, m), r.In.Value)
}
