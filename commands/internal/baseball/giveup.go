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

const gaveUpView play.View = "gave up"

func gaveUp(r *play.Request, m *store.Match) (*bot.Message, error) {
	return r.Reader.Ended(rules.ViewOf(&m.Match), locale.YouGaveUp), nil
}

// toGiveUp calls handle with the clicked game, if that is one that can be given up and is still running.
func toGiveUp(r *play.Request, handle func(*store.Match) (bot.Reply, error)) (bot.Reply, error) {
	switch m, err := r.Load(games.Baseball, games.Daily); {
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
		if err := rules.MayGiveUp(&m.Match, r.User, r.In.Moderator, r.Now); err != nil {
			return bot.Reply{}, err
		}
		asks := locale.AsksToGiveUp
		if m.Game == games.Daily {
			asks = locale.AsksToGiveUpDaily
		}
		return play.Whisper(r.Reader.Question(asks, locale.ConfirmGiveUpButton, render.Control{Action: render.ConfirmGiveUp, Match: m.ID}))
	})
}

// confirmGiveUp judges afresh, since others may have joined while the question stood.
func confirmGiveUp(r *play.Request) (bot.Reply, error) {
	return toGiveUp(r, func(m *store.Match) (bot.Reply, error) {
		return giveUp(r, m, play.Answer{As: bot.Update, View: gaveUpView, Redraw: true})
	})
}

// giveUpAtOnce is the button of scoreboards from earlier releases.
func giveUpAtOnce(r *play.Request) (bot.Reply, error) {
	return toGiveUp(r, func(m *store.Match) (bot.Reply, error) { return giveUp(r, m, play.Answer{As: inPlaceIfLatest(r, m)}) })
}

// giveUp answers as it is told in a channel's game. In a daily one the clicked message becomes the card.
func giveUp(r *play.Request, m *store.Match, answer play.Answer) (bot.Reply, error) {
	if err := rules.GiveUp(&m.Match, r.User, r.In.Moderator, r.Now); err != nil {
		return bot.Reply{}, err
	}
	if m.Game == games.Daily {
		answer = play.Answer{As: bot.Update, View: cardView}
	}
	return r.Commit(m, answer)
}
