package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/internal/locale"
)

// A Frame is what one game puts on the board of a two-seat match. [Screen.Framed]
// Frame what they all share: the players, the deadline, the endings that no rule
// decides, the score, Cancel, Resign and Rematch.
type Frame struct {
	Sides [2]string // the mark of each seat, if the game has marks

	Above   []string // lines before the players
	Status  string   // whose turn it is, while the match runs
	Verdict string   // the 🏆 or 🤝 line, if the rules have ended the match
	Below   []string // lines after those
	Aside   string   // small print beside the deadline
	Rule    string   // small print that says what was chosen, while the match runs
	News    string   // takes the place of that line, while there is any

	Rows [][]discordgo.MessageComponent // before the controls
	// Buttons are the game's own controls. While the match runs there must be one
	// at least, since Cancel or Resign is always the second in the row: so neither
	// ever appears where a harmless button stood.
	Buttons []discordgo.MessageComponent
}

// Framed is the board of a two-seat match.
func (s Screen) Framed(m *games.Match, f Frame) *Message {
	var controls Row
	if m.Over() {
		controls = append(s.rematch(m), f.Buttons...)
	} else {
		controls = slices.Concat(f.Buttons[:1], s.seatControls(m), f.Buttons[1:])
	}
	return Compose(s.FramedText(m, f), slices.Concat(f.Rows, []Row{controls})...)
}

// FramedText is the text of [Screen.Framed].
func (s Screen) FramedText(m *games.Match, f Frame) Lines {
	status, running := f.Status, Lines{}
	if m.Over() {
		status = Headline(m.Result, s.Outcome(m, f.Verdict))
	} else {
		clock := Small(s.Say(locale.TimesOut, Relative(m.Deadline)), cmp.Or(f.Aside, s.pace(m)))
		running = Lines{clock, cmp.Or(f.News, Small(f.Rule))}
	}
	return slices.Concat(
		f.Above,
		Lines{s.Versus(m, f.Sides), status},
		f.Below,
		running,
		Lines{Small(s.terms(m)), Small(s.score(m))})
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
