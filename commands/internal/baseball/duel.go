package baseball

import (
	"math/rand/v2"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/commands/internal/seats"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// Duel returns the game in which two players each look for the other's secret.
func Duel() play.Game { return seats.Game(duel{}) }

type duel struct{}

func (duel) Name() games.Game     { return games.Duel }
func (duel) Title() locale.Text   { return locale.Duel }
func (duel) Command() locale.Term { return locale.DuelCommand }
func (duel) Setup() games.Setup   { return games.Setup{Digits: 3} }

func (duel) Draw(s render.Screen, m *games.Match) *render.Message { return s.Duel(rules.ViewOf(m)) }

func (duel) Respond(m *games.Match, random *rand.Rand, clock games.Clock) {
	rules.Answer(m, random, clock)
}

func (duel) SetLevel(m *games.Match, user games.UserID, level games.Level) error {
	return rules.SetLevel(m, user, level)
}

func (duel) Controls() play.Controls {
	return play.Controls{
		render.Digits:    setDigits,
		render.Secret:    play.Form{Modal: numberModal, Press: pressSecret, Submit: submitSecret}.Handle,
		render.OwnSecret: showOwnSecret,
		render.Throw:     play.Form{Modal: numberModal, Press: pressThrow, Submit: submitThrow}.Handle,
	}
}

func (duel) Reasons() play.Reasons {
	return play.Reasons{rules.ErrSecretIn: locale.SecretIn, rules.ErrSecretsNeeded: locale.SecretsNeeded}
}

func setDigits(r *play.Request) (bot.Reply, error) {
	return seats.Change(r, func(m *games.Match, _ games.Clock) error { return rules.SetDigits(m, r.User, r.Control.Arg) }, games.Duel)
}

// pressSecret asks for a player's secret, or shows it to them once it is in.
func pressSecret(r *play.Request, open play.Handler) (bot.Reply, error) {
	return seats.Look(r, func(m *store.Match) (bot.Reply, error) {
		switch secret, err := rules.OwnSecret(&m.Match, r.User); {
		case err != nil:
			return bot.Reply{}, err
		case m.Begun: // the board should have Guess in this button's place by now
			return bot.Reply{}, games.ErrOutdated
		case secret != 0:
			return play.Whisper(r.Reader.OwnSecret(secret))
		}
		return open(r)
	}, games.Duel)
}

func submitSecret(r *play.Request) (bot.Reply, error) {
	return seats.Change(r, func(m *games.Match, clock games.Clock) error {
		return rules.EnterSecret(m, r.User, r.In.Value, clock)
	}, games.Duel)
}

func showOwnSecret(r *play.Request) (bot.Reply, error) {
	return seats.Look(r, func(m *store.Match) (bot.Reply, error) {
		switch secret, err := rules.OwnSecret(&m.Match, r.User); {
		case err != nil:
			return bot.Reply{}, err
		case secret == 0:
			return bot.Reply{}, rules.ErrSecretsNeeded
		default:
			return play.Whisper(r.Reader.OwnSecret(secret))
		}
	}, games.Duel)
}

func pressThrow(r *play.Request, open play.Handler) (bot.Reply, error) {
	return seats.Look(r, func(m *store.Match) (bot.Reply, error) {
		if err := rules.MayThrow(&m.Match, r.User); err != nil {
			return bot.Reply{}, err
		}
		return open(r)
	}, games.Duel)
}

func submitThrow(r *play.Request) (bot.Reply, error) {
	return seats.Change(r, func(m *games.Match, clock games.Clock) error { return rules.Throw(m, r.User, r.In.Value, clock) }, games.Duel)
}
