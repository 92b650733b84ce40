package play

import (
	"recess/games"
	"recess/internal/locale"
)

// ErrUnknownGame refuses a control that leads to no match, or to one that it does not belong to.
const ErrUnknownGame games.Refusal = "unknown game"

const (
	errUnknownCommand games.Refusal = "unknown command"
	errMovesGone      games.Refusal = "the moves are no longer kept"
)

// Common is the room of the refusals that any game can meet.
type Common struct{}

// Commands implements [Room].
func (Common) Commands() []Command { return nil }

// Controls implements [Room].
func (Common) Controls() Controls { return nil }

// Reasons implements [Room].
func (Common) Reasons() Reasons {
	return Reasons{
		errUnknownCommand: locale.UnknownCommand,
		ErrUnknownGame:    locale.UnknownGame,
		errMovesGone:      locale.MovesGone,

		games.ErrOutdated:   locale.Outdated,
		games.ErrOver:       locale.GameOver,
		games.ErrNotOver:    locale.NotOver,
		games.ErrNotStarter: locale.NotStarter,
		games.ErrSetupFixed: locale.SetupFixed,
	}
}
