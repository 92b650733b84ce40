package render

import (
	"slices"
	"strings"

	"recess/games"
	"recess/internal/locale"
)

// IsAhead reports whether a board with this text and these custom_ids has got further than m, which is running. It has if a newer
// board has replaced it, if its buttons are for a later position, or if its countdown has gone, as at a game's end.
func (s Screen) IsAhead(text string, buttons []string, m *games.Match) bool {
	const countdownEnd = ":R>"
	return strings.Contains(text, s.Say(locale.BoardMoved)) || slices.ContainsFunc(buttons, func(id string) bool {
		c, err := ParseControl(id)
		return err == nil && c.Match == m.ID && (c.Position() > m.Position || !strings.Contains(text, countdownEnd))
	})
}
