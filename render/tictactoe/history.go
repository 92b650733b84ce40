package tictactoe

import (
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// nearby is how many positions a menu holds besides the empty board: Discord allows 25 options.
const nearby = 24

// History is the board of a running tic-tac-toe match, with its menu of positions
// in place of its controls. Picking the present one closes it.
func (s Screen) History(m *games.Match) *render.Message {
	options := s.positions(m.Timeline(), m.Stops(), len(m.Log), func(n int) string {
		switch {
		case n > len(m.Log):
			return s.Say(locale.UndoneMove)
		case n == len(m.Log):
			return s.Say(locale.StayHere)
		}
		return ""
	})
	for i := range options {
		options[i].Default = false // or it could not be picked
	}
	f := s.gridFrame(m)
	return render.Compose(s.FramedText(m, f), append(f.Rows, render.Menu(s.Say(locale.PickPosition), render.Control{Action: RollBack, Match: m.ID}.At(m), options))...)
}

// positions makes a menu's options from the empty board, if it is among stops,
// and those nearest to the present one.
func (s Screen) positions(moves []games.Move, stops []int, present int, describe func(n int) string) []discordgo.SelectMenuOption {
	var empty []int
	if stops[0] == 0 {
		empty, stops = stops[:1], stops[1:]
	}
	at, _ := slices.BinarySearch(stops, present)
	from := max(min(at-nearby/2, len(stops)-nearby), 0)

	var options []discordgo.SelectMenuOption
	for _, n := range slices.Concat(empty, stops[from:min(from+nearby, len(stops))]) {
		options = append(options, discordgo.SelectMenuOption{
			Label: s.position(moves, n), Description: describe(n), Value: strconv.Itoa(n), Default: n == present,
		})
	}
	return options
}

// position names the position after n moves.
func (s Screen) position(moves []games.Move, n int) string {
	if n == 0 {
		return s.Say(locale.EmptyBoard)
	}
	return s.Say(locale.MoveMade, n, marks[moves[n-1].By], moves[n-1].Play)
}

// rollbackNews says what has been asked, refused or done since the last move.
func (s Screen) rollbackNews(m *games.Match) string {
	switch history, request := m.History, m.History.Request; {
	case request != nil && request.To == 0:
		return s.Say(locale.AsksForStart, s.Player(m, request.By))
	case request != nil && request.To > len(m.Log):
		return s.Say(locale.AsksForward, s.Player(m, request.By), request.To)
	case request != nil:
		return s.Say(locale.AsksForMove, s.Player(m, request.By), request.To)
	case history.Forward && !history.Rebuffed:
		return s.Say(locale.WentForward, len(m.Log))
	case history.Rebuffed:
		return s.Say(locale.RequestDeclined)
	case len(history.Undone) == 0:
		return ""
	case len(m.Log) == 0:
		return s.Say(locale.RolledToStart)
	}
	return s.Say(locale.RolledToMove, len(m.Log))
}
