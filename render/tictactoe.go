package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/games/tictactoe"
	"recess/internal/locale"
)

var (
	marks      = [2]string{"X", "O"}
	markStyles = [2]discordgo.ButtonStyle{Blue, Red}

	modes = []struct{ label, rule locale.Text }{
		tictactoe.Classic:   {locale.ClassicButton, locale.ClassicRule},
		tictactoe.Vanishing: {locale.VanishingButton, locale.VanishingRule},
		tictactoe.Large:     {locale.LargeButton, locale.LargeRule},
	}
	rowNames    = []locale.Text{locale.TopRow, locale.MiddleRow, locale.BottomRow}
	columnNames = []locale.Text{locale.LeftColumn, locale.MiddleColumn, locale.RightColumn}
)

// TicTacToe is the board of a tic-tac-toe match.
func (s Screen) TicTacToe(m *games.Match) *Message { return s.Framed(m, s.gridFrame(m)) }

// TicTacToeChoices is what the starter can still choose, if anything.
func (s Screen) TicTacToeChoices(m *games.Match) [][]Choice {
	var grids []Choice
	for mode, names := range modes {
		grids = append(grids, Choice{
			Label: s.Say(names.label), Control: Control{Action: PickMode, Match: m.ID, Arg: mode},
			Chosen: tictactoe.Mode(mode) == tictactoe.ModeOf(m.Setup), Fixed: !tictactoe.ModeOpen(m),
		})
	}
	switch levels := s.LevelChoices(m, tictactoe.Levels(m)); {
	case len(levels) > 0:
		return [][]Choice{grids, levels}
	case tictactoe.ModeOpen(m):
		return [][]Choice{grids}
	}
	return nil
}

func (s Screen) gridFrame(m *games.Match) Frame {
	grid := tictactoe.After(m.Setup, m.Log)
	f := Frame{Sides: marks, Rows: cells(m, grid, !m.Over()), Buttons: s.gridControls(m)}
	if m.Over() {
		f.Verdict, f.Below = s.gridVerdict(m, grid), Lines{Small(markedCells(grid))}
		if tictactoe.OffersVanishing(m) {
			f.Below = append(f.Below, s.Say(locale.VanishingOffer, s.Say(locale.TryVanishingButton)))
		}
		return f
	}
	f.Status, f.Rule, f.News = s.toMove(m), s.Say(modes[tictactoe.ModeOf(m.Setup)].rule), s.rollbackNews(m)
	f.Below = Lines{Small(s.lastMove(m), markedCells(grid))}
	if grid.Fading() != 0 {
		f.Aside = s.Say(locale.FadesNext, grid.Fading())
	}
	return f
}

// lastMove is never empty, so that neither the first move nor a choice adds a line to the board.
func (s Screen) lastMove(m *games.Match) string {
	switch {
	case len(m.Log) == 0 && m.Setup.Vanishing && m.Setup.Level == games.Perfect:
		return s.Say(locale.PerfectCanLose)
	case len(m.Log) == 0:
		return s.Say(locale.NoMoveYet)
	}
	last := m.Log[len(m.Log)-1]
	return s.Say(locale.LastMove, marks[last.By], last.Play)
}

// markedCells lists each side's cells, as in "X: 1 9 · O: 5". A screen reader
// needs that, since a cell's button loses its number once it is marked.
func markedCells(grid tictactoe.Grid) string {
	var held [2][]tictactoe.Cell
	for cell := tictactoe.Cell(1); int(cell) <= grid.Side()*grid.Side(); cell++ {
		if seat, taken := grid.Holder(cell); taken {
			held[seat] = append(held[seat], cell)
		}
	}
	var sides []string
	for seat, cells := range held {
		if len(cells) > 0 {
			sides = append(sides, marks[seat]+": "+Spaced(numbered(cells)...))
		}
	}
	return Dotted(sides...)
}

