package render

import (
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/games/tictactoe"
	"recess/internal/locale"
)

var slips = map[tictactoe.Slip]locale.Text{
	tictactoe.LostADraw: locale.ThrewAwayGame, tictactoe.LostAWin: locale.ThrewAwayWin, tictactoe.Dawdled: locale.PutOffWin,
}

// Replay shows a finished tic-tac-toe match after move number at, or as near as it has.
func (s Screen) Replay(m *games.Match, at int) *Message {
	last := len(m.Log)
	at = min(max(at, 0), last)
	grid := tictactoe.After(m.Setup, m.Log[:at])
	mistake, found := tictactoe.FindMistake(m)

	text := lines{s.say(locale.ReplayTitle, s.position(m.Log, at), at, last), s.versus(m, marks), s.verdict(m, mistake, found)}
	if at == last {
		text = append(text, s.outcome(m, s.gridVerdict(m, grid)))
	}
	stops := make([]int, last+1)
	for n := range stops {
		stops[n] = n
	}
	options := s.positions(m.Log, stops, at, func(n int) string {
		if found && n == mistake.Number {
			return s.say(locale.TheMistake)
		}
		return ""
	})
	step := func(label locale.Text, action Action, to int) discordgo.Button {
		b := button(grey, s.say(label), Control{Action: action, Match: m.ID, Arg: to})
		b.Disabled = to == at
		return b
	}
	return message(text, append(cells(m, grid, at < last),
		row{
			step(locale.StartButton, Start, 0), step(locale.PreviousButton, Previous, max(at-1, 0)),
			step(locale.NextButton, Next, min(at+1, last)), step(locale.EndButton, End, last),
		},
		menu(s.say(locale.JumpTo), Control{Action: Jump, Match: m.ID}, options))...)
}

func (s Screen) verdict(m *games.Match, mistake tictactoe.Mistake, found bool) string {
	switch {
	case !found && m.Result.Ending == games.Won:
		return s.say(locale.LostFromStart)
	case !found:
		return s.say(locale.NoMistake)
	}
	better := make([]string, len(mistake.Better))
	for i, cell := range mistake.Better {
		better[i] = strconv.Itoa(int(cell))
	}
	cells := better[len(better)-1]
	if len(better) > 1 {
		cells = strings.Join(better[:len(better)-1], ", ") + s.say(locale.Or) + cells
	}
	return s.say(slips[mistake.Slip], mistake.Number, marks[mistake.By], mistake.Play, cells)
}
