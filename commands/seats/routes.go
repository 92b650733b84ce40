package seats

import (
	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// Routes returns those of the controls that every two-seat board shares.
func Routes() play.Routes {
	return play.Routes{
		Controls: play.Controls{
			render.Cancel:        cancel,
			render.AskResign:     OnBoard(askResign),
			render.ConfirmResign: play.WithView(drawResigned, confirmResign),
			render.ConfirmLeave:  play.WithView(drawResigned, confirmLeave),
			render.Rematch:       rematch,
			render.Computer:      seatComputer,

			render.Options:   OnBoard(openOptions),
			render.PickLevel: pickLevel,
			render.PickPace:  pickPace,
			render.Back:      OnBoard(closeOptions),
		},
		Reasons: play.Reasons{
			errOtherBot:          locale.OtherBot,
			errOpponentBlocked:   locale.OpponentBlocked,
			errOpponentGone:      locale.OpponentGone,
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
		},
	}
}

func cancel(r *play.Request) (bot.Reply, error) {
	return Change(r, func(m *games.Match, _ games.Clock) error { return m.Cancel(r.User) })
}

func seatComputer(r *play.Request) (bot.Reply, error) {
	return Change(r, func(m *games.Match, clock games.Clock) error { return m.SeatComputer(r.User, clock) })
}
