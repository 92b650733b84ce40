package render

import (
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/games/tictactoe"
	"recess/internal/locale"
)

var (
	marks      = [2]string{"X", "O"}
	markStyles = [2]discordgo.ButtonStyle{blue, red}

	lineNames = map[tictactoe.Line]locale.Text{
		{1, 2, 3}: locale.TopRow, {4, 5, 6}: locale.MiddleRow, {7, 8, 9}: locale.BottomRow,
		{1, 4, 7}: locale.LeftColumn, {2, 5, 8}: locale.MiddleColumn, {3, 6, 9}: locale.RightColumn,
		{1, 5, 9}: locale.FallingDiagonal, {3, 5, 7}: locale.RisingDiagonal,
	}
)

// TicTacToe is the board of a tic-tac-toe match.
func (s Screen) TicTacToe(m *games.Match) *Message { return s.Framed(m, s.gridFrame(m)) }

func (s Screen) gridFrame(m *games.Match) Frame {
	grid := tictactoe.After(m.Setup, m.Log)
	f := Frame{Sides: marks, Rows: cells(m, grid, !m.Over()), Levels: tictactoe.Levels(m), Buttons: s.gridControls(m)}
	if m.Over() {
		f.Verdict = s.gridVerdict(m, grid)
	} else {
		f.Status = lines{s.toMove(m), s.fading(m.Turn(), grid), s.rollbackNews(m)}
	}
	if m.Setup.Vanishing {
		f.Below = lines{small(s.say(locale.VanishingRule))}
	}
	return f
}

// cells draws a grid as three rows of buttons. The fading mark is shown while play goes on from it.
func cells(m *games.Match, grid tictactoe.Grid, goesOn bool) []row {
	rows, won := make([]row, 3, 5), grid.Lines()
	for cell := tictactoe.Cell(1); cell <= 9; cell++ {
		b := button(grey, strconv.Itoa(int(cell)), Control{Action: Cell, Match: m.ID, Arg: int(cell), Position: m.Position})
		b.Disabled = m.Over()
		if seat, taken := grid.Holder(cell); taken {
			b.Label, b.Style = marks[seat], markStyles[seat]
		}
		if slices.ContainsFunc(won, func(line tictactoe.Line) bool { return slices.Contains(line[:], cell) }) {
			b.Style = green
		}
		if goesOn && cell == grid.Fading() {
			b.Emoji = &discordgo.ComponentEmoji{Name: "⏳"}
		}
		rows[(cell-1)/3] = append(rows[(cell-1)/3], b)
	}
	return rows
}

func (s Screen) toMove(m *games.Match) string {
	if m.Players[m.Turn()] == games.Nobody {
		return s.say(locale.AnyoneToMove)
	}
	return s.say(locale.ToMove, s.Player(m, m.Turn()), marks[m.Turn()])
}

func (s Screen) fading(turn games.Seat, grid tictactoe.Grid) string {
	if grid.Fading() == 0 {
		return ""
	}
	return s.say(locale.FadesNext, marks[turn], grid.Fading())
}

func (s Screen) gridVerdict(m *games.Match, grid tictactoe.Grid) string {
	switch won := grid.Lines(); {
	case len(won) > 0:
		with := s.say(lineNames[won[0]])
		if len(won) > 1 {
			with = s.say(locale.BothLines, with, s.say(lineNames[won[1]]))
		}
		return s.say(locale.WonWithLine, s.Player(m, m.Result.Winner), with)
	case !m.Setup.Vanishing:
		return s.say(locale.DrawnFullBoard)
	case len(m.Log) == tictactoe.MaxMoves:
		return s.say(locale.DrawnByLength, tictactoe.MaxMoves)
	}
	return s.say(locale.DrawnByRepeating)
}

func (s Screen) gridControls(m *games.Match) row {
	if m.Over() {
		return s.lookBack(m, locale.ReplayButton, Replay)
	}
	var buttons row
	if request := m.History.Request; request != nil {
		buttons = row{
			button(green, s.say(locale.AllowButton), Control{Action: Allow, Match: m.ID, Arg: request.To, Position: m.Position}),
			button(grey, s.say(locale.DeclineButton), Control{Action: Decline, Match: m.ID, Arg: request.To}),
		}
	} else if tictactoe.ModeOpen(m) {
		label, vanishing := locale.VanishingButton, 1
		if m.Setup.Vanishing {
			label, vanishing = locale.ClassicButton, 0
		}
		buttons = row{button(grey, s.say(label), Control{Action: Mode, Match: m.ID, Arg: vanishing})}
	}
	if len(m.Stops()) > 1 {
		buttons = append(buttons, s.plain(m, locale.HistoryButton, History)...)
	}
	return buttons
}
