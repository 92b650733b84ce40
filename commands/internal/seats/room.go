package seats

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// Room has the controls that every two-seat board shares.
type Room struct{}

// Commands is empty: each game has its own.
func (Room) Commands() []play.Command { return nil }

// Controls implements [play.Room].
func (Room) Controls() play.Controls {
	return play.Controls{
		render.Cancel:        cancel,
		render.AskResign:     askResign,
		render.ConfirmResign: confirmResign,
		render.Rematch:       rematch,
		render.Computer:      seatComputer,

		render.Options:   openOptions,
		render.PickLevel: func(r *play.Request) (bot.Reply, error) { return Choose(r, setLevel(r)) },
		render.PickPace:  pickPace,
		render.Back:      closeOptions,

		// Only boards from earlier releases have these.
		render.Resign: func(r *play.Request) (bot.Reply, error) { return Change(r, resign(r)) },
		render.Level:  func(r *play.Request) (bot.Reply, error) { return Change(r, setLevel(r)) },
	}
}

// Reasons implements [play.Room].
func (Room) Reasons() play.Reasons {
	return play.Reasons{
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
		return play.Whisper(r.Reader.Question(locale.AsksToResign, locale.ConfirmResignButton, render.Control{Action: render.ConfirmResign, Match: m.ID}))
	})
}

const resignedView play.View = "resigned"

func confirmResign(r *play.Request) (bot.Reply, error) {
	return ChangeFromAfar(r, resignedView, resign(r))
}

func resigned(r *play.Request, _ *store.Match) (*bot.Message, error) {
	return r.Reader.Notice(locale.YouResigned), nil
}

func seatComputer(r *play.Request) (bot.Reply, error) {
	return Change(r, func(m *games.Match, clock games.Clock) error { return m.SeatComputer(r.User, clock) })
}