// cells draws a grid as rows of buttons. The fading mark is shown while play goes on from it.
func cells(m *games.Match, grid tictactoe.Grid, goesOn bool) []Row {
	var won []tictactoe.Cell
	for _, shape := range grid.Completed() {
		won = append(won, shape.Cells()...)
	}
	side := grid.Side()
	rows := make([]Row, side, MaxRows)
	for i := range side * side {
		cell := tictactoe.Cell(i + 1)
		b := Button(Grey, strconv.Itoa(int(cell)), Control{Action: Cell, Match: m.ID, Arg: int(cell)}.At(m))
		b.Disabled = m.Over()
		if seat, taken := grid.Holder(cell); taken {
			b.Label, b.Style = marks[seat], markStyles[seat]
		}
		if slices.Contains(won, cell) {
			b.Style = Green
		}
		if goesOn && cell == grid.Fading() {
			b.Emoji = &discordgo.ComponentEmoji{Name: "⏳"}
		}
		rows[i/side] = append(rows[i/side], b)
	}
	return rows
}

func (s Screen) toMove(m *games.Match) string {
	if m.Players[m.Turn()] == games.Nobody {
		return s.Say(locale.AnyoneToMove)
	}
	return s.Say(locale.ToMove, s.Player(m, m.Turn()), marks[m.Turn()])
}

func (s Screen) gridVerdict(m *games.Match, grid tictactoe.Grid) string {
	switch won := grid.Completed(); {
	case len(won) > 0:
		with := s.shape(won[0], grid.Side())
		for _, another := range won[1:] {
			with = s.Say(locale.BothLines, with, s.shape(another, grid.Side()))
		}
		return s.Say(locale.WonWithLine, s.Player(m, m.Result.Winner), with)
	case !m.Setup.Vanishing:
		return s.Say(locale.DrawnFullBoard)
	case len(m.Log) == tictactoe.MaxMoves:
		return s.Say(locale.DrawnByLength, tictactoe.MaxMoves)
	}
	return s.Say(locale.DrawnByRepeating)
}

func (s Screen) shape(shape tictactoe.Shape, side int) string {
	first := int(shape.Cells()[0]) - 1
	switch numbers := strings.Join(numbered(shape.Cells()), "-"); {
	case shape.Figure == tictactoe.Square:
		return s.Say(locale.Square, numbers)
	case shape.Figure == tictactoe.Diagonal:
		return s.Say(locale.Diagonal, numbers)
	case shape.Figure == tictactoe.Row && side == len(rowNames):
		return s.Say(rowNames[first/side])
	case shape.Figure == tictactoe.Row:
		return s.Say(locale.NthRow, first/side+1)
	case side == len(columnNames):
		return s.Say(columnNames[first])
	}
	return s.Say(locale.NthColumn, first+1)
}

func numbered(cells []tictactoe.Cell) []string {
	numbers := make([]string, len(cells))
	for i, cell := range cells {
		numbers[i] = strconv.Itoa(int(cell))
	}
	return numbers
}

// gridControls puts Decline and Allow last, where no button stood before the request.
func (s Screen) gridControls(m *games.Match) Row {
	switch {
	case tictactoe.OffersVanishing(m):
		return append(s.PlainButton(m, locale.TryVanishingButton, TryVanishing), s.LookBack(m, locale.ReplayButton, Replay)...)
	case m.Over():
		return s.LookBack(m, locale.ReplayButton, Replay)
	case m.History.Request == nil && (tictactoe.ModeOpen(m) || len(tictactoe.Levels(m)) > 0):
		return s.PlainButton(m, locale.OptionsButton, Options)
	}
	buttons := s.PlainButton(m, locale.HistoryButton, History)
	if request := m.History.Request; request != nil {
		buttons = append(buttons,
			Button(Grey, s.Say(locale.DeclineButton), Control{Action: Decline, Match: m.ID, Arg: request.To}),
			Button(Green, s.Say(locale.AllowButton), Control{Action: Allow, Match: m.ID, Arg: request.To}.At(m)))
	}
	return buttons
}
