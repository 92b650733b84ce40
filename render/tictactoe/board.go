package tictactoe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	rules "recess/games/tictactoe"
	"recess/internal/locale"
	"recess/render"
)

var (
	marks      = [2]string{"X", "O"}
	markStyles = [2]discordgo.ButtonStyle{render.Blue, render.Red}

	modes = []struct {
		label, rule locale.Text
		newFor      int // how many moves the rule stays on the board
	}{
		rules.Classic:   {locale.ClassicButton, locale.ClassicRule, 2},
		rules.Vanishing: {locale.VanishingButton, locale.VanishingRule, 4},
		rules.Large:     {locale.LargeButton, locale.LargeRule, 4},
	}
	rowNames    = []locale.Text{locale.TopRow, locale.MiddleRow, locale.BottomRow}
	columnNames = []locale.Text{locale.LeftColumn, locale.MiddleColumn, locale.RightColumn}
)

// TicTacToe is the board of a tic-tac-toe match.
func (s Screen) TicTacToe(m *games.Match) *render.Message { return s.Framed(m, s.gridFrame(m)) }

// TicTacToeChoices is what the starter can still choose, if anything.
func (s Screen) TicTacToeChoices(m *games.Match) [][]render.Choice {
	var grids []render.Choice
	for mode, names := range modes {
		grids = append(grids, render.Choice{
			Label: s.Say(names.label), Control: render.Control{Action: PickMode, Match: m.ID, Arg: mode},
			Chosen: rules.Mode(mode) == rules.ModeOf(m.Setup), Fixed: !rules.ModeOpen(m),
		})
	}
	switch levels := s.LevelChoices(m, rules.Levels(m)); {
	case len(levels) > 0:
		return [][]render.Choice{grids, levels}
	case rules.ModeOpen(m):
		return [][]render.Choice{grids}
	}
	return nil
}

func (s Screen) gridFrame(m *games.Match) render.Frame {
	grid := rules.After(m.Setup, m.Log)
	f := render.Frame{Sides: marks, Rows: cells(m, grid, !m.Over(), nil), Buttons: s.gridControls(m)}
	moves := render.Small(s.lastMove(m), markedCells(grid))
	if !m.Over() {
		f.Status, f.Below = s.toMove(m), render.Lines{s.whatMatters(m, grid), cmp.Or(moves, s.howToStart(m))}
		return f
	}
	f.Verdict, f.Below = s.gridVerdict(m, grid), render.Lines{moves, s.notCounted(m)}
	if rules.OffersVanishing(m) {
		f.Below = append(f.Below, s.Say(locale.VanishingOffer, s.Say(locale.TryVanishingButton)))
	}
	return f
}

// whatMatters is the one line that a running board has for news, a warning or its rule. It may be empty.
func (s Screen) whatMatters(m *games.Match, grid rules.Grid) string {
	var fading, rule string
	if grid.Fading() != 0 {
		fading = s.Say(locale.FadesNext, grid.Fading())
	}
	mode := rules.ModeOf(m.Setup)
	if known := mode == rules.Classic && m.RematchOf != 0; !known && len(m.Log) < modes[mode].newFor {
		rule = s.Say(modes[mode].rule)
	}
	return cmp.Or(s.rollbackNews(m), fading, s.notCounted(m), rule)
}

func (s Screen) notCounted(m *games.Match) string {
	if !m.AgainstComputer() || !m.History.RolledBack {
		return ""
	}
	return render.Small(s.Say(locale.NotCounted))
}

// howToStart stands on the empty board, where the last move will. A rematch's players know.
func (s Screen) howToStart(m *games.Match) string {
	switch {
	case m.Setup.Vanishing && m.Setup.Level == games.Perfect:
		return render.Small(s.Say(locale.PerfectCanLose))
	case m.RematchOf != 0:
		return ""
	}
	return render.Small(s.Say(locale.NoMoveYet))
}

// Summary tells one running match from another, in a list.
func (s Screen) Summary(m *games.Match) string {
	return render.Dotted(s.Say(modes[rules.ModeOf(m.Setup)].label), s.position(m.Log, len(m.Log)))
}

func (s Screen) lastMove(m *games.Match) string {
	if len(m.Log) == 0 {
		return ""
	}
	last := m.Log[len(m.Log)-1]
	return s.Say(locale.LastMove, marks[last.By], last.Play)
}

