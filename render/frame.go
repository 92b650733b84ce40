package render

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"recess/games"
)

// A Frame is what one game puts on the board of a two-seat match. [Screen.Framed]
// adds what they all share: the players, the deadline, the endings that no rule
// decides, the levels, Cancel, Resign and Rematch.
type Frame struct {
	Sides [2]string // the letter of each seat

	Above   []string // lines before the players
	Status  []string // lines while the match runs; the deadline follows them
	Verdict string   // the 🏆 or 🤝 line, if the rules have ended the match
	Below   []string // lines after the deadline or the ending
	Rule    string   // small print

	Rows    [][]discordgo.MessageComponent // before the controls
	Levels  []games.Level                  // those on offer now
	Buttons []discordgo.MessageComponent   // the game's own controls, whether it runs or is over
}

// Framed is the board of a two-seat match.
func (s Screen) Framed(m *games.Match, f Frame) *Message {
	controls := slices.Concat(f.Buttons, s.seatControls(m))
	if m.Over() {
		controls = append(s.rematch(m), f.Buttons...)
	}
	return message(s.framedText(m, f), slices.Concat(f.Rows, []row{s.levels(m, f.Levels), controls})...)
}

func (s Screen) framedText(m *games.Match, f Frame) lines {
	text := append(slices.Clone(f.Above), s.versus(m, f.Sides))
	if m.Over() {
		text = append(text, s.outcome(m, f.Verdict))
	} else {
		text = append(append(text, f.Status...), s.deadline(m))
	}
	return append(append(text, f.Below...), small(f.Rule, s.terms(m)))
}

// outcome says how a finished match ended: by the game's own verdict if its rules decided it.
func (s Screen) outcome(m *games.Match, verdict string) string {
	if m.Result.Ending == games.Won || m.Result.Ending == games.Drawn {
		return verdict
	}
	return s.ending(m)
}
