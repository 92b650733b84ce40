package commands

import (
	"recess/bot"
	"recess/games"
	"recess/games/baseball"
	"recess/render"
)

var onlyDuel = []games.Game{games.Duel}

func (r *request) duel() (bot.Reply, error) { return r.challenge(games.Duel, games.Setup{Digits: 3}) }

func (r *request) setDigits() (bot.Reply, error) {
	return r.change(onlyDuel, func(m *games.Match) error { return baseball.SetDigits(m, r.user, r.control.Arg) })
}

// secret asks for a player's secret, or shows it to them once it is in.
func (r *request) secret() (bot.Reply, error) {
	return r.takeNumber(r.control.Arg, (*request).showSecret, (*request).submitSecret)
}

func (r *request) submitSecret() (bot.Reply, error) {
	return r.change(onlyDuel, func(m *games.Match) error { return baseball.EnterSecret(m, r.user, r.in.Value, r.clock()) })
}

func (r *request) ownSecret() (bot.Reply, error) {
	if reply, err := r.showSecret(); err != nil || reply.Message != nil {
		return reply, err
	}
	return bot.Reply{}, baseball.ErrSecretsNeeded
}

// showSecret has no reply for a player whose secret is still to come.
func (r *request) showSecret() (bot.Reply, error) {
	m, err := r.load(games.Duel)
	if err != nil {
		return bot.Reply{}, err
	}
	secret, err := baseball.OwnSecret(&m.Match, r.user)
	if err != nil || secret == 0 {
		return r.turnDown(m, err)
	}
	if m.Begun && r.control.Action == render.Secret {
		// The message is behind and has no Guess button: two instances took
		// the two secrets, and their edits crossed.
		if err := r.Store.ScheduleEdit(r.ctx, m.ID, r.now); err != nil {
			r.Log.Warn("could not schedule the repair of a duel's message", "error", err)
		}
	}
	return whisper(r.reader.OwnSecret(secret))
}

func (r *request) throw() (bot.Reply, error) {
	return r.takeNumber(r.control.Arg, (*request).checkThrow, (*request).submitThrow)
}

func (r *request) checkThrow() (bot.Reply, error) {
	m, err := r.load(games.Duel)
	if err != nil {
		return bot.Reply{}, err
	}
	return r.turnDown(m, baseball.MayThrow(&m.Match, r.user))
}

func (r *request) submitThrow() (bot.Reply, error) {
	return r.change(onlyDuel, func(m *games.Match) error { return baseball.Throw(m, r.user, r.in.Value, r.clock()) })
}
