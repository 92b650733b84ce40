package play

import (
	"recess/bot"
	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// ErrUnknownGame refuses a control that leads to no match, or to one that it does not belong to.
const ErrUnknownGame games.Refusal = "unknown game"

const (
	errUnknownCommand games.Refusal = "unknown command"
	errWouldBeHidden  games.Refusal = "Discord would make the board private"
	errMovesGone      games.Refusal = "the moves are no longer kept"
)

// Common returns the routes of what any game can meet: some refusals, and the No to a question.
func Common() Routes {
	return Routes{
		EvenIfBlocked: true,
		Controls:      Controls{render.Dismiss: Dismiss},
		Reasons: Reasons{
			errUnknownCommand:  locale.UnknownCommand,
			ErrUnknownGame:     locale.UnknownGame,
			errWouldBeHidden:   locale.WouldBeHidden,
			errMovesGone:       locale.MovesGone,
			errAnsweredAlready: locale.AnsweredAlready,
			errHurried:         locale.Hurried,
			errBlocked:         locale.Blocked,
			ErrTooManyPosts:    locale.TooManyPosts,
			errTooManyGames:    locale.TooManyGames,

			games.ErrOutdated:   locale.Outdated,
			games.ErrOver:       locale.GameOver,
			games.ErrNotOver:    locale.NotOver,
			games.ErrNotStarter: locale.NotStarter,
			games.ErrSetupFixed: locale.SetupFixed,
		},
	}
}

// Dismiss handles the button that says no to a question, and changes nothing but that message.
func Dismiss(r *Request) (bot.Reply, error) { return Update(r.Reader.Notice(locale.Dismissed)) }
