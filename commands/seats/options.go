package seats

import (
	"time"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/internal/store"
	"recess/render"
)

// openOptions saves nothing: open Options are only another way to draw the match.
func openOptions(r *play.Request, m *store.Match) (bot.Reply, error) {
	if err := m.MaySetUp(r.User); err != nil {
		return bot.Reply{}, err
	}
	return r.ShowOnBoard(m, r.Games.Find(m.Game).DrawOptions(r, m))
}

// DrawOptions implements [play.Game].
func (g game) DrawOptions(r *play.Request, m *store.Match) *render.Message {
	screen, board := r.Games.Screen(m.Language), r.Games.Board(m)
	choices := g.Choices(screen, &m.Match)
	if len(choices) == 0 {
		return board
	}
	usual := r.Turn()
	if m.Setup.Pace == 0 {
		usual = m.TurnLength // the server's may have changed since the match started
	}
	choices = append(choices, screen.PaceChoices(&m.Match, usual))
	return screen.Options(board, choices, render.Control{Action: render.Back, Match: m.ID})
}

// closeOptions is for anyone who could play in the match, so that nobody is kept from their move.
func closeOptions(r *play.Request, m *store.Match) (bot.Reply, error) {
	if _, err := m.PlayerOrNewcomer(r.User); err != nil {
		return bot.Reply{}, err
	}
	return r.ShowOnBoard(m, r.Games.Board(m))
}

func pickLevel(r *play.Request) (bot.Reply, error) {
	return Choose(r, func(m *games.Match, _ games.Clock) error {
		return rulesOf(r, m).SetLevel(m, r.User, games.Level(r.Control.Arg))
	})
}

func pickPace(r *play.Request) (bot.Reply, error) {
	return Choose(r, func(m *games.Match, _ games.Clock) error {
		return m.SetPace(r.User, time.Duration(r.Control.Arg)*time.Hour, r.NewClock())
	})
}
