package play

import (
	"slices"

	"recess/bot"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// A Game is something that has matches.
type Game interface {
	Name() games.Game
	Title() locale.Text
	Routes() Routes
	// Draw returns the board of a match: its one public message.
	Draw(render.Screen, *games.Match) *render.Message
	// DrawOptions returns the board with Options open, or the plain board if there is nothing to choose.
	DrawOptions(*Request, *store.Match) *render.Message
}

// Games is the list of games. It draws any match by the game that it belongs to.
type Games struct {
	List    []Game // in the order that records show them
	BotUser games.UserID
}

// Find returns the game of that name, or nil.
func (g Games) Find(name games.Game) Game {
	i := slices.IndexFunc(g.List, func(game Game) bool { return game.Name() == name })
	if i < 0 {
		return nil
	}
	return g.List[i]
}

// Listings names every game.
func (g Games) Listings() []render.Listing {
	listed := make([]render.Listing, len(g.List))
	for i, game := range g.List {
		listed[i] = render.Listing{Game: game.Name(), Title: game.Title()}
	}
	return listed
}

// Screen draws in the language of a Discord locale, or in a match's stored one.
func (g Games) Screen(language string) render.Screen {
	return render.Screen{Language: locale.Of(language), Bot: int64(g.BotUser)}
}

// Board returns the board of a match, in the language that the match started in.
func (g Games) Board(m *store.Match) *bot.Message {
	return g.Find(m.Game).Draw(g.Screen(m.Language), &m.Match)
}

// Entry returns m as a list or a reminder names it, with a link to its board.
func (g Games) Entry(m *store.Match) render.Entry {
	link := render.Link(int64(m.Server), m.Channel, m.Board.Current.ID)
	return render.Entry{Match: &m.Match, Title: g.Find(m.Game).Title(), Link: link}
}
