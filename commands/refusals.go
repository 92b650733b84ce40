package commands

import (
	"recess/games"
	"recess/games/baseball"
	"recess/games/tictactoe"
	"recess/internal/locale"
	"recess/internal/store"
)

// The refusals that come from Discord's side of things, not from the rules.
const (
	errUnknownCommand games.Refusal = "unknown command"
	errUnknownGame    games.Refusal = "unknown game"
	errMovesGone      games.Refusal = "the moves are no longer kept"
	errOtherBot       games.Refusal = "another bot"
	errPersonInDM     games.Refusal = "a person challenged from the bot's DM"
	errGameRunning    games.Refusal = "the channel has a game"
	errDayOver        games.Refusal = "the day is over"
	errServerOnly     games.Refusal = "not in a server"
	errBotsNoRecord   games.Refusal = "bots have no record"
)

// reasons is what a player reads for each refusal.
var reasons = map[games.Refusal]locale.Text{
	errUnknownCommand: locale.UnknownCommand,
	errUnknownGame:    locale.UnknownGame,
	errMovesGone:      locale.MovesGone,
	errOtherBot:       locale.OtherBot,
	errPersonInDM:     locale.PersonInDM,
	errGameRunning:    locale.GameRunning,
	errDayOver:        locale.DayOver,
	errServerOnly:     locale.ServerOnly,
	errBotsNoRecord:   locale.BotsNoRecord,

	store.ErrTooManyChallenges: locale.TooManyChallenges,

	games.ErrOutdated:    locale.Outdated,
	games.ErrOver:        locale.GameOver,
	games.ErrNotOver:     locale.NotOver,
	games.ErrOnlooker:    locale.Onlooker,
	games.ErrOutOfTurn:   locale.OutOfTurn,
	games.ErrOwnOpponent: locale.OwnOpponent,
	games.ErrNotStarter:  locale.NotStarter,
	games.ErrSetupFixed:  locale.SetupFixed,
	games.ErrSeatTaken:   locale.SeatTaken,
	games.ErrBegun:       locale.Begun,
	games.ErrNotBegun:    locale.NotBegun,
	games.ErrNoOpponent:  locale.NoOpponent,
	games.ErrOwnRequest:  locale.OwnRequest,
	games.ErrDeclined:    locale.Declined,

	tictactoe.ErrNoSuchCell: locale.NoSuchCell,
	tictactoe.ErrTaken:      locale.CellTaken,
	tictactoe.ErrVacating:   locale.Vacating,
	tictactoe.ErrWaitForX:   locale.WaitForX,

	baseball.ErrNotDigits:     locale.NotDigits,
	baseball.ErrNeedsThree:    locale.NeedsThree,
	baseball.ErrNeedsFour:     locale.NeedsFour,
	baseball.ErrLeadingZero:   locale.LeadingZero,
	baseball.ErrRepeatedDigit: locale.RepeatedDigit,
	baseball.ErrTooLong:       locale.TooLong,
	baseball.ErrMayNotGiveUp:  locale.MayNotGiveUp,
	baseball.ErrShared:        locale.SharedAlready,
	baseball.ErrSecretIn:      locale.SecretIn,
	baseball.ErrSecretsNeeded: locale.SecretsNeeded,
}
