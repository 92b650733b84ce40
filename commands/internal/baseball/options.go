package baseball

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/commands/internal/seats"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/store"
	"recess/render"
)

// The rules card has no match behind it. The first choice made on it starts a
// game with no guess yet, so that typed guesses find what was chosen.

// picked returns rule with the control's choice made.
func picked(r *play.Request, rule rules.Rule) rules.Rule {
	if r.Control.Action == render.PickZero {
		rule.Zero = games.ZeroRule(r.Control.Arg)
	} else {
		rule.Digits = r.Control.Arg
	}
	return rule
}

// pickRule takes a choice under the Options of the rules card, a channel's game, a duel or a race.
func pickRule(r *play.Request) (bot.Reply, error) {
	if r.Control.Match == 0 {
		return startFromCard(r, play.Options)
	}
	m, err := r.Load(games.Baseball, games.Duel, games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Game == games.Duel {
		return seats.Choose(r, setDuelRule(r), games.Duel)
	}
	if err := m.MaySetUp(r.User); err != nil {
		return bot.Reply{}, err
	}
	return redeal(r, m, play.Options)
}

func setDuelRule(r *play.Request) seats.Action {
	return func(m *games.Match, _ games.Clock) error {
		return rules.SetRule(m, r.User, picked(r, rules.RuleOf(m.Setup)))
	}
}

// setLength is the button of cards and scoreboards from earlier releases.
func setLength(r *play.Request) (bot.Reply, error) {
	if r.Control.Match == 0 {
		return startFromCard(r, play.Board)
	}
	m, err := r.Load(games.Baseball)
	if err != nil {
		return bot.Reply{}, err
	}
	return redeal(r, m, play.Board)
}

func startFromCard(r *play.Request, view play.View) (bot.Reply, error) {
	switch m, running, err := channelMatch(r, picked(r, usualRule(r))); {
	case err != nil:
		return bot.Reply{}, err
	case running:
		return bot.Reply{}, errGameRunning
	default:
		return r.Commit(m, play.Answer{As: bot.Update, View: view})
	}
}

func redeal(r *play.Request, m *store.Match, view play.View) (bot.Reply, error) {
	if err := picked(r, rules.RuleOf(m.Setup)).Redeal(&m.Match, play.Unpredictable); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, play.Answer{As: bot.Update, View: view})
}

func channelOptions(r *play.Request, m *store.Match) (*bot.Message, error) {
	screen := r.Screen(m.Language)
	choices := screen.RuleChoices(m.ID, rules.RuleOf(m.Setup), len(m.Log) > 0)
	return screen.Options(r.Draw(m), choices, render.Control{Action: render.ChannelBack, Match: m.ID}), nil
}

func openChannelOptions(r *play.Request) (bot.Reply, error) {
	if r.Control.Match == 0 {
		screen, rule := r.Public(), usualRule(r)
		return onRulesCard(r, screen.Options(screen.RulesCard(rule), screen.RuleChoices(0, rule, false), render.Control{Action: render.ChannelBack}))
	}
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
	view, err := channelOptions(r, m)
	if err != nil {
		return bot.Reply{}, err
	}
	return r.Redraw(m, view)
}

func closeChannelOptions(r *play.Request) (bot.Reply, error) {
	if r.Control.Match == 0 {
		return onRulesCard(r, r.Public().RulesCard(usualRule(r)))
	}
	m, err := r.Load(games.Baseball, games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	return r.Redraw(m, r.Draw(m))
}

// onRulesCard changes the card, unless a game has started since, which it may have turned into.
func onRulesCard(r *play.Request, card *bot.Message) (bot.Reply, error) {
	switch _, running, err := channelMatch(r, usualRule(r)); {
	case err != nil:
		return bot.Reply{}, err
	case running:
		return bot.Reply{}, errGameRunning
	}
	return play.Update(card)
}
