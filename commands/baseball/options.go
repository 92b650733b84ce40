package baseball

import (
	"errors"

	"recess/bot"
	"recess/commands/play"
	"recess/commands/seats"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/store"
	"recess/render"
	screens "recess/render/baseball"
)

// orLook is the middleware of the controls of Options. A rules card outlasts its empty match,
// and they then post the channel's board as /baseball would.
func orLook(handle play.Handler) play.Handler {
	return func(r *play.Request) (bot.Reply, error) {
		reply, err := handle(r)
		if errors.Is(err, store.ErrNotFound) {
			return look(r)
		}
		return reply, err
	}
}

// picked returns rule with the control's choice made.
func picked(r *play.Request, rule rules.Rule) rules.Rule {
	if r.Control.Action == screens.PickZero {
		rule.Zero = games.ZeroRule(r.Control.Arg)
	} else {
		rule.Digits = r.Control.Arg
	}
	return rule
}

// pickRule takes a choice under the Options of the rules card, a channel's game, a duel or a race.
func pickRule(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Baseball, games.Duel, games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Game == games.Duel {
		return seats.Look(r, m, func(r *play.Request, m *store.Match) (bot.Reply, error) {
			return seats.Apply(r, m, setDuelRule(r), play.UpdateOptions)
		})
	}
	if m.IsEmpty() && !m.Over() {
		renew(r, m, m.Setup)
	}
	if err := picked(r, rules.RuleOf(m.Setup)).Redeal(&m.Match, r.User, r.Random()); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, play.UpdateOptions)
}

func setDuelRule(r *play.Request) seats.Action {
	return func(m *games.Match, _ games.Clock) error {
		return rules.SetRule(m, r.User, picked(r, rules.RuleOf(m.Setup)))
	}
}

// drawRuleOptions is the Options of a channel's game or a race.
func drawRuleOptions(r *play.Request, m *store.Match) *bot.Message {
	screen := r.Games.Screen(m.Language)
	choices := screens.On(screen).RuleChoices(m.ID, rules.RuleOf(m.Setup), len(m.Log) > 0)
	if m.Game == games.Race {
		choices = append(choices, screens.On(screen).RoundChoices(&m.Match))
	}
	return screen.Options(r.Games.Board(m), choices, render.Control{Action: screens.ChannelBack, Match: m.ID})
}

func openChannelOptions(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Baseball, games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	if err := m.MaySetUp(r.User); err != nil {
		return bot.Reply{}, err
	}
	if len(m.Log) > 0 {
		return bot.Reply{}, games.ErrSetupFixed
	}
	return r.ShowOnBoard(m, drawRuleOptions(r, m))
}

func closeChannelOptions(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Baseball, games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	return r.ShowOnBoard(m, r.Games.Board(m))
}
