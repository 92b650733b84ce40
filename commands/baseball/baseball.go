// Package baseball has the handlers of number baseball: the channel's game, the duel,
// the race and the daily number.
package baseball

import (
	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	rules "recess/games/baseball"
	"recess/internal/locale"
	"recess/internal/store"
	screens "recess/render/baseball"
)

// Routes returns the controls and refusals that the four games share.
func Routes() play.Routes {
	return play.Routes{
		Controls: play.Controls{
			screens.AskGiveUp:      askGiveUp,
			screens.ConfirmGiveUp:  play.WithView(drawGivenUp, confirmGiveUp),
			screens.PickDigits:     orLook(pickRule),
			screens.PickZero:       orLook(pickRule),
			screens.GuessInChannel: guessInChannel,
			screens.GuessInDuel:    play.WithView(drawPlayedInDuel, guessInDuel),
			screens.HideInDuel:     play.WithView(drawHiddenInDuel, hideInDuel),
			screens.GuessInRace:    play.WithView(drawRacerCard, guessInRace),
			screens.ReviewSeat:     review,
			screens.Review:         review,
		},
		Reasons: play.Reasons{
			rules.ErrNotDigits:     locale.NotDigits,
			rules.ErrNeedsThree:    locale.NeedsThree,
			rules.ErrNeedsFour:     locale.NeedsFour,
			rules.ErrLeadingZero:   locale.LeadingZero,
			rules.ErrZero:          locale.HasZero,
			rules.ErrOthersPlaying: locale.OthersPlaying,
			rules.ErrRepeatedDigit: locale.RepeatedDigit,
			rules.ErrTooLong:       locale.TooLong,
			rules.ErrMayNotGiveUp:  locale.MayNotGiveUp,
		},
	}
}

var guessOption = &play.Option{
	Term:      locale.GuessOption,
	Type:      discordgo.ApplicationCommandOptionString,
	MaxLength: rules.MaxTyped,
}

func usualRule(r *play.Request) rules.Rule { return rules.UsualRule(r.Settings) }

// fallbackForm asks for a number by the rule that the control holds.
func fallbackForm(r *play.Request) *bot.Message {
	return reader(r).NumberForm(r.Control, rules.RuleOfCode(r.Control.Arg), nil)
}

// openForm asks for a number in m, under the innings that the player has to go on.
func openForm(r *play.Request, m *store.Match) (bot.Reply, error) {
	known := rules.ViewOf(&m.Match).Known(r.User)
	return play.Modal(reader(r).NumberForm(r.Control, rules.RuleOf(m.Setup), known))
}

// earlierCall returns the call of a typed number that has been tried already, or else nil.
// Giving that again in private, in place of an inning, makes a retry always safe.
func earlierCall(r *play.Request, m *store.Match, typed string) *bot.Message {
	inning, number := rules.Tried(&m.Match, r.User, typed)
	if number == 0 || m.Over() {
		return nil
	}
	return reader(r).Tried(inning, number)
}

// isAnothers reports whether m is someone else's daily game, which is theirs alone to see.
func isAnothers(r *play.Request, m *store.Match) bool {
	return m.Game == games.Daily && m.Players[m.Starter] != r.User
}

// reader draws in the user's own language.
func reader(r *play.Request) screens.Screen { return screens.On(r.Reader) }
