package baseball

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// drawGivenUp takes the place of the question. In a daily game that is the card.
func drawGivenUp(r *play.Request, m *store.Match) (*bot.Message, error) {
	if m.Game == games.Daily {
		return drawCard(r, m)
	}
	return r.Reader.Ended(rules.ViewOf(&m.Match), locale.YouGaveUp), nil
}

// toGiveUp calls handle with the clicked game, if that is one that can be given up and is still running.
func toGiveUp(r *play.Request, handle func(*store.Match) (bot.Reply, error)) (bot.Reply, error) {
	m, err := r.Load(games.Baseball, games.Daily)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case isAnothers(r, m):
		return bot.Reply{}, play.ErrUnknownGame
	case m.Over() && m.Game == games.Daily:
		return tellPlayed(r, m)
	case m.Over():
		return tellOver(r, m)
	default:
		return handle(m)
	}
}

func askGiveUp(r *play.Request) (bot.Reply, error) {
	return toGiveUp(r, func(m *store.Match) (bot.Reply, error) {
		if err := rules.MayGiveUp(&m.Match, r.User, r.In.IsModerator(), r.Now); err != nil {
			return bot.Reply{}, err
		}
		asks := locale.AsksToGiveUp
		if m.Game == games.Daily {
			asks = locale.AsksToGiveUpDaily
		}
		yes := render.Control{Action: render.ConfirmGiveUp, Match: m.ID}
		return play.Whisper(r.Reader.Question(asks, locale.ConfirmGiveUpButton, yes))
	})
}

// confirmGiveUp judges afresh, since others may have joined while the question stood.
func confirmGiveUp(r *play.Request, givenUp play.View) (bot.Reply, error) {
	return toGiveUp(r, func(m *store.Match) (bot.Reply, error) { return giveUp(r, m, givenUp.InPlace()) })
}

// giveUpAtOnce is the button of scoreboards and daily cards from earlier releases.
func giveUpAtOnce(r *play.Request, givenUp play.View) (bot.Reply, error) {
	return toGiveUp(r, func(m *store.Match) (bot.Reply, error) {
		if m.Game == games.Daily {
			return giveUp(r, m, givenUp.InPlace())
		}
		return giveUp(r, m, inPlaceIfLatest(r, m))
	})
}

func giveUp(r *play.Request, m *store.Match, answer play.Answer) (bot.Reply, error) {
	if err := rules.GiveUp(&m.Match, r.User, r.In.IsModerator(), r.Now); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, answer)
}
