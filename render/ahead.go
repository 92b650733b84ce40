package render

import (
	"slices"
	"strings"

	"recess/bot"
	"recess/games"
	"recess/internal/locale"
)

// IsAhead reports whether a board on Discord has got further than m, which is running. It has if a newer
// board has replaced it, if its buttons are for a later position, or if its countdown has gone, as at a game's end.
func (s Screen) IsAhead(shown bot.Shown, m *games.Match) bool {
	const countdownEnd = ":R>"
	return strings.Contains(shown.Text, s.Say(locale.BoardMoved)) || slices.ContainsFunc(shown.Buttons, func(id string) bool {
		c, err := ParseControl(id)
		return err == nil && c.Match == m.ID && (c.Position() > m.Position || !strings.Contains(shown.Text, countdownEnd))
	})
}