// markedCells lists each side's cells, as in "X: 1 9 · O: 5". A screen reader
// needs that, since a cell's button loses its number once it is marked.
func markedCells(grid rules.Grid) string {
	var held [2][]rules.Cell
	for cell := rules.Cell(1); int(cell) <= grid.Side()*grid.Side(); cell++ {
		if seat, taken := grid.Holder(cell); taken {
			held[seat] = append(held[seat], cell)
		}
	}
	var sides []string
	for seat, cells := range held {
		if len(cells) > 0 {
			sides = append(sides, marks[seat]+": "+render.Spaced(numbered(cells)...))
		}
	}
	return render.Dotted(sides...)
}

// cells draws a grid as rows of buttons. The fading mark is shown while play goes on from it.
// The better cells are those that Replay advises.
func cells(m *games.Match, grid rules.Grid, goesOn bool, better []rules.Cell) []render.Row {
	var won []rules.Cell
	for _, shape := range grid.Completed() {
		won = append(won, shape.Cells()...)
	}
	side := grid.Side()
	rows := make([]render.Row, side, render.MaxRows)
	for i := range side * side {
		cell := rules.Cell(i + 1)
		b := render.Button(render.Grey, strconv.Itoa(int(cell)), render.Control{Action: Cell, Match: m.ID, Arg: int(cell)}.At(m))
		b.Disabled = m.Over()
		if seat, taken := grid.Holder(cell); taken {
			b.Label, b.Style = marks[seat], markStyles[seat]
		}
		if slices.Contains(won, cell) {
			b.Style = render.Green
		}
		if goesOn && cell == grid.Fading() {
			b.Emoji = &discordgo.ComponentEmoji{Name: "⏳"}
		}
		if slices.Contains(better, cell) {
			b.Style, b.Emoji = render.Green, &discordgo.ComponentEmoji{Name: "💡"}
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

func (s Screen) gridVerdict(m *games.Match, grid rules.Grid) string {
	switch won := grid.Completed(); {
	case len(won) > 0:
		with := s.shape(won[0], grid.Side())
		for _, another := range won[1:] {
			with = s.Say(locale.BothLines, with, s.shape(another, grid.Side()))
		}
		return s.Say(locale.WonWithLine, s.Player(m, m.Result.Winner), with)
	case !m.Setup.Vanishing:
		return s.Say(locale.DrawnFullBoard)
	case len(m.Log) == rules.MaxMoves:
		return s.Say(locale.DrawnByLength, rules.MaxMoves)
	}
	return s.Say(locale.DrawnByRepeating)
}

func (s Screen) shape(shape rules.Shape, side int) string {
	first := int(shape.Cells()[0]) - 1
	switch numbers := strings.Join(numbered(shape.Cells()), "-"); {
	case shape.Figure == rules.Square:
		return s.Say(locale.Square, numbers)
	case shape.Figure == rules.Diagonal:
		return s.Say(locale.Diagonal, numbers)
	case shape.Figure == rules.Row && side == len(rowNames):
		return s.Say(rowNames[first/side])
	case shape.Figure == rules.Row:
		return s.Say(locale.NthRow, first/side+1)
	case side == len(columnNames):
		return s.Say(columnNames[first])
	}
	return s.Say(locale.NthColumn, first+1)
}

func numbered(cells []rules.Cell) []string {
	numbers := make([]string, len(cells))
	for i, cell := range cells {
		numbers[i] = strconv.Itoa(int(cell))
	}
	return numbers
}

// gridControls puts Decline and Allow last, where no button stood before the request.
func (s Screen) gridControls(m *games.Match) render.Row {
	switch {
	case rules.OffersVanishing(m):
		return append(s.PlainButton(m, locale.TryVanishingButton, TryVanishing), s.LookBack(m, locale.ReplayButton, Replay)...)
	case m.Over():
		return s.LookBack(m, locale.ReplayButton, Replay)
	case m.History.Request == nil && (rules.ModeOpen(m) || len(rules.Levels(m)) > 0):
		return s.PlainButton(m, locale.OptionsButton, render.Options)
	}
	buttons := s.PlainButton(m, locale.HistoryButton, History)
	if request := m.History.Request; request != nil {
		buttons = append(buttons,
			render.Button(render.Grey, s.Say(locale.DeclineButton), render.Control{Action: Decline, Match: m.ID, Arg: request.To}),
			render.Button(render.Green, s.Say(locale.AllowButton), render.Control{Action: Allow, Match: m.ID, Arg: request.To}.At(m)))
	}
	return buttons
}
