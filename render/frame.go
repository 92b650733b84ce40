package render

import (
	"slices"
	"strings"

	"recess/games"
	"recess/internal/locale"
)

// A Frame is what one game puts on the board of a two-seat match. [Screen.Framed] adds what
// they all share: the players, the score, the deadline, the endings that no rule decides, Cancel, Resign and Rematch.
type Frame struct {
	Sides [2]string // the mark of each seat, if the game has marks

	Above   Lines  // before the players
	Status  string // whose turn it is, while the match runs
	Verdict string // the 🏆 or 🤝 line, if the rules have ended the match
	Below   Lines  // after those

	Rows []Row // before the controls
	// Buttons are the game's own controls. While the match runs there must be one
	// at least, since Cancel or Resign is always the second in the row: so neither
	// ever appears where a harmless button stood.
	Buttons Row
	Extra   Row // after the controls
}

// Framed is the board of a two-seat match.
func (s Screen) Framed(m *games.Match, f Frame) *Message {
	var controls Row
	if m.Over() {
		controls = append(s.rematch(m), f.Buttons...)
	} else {
		controls = slices.Concat(f.Buttons[:1], s.seatControls(m), f.Buttons[1:])
	}
	return Compose(s.FramedText(m, f), slices.Concat(f.Rows, []Row{controls, f.Extra})...)
}

// FramedText is the text of [Screen.Framed].
func (s Screen) FramedText(m *games.Match, f Frame) Lines {
	status := Dotted(f.Status, "⏱️\u00a0"+Relative(m.Deadline)) // the space does not break
	if m.Over() {
		status = Headline(m.Result, s.Outcome(m, f.Verdict))
	}
	var pace string
	if m.Setup.Pace != 0 && m.PaceOpen() { // until the other player has agreed to it by playing
		pace = s.Say(locale.ATurn, s.Duration(m.TurnLength))
	}
	return slices.Concat(f.Above, Lines{Dotted(s.Versus(m, f.Sides), s.level(m), pace), status}, f.Below)
}

// Outcome says how a finished match ended: by the game's own verdict if its rules decided it.
func (s Screen) Outcome(m *games.Match, verdict string) string {
	if m.Result.Ending == games.Won || m.Result.Ending == games.Drawn {
		return verdict
	}
	return s.Ending(m)
}

// Superseded is what is left of a board when a newer one has taken its place:
// its first line, and no controls.
func (s Screen) Superseded(board *Message) *Message {
	first, _, _ := strings.Cut(board.Content, "\n")
	return Compose(Lines{first, Small(s.Say(locale.BoardMoved))})
}
