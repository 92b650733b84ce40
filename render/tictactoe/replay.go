package tictactoe

import (
	"cmp"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	rules "recess/games/tictactoe"
	"recess/internal/locale"
	"recess/render"
)

var slips = map[rules.Slip]locale.Text{
	rules.LostADraw: locale.ThrewAwayGame, rules.LostAWin: locale.ThrewAwayWin, rules.Dawdled: locale.PutOffWin,
	rules.TurnedAWinToALoss: locale.LostAWonGame,
}

// ReplayAtMistake shows a finished tic-tac-toe match at the move that decided it, or else at its end.
func (s Screen) ReplayAtMistake(m *games.Match) *render.Message {
	if mistake, found := rules.FindMistake(m); found {
		return s.Replay(m, mistake.Number)
	}
	return s.Replay(m, len(m.Log))
}

// Replay shows a finished tic-tac-toe match after move number at, or as near as it has.
func (s Screen) Replay(m *games.Match, at int) *render.Message {
	last := len(m.Log)
	at = min(max(at, 0), last)
	grid := rules.After(m.Setup, m.Log[:at])
	mistake, found := rules.FindMistake(m)

	text := render.Lines{
		s.Say(locale.ReplayTitle, s.position(m.Log, at), at, last),
		s.Versus(m, marks),
		s.Outcome(m, s.gridVerdict(m, rules.After(m.Setup, m.Log))),
		s.verdict(m, mistake, found),
		render.Small(cmp.Or(markedCells(grid), s.Say(locale.EmptyBoard))),
	}
	stops := make([]int, last+1)
	for n := range stops {
		stops[n] = n
	}
	options := s.positions(m.Log, stops, at, func(n int) string {
		if found && n == mistake.Number {
			return s.Say(locale.TheMistake)
		}
		return ""
	})
	step := func(label locale.Text, action render.Action, to int) discordgo.Button {
		b := render.Button(render.Grey, s.Say(label), render.Control{Action: action, Match: m.ID, Arg: to})
		b.Disabled = to == at
		return b
	}
	var better []rules.Cell
	if at == mistake.Number || at == mistake.Number-1 { // they are free both before it and after
		better = mistake.Better
	}
	rows := append(cells(m, grid, at < last, better), render.Row{
		step(locale.StartButton, Start, 0), step(locale.PreviousButton, Previous, max(at-1, 0)),
		step(locale.NextButton, Next, min(at+1, last)), step(locale.EndButton, End, last),
	})
	if len(rows) < render.MaxRows {
		rows = append(rows, render.Menu(s.Say(locale.JumpTo), render.Control{Action: Jump, Match: m.ID}, options))
	}
	return render.Compose(text, rows...)
}

func (s Screen) verdict(m *games.Match, mistake rules.Mistake, found bool) string {
	switch {
	case !found && m.Result.Ending == games.Won:
		return s.Say(locale.LostFromStart)
	case !found && m.Result.Ending == games.Drawn:
		return s.Say(locale.PerfectPlay)
	case !found && rules.LoserWasWinning(m):
		return s.Say(locale.WasWinning, marks[m.Result.By])
	case !found:
		return s.Say(locale.NoMistake)
	}
	return s.Say(slips[mistake.Slip], mistake.Number, marks[mistake.By], mistake.Play, s.Language.AnyOf(numbered(mistake.Better)))
}
