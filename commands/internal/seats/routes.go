package seats

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// Routes returns those of the controls that every two-seat board shares.
func Routes() play.Routes {
	return play.Routes{
		Controls: play.Controls{
			render.Cancel:        cancel,
			render.AskResign:     askResign,
			render.ConfirmResign: play.WithView(drawResigned, confirmResign),
			render.Rematch:       rematch,
			render.Computer:      seatComputer,

			render.Options:   openOptions,
			render.PickLevel: func(r *play.Request) (bot.Reply, error) { return Choose(r, setLevel(r)) },
			render.PickPace:  pickPace,
			render.Back:      closeOptions,

			// Only boards from earlier releases have these.
			render.Resign: func(r *play.Request) (bot.Reply, error) { return Change(r, resign(r)) },
			render.Level:  func(r *play.Request) (bot.Reply, error) { return Change(r, setLevel(r)) },
		},
		Reasons: play.Reasons{
			errOtherBot:          locale.OtherBot,
			errOpponentBlocked:   locale.OpponentBlocked,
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

func resign(r *play.Request) Action {
	return func(m *games.Match, _ games.Clock) error { return m.Resign(r.User) }
}

func askResign(r *play.Request) (bot.Reply, error) {
	return Look(r, func(m *store.Match) (bot.Reply, error) {
		if err := m.MayResign(r.User); err != nil {
			return bot.Reply{}, err
		}
		yes := render.Control{Action: render.ConfirmResign, Match: m.ID}
		return play.Whisper(r.Reader.Question(locale.AsksToResign, locale.ConfirmResignButton, yes))
	})
}

func confirmResign(r *play.Request, resigned play.View) (bot.Reply, error) {
	return ChangeInPrivate(r, resigned, resign(r))
}

func drawResigned(r *play.Request, _ *store.Match) (*bot.Message, error) {
	return r.Reader.Notice(locale.YouResigned), nil
}

func seatComputer(r *play.Request) (bot.Reply, error) {
	return Change(r, func(m *games.Match, clock games.Clock) error { return m.SeatComputer(r.User, clock) })
}
