package baseball

import (
	"recess/bot"
	"recess/commands/play"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
	screens "recess/render/baseball"
)

// drawGivenUp takes the place of the question. In a daily game that is the card.
func drawGivenUp(r *play.Request, m *store.Match) (*bot.Message, error) {
	if m.Game == games.Daily {
		return drawCard(r, m)
	}
	return reader(r).Ended(rules.ViewOf(&m.Match), locale.YouGaveUp), nil
}

// loadToGiveUp returns the clicked game, if it is of a kind that can be given up.
func loadToGiveUp(r *play.Request) (*store.Match, error) {
	m, err := r.Load(games.Baseball, games.Daily)
	if err == nil && isAnothers(r, m) {
		return nil, play.ErrUnknownGame
	}
	return m, err
}

func tooLateToGiveUp(r *play.Request, m *store.Match) (bot.Reply, error) {
	if m.Game == games.Daily {
		return tellPlayed(r, m)
	}
	return tellOver(r, m)
}

func askGiveUp(r *play.Request) (bot.Reply, error) {
	m, err := loadToGiveUp(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Over() {
		return tooLateToGiveUp(r, m)
	}
	if err := rules.MayGiveUp(&m.Match, r.User, r.In.IsModerator(), r.Now); err != nil {
		return bot.Reply{}, err
	}
	asks := locale.AsksToGiveUp
	if m.Game == games.Daily {
		asks = locale.AsksToGiveUpDaily
	}
	yes := render.Control{Action: screens.ConfirmGiveUp, Match: m.ID}
	return play.Whisper(r.Reader.Question(asks, locale.ConfirmGiveUpButton, yes))
}

// confirmGiveUp judges afresh, since others may have joined while the question stood.
func confirmGiveUp(r *play.Request, givenUp play.View) (bot.Reply, error) {
	m, err := loadToGiveUp(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Over() {
		return tooLateToGiveUp(r, m)
	}
	if err := rules.GiveUp(&m.Match, r.User, r.In.IsModerator(), r.Now); err != nil {
		return bot.Reply{}, err
	}
	return r.Commit(m, givenUp.InPlace())
}
