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
		return startFromCard(r, play.UpdateOptions)
	}
	m, err := r.Load(games.Baseball, games.Duel, games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Game == games.Duel {
		return seats.LookAt(r, m, func(m *store.Match) (bot.Reply, error) {
			return seats.Apply(r, m, setDuelRule(r), play.UpdateOptions)
		})
	}
	if err := m.MaySetUp(r.User); err != nil {
		return bot.Reply{}, err
	}
	return redeal(r, m, play.UpdateOptions)
}

func setDuelRule(r *play.Request) seats.Action {
	return func(m *games.Match, _ games.Clock) error {
		return rules.SetRule(m, r.User, picked(r, rules.RuleOf(m.Setup)))
	}
}

func startFromCard(r *play.Request, inPlace play.Answer) (bot.Reply, error) {
	m, running, err := channelMatch(r, chosen(picked(r, usualRule(r))))
	switch {
	case err != nil:
		return bot.Reply{}, err
	case running:
		return tellRunning(r, m)
	}
	answer, err := onCardIfNewest(r, inPlace)
	if err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, answer)
}

func redeal(r *play.Request, m *store.Match, answer play.Answer) (bot.Reply, error) {
	if err := picked(r, rules.RuleOf(m.Setup)).Redeal(&m.Match, r.Random()); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, answer)
}

// drawRuleOptions is the Options of a channel's game or a race.
func drawRuleOptions(r *play.Request, m *store.Match) *bot.Message {
	screen := r.Games.Screen(m.Language)
	choices := screen.RuleChoices(m.ID, rules.RuleOf(m.Setup), len(m.Log) > 0)
	if m.Game == games.Race {
		choices = append(choices, screen.RoundChoices(&m.Match))
	}
	return screen.Options(r.Games.Board(m), choices, render.Control{Action: render.ChannelBack, Match: m.ID})
}

func openChannelOptions(r *play.Request) (bot.Reply, error) {
	if r.Control.Match == 0 {
		screen, rule := r.Public(), usualRule(r)
		back := render.Control{Action: render.ChannelBack}
		return onRulesCard(r, screen.Options(screen.RulesCard(rule), screen.RuleChoices(0, rule, false), back))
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
	return r.ShowOnBoard(m, drawRuleOptions(r, m))
}

func closeChannelOptions(r *play.Request) (bot.Reply, error) {
	if r.Control.Match == 0 {
		return onRulesCard(r, r.Public().RulesCard(usualRule(r)))
	}
	m, err := r.Load(games.Baseball, games.Race)
	if err != nil {
		return bot.Reply{}, err
	}
	return r.ShowOnBoard(m, r.Games.Board(m))
}

// onRulesCard changes the card, unless a game has started since, which it may have turned into.
func onRulesCard(r *play.Request, card *bot.Message) (bot.Reply, error) {
	m, running, err := channelMatch(r, rules.UsualSetup(r.Settings))
	switch {
	case err != nil:
		return bot.Reply{}, err
	case running:
		return tellRunning(r, m)
	}
	played, err := endedSinceCard(r)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case played != nil && played.Board.Current.ID == r.In.Message:
		// The card now shows that game's result. A screen that lags still has its buttons, and must not cover it.
		return bot.Reply{}, games.ErrOutdated
	}
	return r.ShowOnCard(card)
}
