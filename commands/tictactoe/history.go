package tictactoe

import (
	"recess/bot"
	"recess/commands/play"
	"recess/commands/seats"
	"recess/games"
	"recess/internal/store"
	screens "recess/render/tictactoe"
)

// errRequestPending keeps the menu from covering Allow and Decline.
const errRequestPending games.Refusal = "a rollback has been asked for"

// openHistory saves nothing: an open menu is only another way to draw the match.
func openHistory(r *play.Request, m *store.Match) (bot.Reply, error) {
	if _, err := m.MayRollBack(r.User); err != nil {
		return bot.Reply{}, err
	}
	if m.History.Request != nil {
		return bot.Reply{}, errRequestPending
	}
	return r.ShowOnBoard(m, screens.On(r.Games.Screen(m.Language)).History(&m.Match))
}

// rollBack takes a pick from the menu. One that changes nothing is outdated, and
// so closes the menu: the present position, or any while a request is pending,
// since Allow must not change its meaning under a thumb.
func rollBack(r *play.Request) (bot.Reply, error) {
	return seats.Change(r, func(m *games.Match, clock games.Clock) error {
		if _, err := m.Player(r.User); err == nil && m.History.Request != nil {
			return games.ErrOutdated
		}
		return m.RollBack(r.User, r.Picked(), r.Control.Position(), clock)
	}, games.TicTacToe)
}

func allow(r *play.Request) (bot.Reply, error) {
	return seats.Change(r, func(m *games.Match, clock games.Clock) error {
		return m.Allow(r.User, r.Control.Arg, r.Control.Position(), clock)
	}, games.TicTacToe)
}

func decline(r *play.Request) (bot.Reply, error) {
	return seats.Change(r, func(m *games.Match, _ games.Clock) error {
		return m.Decline(r.User, r.Control.Arg)
	}, games.TicTacToe)
}

// openReplay answers in private, so that anyone can step through without moving anyone else's view.
func openReplay(r *play.Request) (bot.Reply, error) {
	m, err := r.LoadFinished(games.TicTacToe)
	if err != nil {
		return bot.Reply{}, err
	}
	return replay(r, m, bot.Whisper, func() *bot.Message { return screens.On(r.Reader).ReplayAtMistake(&m.Match) })
}

func stepReplay(r *play.Request) (bot.Reply, error) {
	m, err := r.LoadFinished(games.TicTacToe)
	if err != nil {
		return bot.Reply{}, err
	}
	to := r.Control.Arg
	if r.Control.Action == screens.Jump {
		to = r.Picked()
	}
	return replay(r, m, bot.Update, func() *bot.Message { return screens.On(r.Reader).Replay(&m.Match, to) })
}

// replay answers with what draw gives. On the large board, finding the mistake takes a search.
func replay(r *play.Request, m *store.Match, as bot.Delivery, draw func() *bot.Message) (bot.Reply, error) {
	if !m.Setup.Large {
		return bot.Reply{As: as, Message: draw()}, nil
	}
	reply := bot.Reply{As: as}
	err := r.RunCostly(func() { reply.Message = draw() })
	return reply, err
}
