package seats

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// Room has the controls that every two-seat board shares.
type Room struct{}

// Commands is empty: each game has its own.
func (Room) Commands() []play.Command { return nil }

// Controls implements [play.Room].
func (Room) Controls() play.Controls {
	return play.Controls{
		render.Cancel:   cancel,
		render.Resign:   resign,
		render.Rematch:  rematch,
		render.Computer: seatComputer,
		render.Level:    setLevel,
	}
}

// Reasons implements [play.Room].
func (Room) Reasons() play.Reasons {
	return play.Reasons{
		errOtherBot:          locale.OtherBot,
		errPersonInDM:        locale.PersonInDM,
		errTooManyChallenges: locale.TooManyChallenges,

		games.ErrOnlooker:    locale.Onlooker,
		games.ErrOutOfTurn:   locale.OutOfTurn,
		games.ErrOwnOpponent: locale.OwnOpponent,
		games.ErrSeatTaken:   locale.SeatTaken,
		games.ErrBegun:       locale.Begun,
		games.ErrNotBegun:    locale.NotBegun,
		games.ErrNoOpponent:  locale.NoOpponent,
		games.ErrOwnRequest:  locale.OwnRequest,
		games.ErrDeclined:    locale.Declined,
	}
}

func cancel(r *play.Request) (bot.Reply, error) {
	return Change(r, func(m *games.Match, _ games.Clock) error { return m.Cancel(r.User) })
}

func resign(r *play.Request) (bot.Reply, error) {
	return Change(r, func(m *games.Match, _ games.Clock) error { return m.Resign(r.User) })
}

func seatComputer(r *play.Request) (bot.Reply, error) {
	return Change(r, func(m *games.Match, clock games.Clock) error { return m.SeatComputer(r.User, clock) })
}

func setLevel(r *play.Request) (bot.Reply, error) {
	return Change(r, func(m *games.Match, _ games.Clock) error {
		return rulesOf(r, m).SetLevel(m, r.User, games.Level(r.Control.Arg))
	})
}
