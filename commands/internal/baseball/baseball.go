// Package baseball is the room of number baseball: the channel's game, the duel
// and the daily number.
package baseball

import (
	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// Room has the controls and refusals that the three games share.
type Room struct{}

// Commands is empty: each game has its own.
func (Room) Commands() []play.Command { return nil }

// Controls implements [play.Room].
func (Room) Controls() play.Controls {
	return play.Controls{render.GiveUp: giveUp, render.Review: review}
}

// Reasons implements [play.Room].
func (Room) Reasons() play.Reasons {
	return play.Reasons{
		rules.ErrNotDigits:     locale.NotDigits,
		rules.ErrNeedsThree:    locale.NeedsThree,
		rules.ErrNeedsFour:     locale.NeedsFour,
		rules.ErrLeadingZero:   locale.LeadingZero,
		rules.ErrRepeatedDigit: locale.RepeatedDigit,
		rules.ErrTooLong:       locale.TooLong,
		rules.ErrMayNotGiveUp:  locale.MayNotGiveUp,
	}
}

var guessOption = &play.Option{Term: locale.GuessOption, Type: discordgo.ApplicationCommandOptionString, MaxLength: rules.MaxTyped}

// numberModal asks for as many digits as the control says.
func numberModal(r *play.Request) *bot.Message { return r.Reader.NumberModal(r.Control, r.Control.Arg) }

// isAnothers reports whether m is someone else's daily game, which is theirs alone to see.
func isAnothers(r *play.Request, m *store.Match) bool {
	return m.Game == games.Daily && m.Players[m.Starter] != r.User
}

func giveUp(r *play.Request) (bot.Reply, error) {
	m, err := r.Load(games.Baseball, games.Daily)
	if err != nil {
		return bot.Reply{}, err
	}
	act := func(m *games.Match) error { return rules.GiveUp(m, r.User, r.In.Moderator, r.Now) }
	switch {
	case isAnothers(r, m):
		return bot.Reply{}, play.ErrUnknownGame
	case m.Game == games.Daily:
		return changeDaily(r, m, act)
	}
	return changeChannel(r, m, inPlaceIfLatest(r, m), act)
}

func review(r *play.Request) (bot.Reply, error) {
	m, err := r.LoadFinished(games.Baseball, games.Duel, games.Daily)
	if err != nil {
		return bot.Reply{}, err
	}
	if isAnothers(r, m) {
		return bot.Reply{}, play.ErrUnknownGame
	}
	view := rules.ViewOf(&m.Match)
	lessons, err := rules.Review(view)
	if err != nil {
		return bot.Reply{}, err
	}
	return play.Whisper(r.Reader.Review(view, lessons))
}
