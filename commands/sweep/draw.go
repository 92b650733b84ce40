package sweep

import (
	"recess/bot"
	"recess/games"
	"recess/internal/board"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// Games draws a match of any game.
type Games interface {
	Screen(language string) render.Screen
	Board(*store.Match) *bot.Message
	Entry(*store.Match) render.Entry
}

// drawBoard returns m's board, as an edit.
func (s *Sweeper) drawBoard(m *store.Match) *bot.Message {
	return render.Resolve(s.Games.Board(m), &m.Match)
}

// drawRetired returns what is left of an old message. It keeps the last move that the message had shown.
func (s *Sweeper) drawRetired(m *store.Match, old board.Message) *bot.Message {
	screen := s.Games.Screen(m.Language)
	switch {
	case old.Hidden && m.BoardPolicy().Essential && !m.Reposted:
		return screen.Notice(locale.WasHidden)
	case old.Hidden:
		return screen.Notice(locale.RepostHidden)
	}
	then := *m
	then.Log = m.Log[:min(old.Moves, len(m.Log))]
	then.Result = games.Result{}
	return screen.Superseded(s.Games.Board(&then))
}

func (s *Sweeper) drawReminder(m *store.Match) *bot.Message {
	screen := s.Games.Screen(m.Language)
	if m.Over() {
		return screen.ClosedReminder(s.Games.Entry(m))
	}
	return screen.Reminder(m.Awaited(), s.Games.Entry(m))
}
