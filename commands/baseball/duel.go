package baseball

import (
	"math/rand/v2"

	"recess/bot"
	"recess/commands/play"
	"recess/commands/seats"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
	screens "recess/render/baseball"
)

const errRuleChanged games.Refusal = "the rule changed while a secret was being typed"

// Duel returns the game in which two players each look for the other's secret.
func Duel() play.Game { return seats.Game(duel{}) }

type duel struct{}

func (duel) Name() games.Game   { return games.Duel }
func (duel) Title() locale.Text { return locale.Duel }

func (duel) Command() (locale.Term, locale.Text) { return locale.DuelCommand, locale.DuelMenu }

func (duel) Setup(settings games.Settings) games.Setup { return rules.UsualSetup(settings) }

func (duel) Draw(s render.Screen, m *games.Match) *render.Message {
	return screens.On(s).Duel(rules.ViewOf(m))
}

func (duel) Choices(s render.Screen, m *games.Match) [][]render.Choice {
	return screens.On(s).DuelChoices(rules.ViewOf(m))
}

func (duel) Respond(m *games.Match, random *rand.Rand, clock games.Clock) {
	rules.Answer(m, random, clock)
}

func (duel) SetLevel(m *games.Match, user games.UserID, level games.Level) error {
	return rules.SetLevel(m, user, level)
}

func (duel) Routes() play.Routes {
	return play.Routes{
		Forms: play.Forms{
			screens.Secret: {
				Press:    seats.OnBoard(pressSecret, games.Duel),
				Fallback: fallbackForm,
				Submit:   submitSecret,
			},
			screens.Throw: {
				Press:    seats.OnBoard(pressThrow, games.Duel),
				Fallback: fallbackForm,
				Submit:   seats.OnBoard(submitThrow, games.Duel),
			},
		},
		Controls: play.Controls{
			screens.OwnSecret: seats.OnBoard(showOwnSecret, games.Duel),
		},
		Reasons: play.Reasons{
			rules.ErrSecretIn:      locale.SecretIn,
			rules.ErrSecretsNeeded: locale.SecretsNeeded,
			errRuleChanged:         locale.RuleChanged,
		},
	}
}

// pressSecret asks for a player's secret, or shows it to them once it is in.
func pressSecret(r *play.Request, m *store.Match) (bot.Reply, error) {
	secret, err := rules.OwnSecret(&m.Match, r.User)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case m.Begun, r.Control.Position() != m.Position: // the board should have Guess by now, or has another rule
		return bot.Reply{}, games.ErrOutdated
	case secret != 0:
		return play.Whisper(reader(r).OwnSecret(secret))
	}
	return openForm(r, m)
}

func submitSecret(r *play.Request) (bot.Reply, error) {
	return seats.Change(r, hide(r, r.In.Value), games.Duel)
}

func hide(r *play.Request, typed string) seats.Action {
	return func(m *games.Match, clock games.Clock) error {
		if secret, err := rules.OwnSecret(m, r.User); err == nil && secret == 0 && r.Control.Position() != m.Position {
			return errRuleChanged
		}
		return rules.EnterSecret(m, r.User, typed, clock)
	}
}

func showOwnSecret(r *play.Request, m *store.Match) (bot.Reply, error) {
	secret, err := rules.OwnSecret(&m.Match, r.User)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case secret == 0:
		return bot.Reply{}, rules.ErrSecretsNeeded
	default:
		return play.Whisper(reader(r).OwnSecret(secret))
	}
}

func pressThrow(r *play.Request, m *store.Match) (bot.Reply, error) {
	if err := rules.MayThrow(&m.Match, r.User); err != nil {
		return bot.Reply{}, err
	}
	return openForm(r, m)
}

func submitThrow(r *play.Request, m *store.Match) (bot.Reply, error) {
	if call := earlierCall(r, m, r.In.Value); call != nil {
		return play.Refuse(call)
	}
	return seats.Apply(r, m, throw(r, r.In.Value), play.UpdateBoard)
}

func throw(r *play.Request, typed string) seats.Action {
	return func(m *games.Match, clock games.Clock) error { return rules.Throw(m, r.User, typed, clock) }
}
