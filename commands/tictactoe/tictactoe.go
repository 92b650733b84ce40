// Package tictactoe has the handlers of tic-tac-toe: its cells, History and Replay.
package tictactoe

import (
	"math/rand/v2"

	"recess/bot"
	"recess/commands/play"
	"recess/commands/seats"
	"recess/games"
	rules "recess/games/tictactoe"
	"recess/internal/locale"
	"recess/render"
	screens "recess/render/tictactoe"
)

// Game returns tic-tac-toe.
func Game() play.Game { return seats.Game(ticTacToe{}) }

type ticTacToe struct{}

func (ticTacToe) Name() games.Game                 { return games.TicTacToe }
func (ticTacToe) Title() locale.Text               { return locale.TicTacToe }
func (ticTacToe) Setup(games.Settings) games.Setup { return games.Setup{} }

func (ticTacToe) Command() (locale.Term, locale.Text) {
	return locale.TicTacToeCommand, locale.TicTacToeMenu
}

func (ticTacToe) Draw(s render.Screen, m *games.Match) *render.Message {
	return screens.On(s).TicTacToe(m)
}

func (ticTacToe) Choices(s render.Screen, m *games.Match) [][]render.Choice {
	return screens.On(s).TicTacToeChoices(m)
}

func (ticTacToe) Respond(m *games.Match, random *rand.Rand, clock games.Clock) {
	rules.Answer(m, random, clock)
}

func (ticTacToe) SetLevel(m *games.Match, user games.UserID, level games.Level) error {
	return rules.SetLevel(m, user, level)
}

func (ticTacToe) Routes() play.Routes {
	steps := []render.Action{screens.Start, screens.Previous, screens.Next, screens.End}
	return play.Routes{Controls: controls, Reasons: reasons, Repeatable: steps}
}

var controls = play.Controls{
	screens.Cell:     markCell,
	screens.PickMode: pickMode,

	screens.TryVanishing: tryVanishing,

	screens.History:  seats.OnBoard(openHistory, games.TicTacToe),
	screens.RollBack: rollBack,
	screens.Allow:    allow,
	screens.Decline:  decline,

	screens.Replay:   openReplay,
	screens.Start:    stepReplay,
	screens.Previous: stepReplay,
	screens.Next:     stepReplay,
	screens.End:      stepReplay,
	screens.Jump:     stepReplay,
}

var reasons = play.Reasons{
	errRequestPending:   locale.RequestPending,
	rules.ErrNoSuchCell: locale.NoSuchCell,
	rules.ErrTaken:      locale.CellTaken,
	rules.ErrVacating:   locale.Vacating,
	rules.ErrWaitForX:   locale.WaitForX,
}

func markCell(r *play.Request) (bot.Reply, error) {
	return seats.Change(r, func(m *games.Match, clock games.Clock) error {
		return rules.Play(m, r.User, r.Control.Arg, r.Control.Position(), clock)
	}, games.TicTacToe)
}

func pickMode(r *play.Request) (bot.Reply, error) {
	return seats.Choose(r, func(m *games.Match, _ games.Clock) error {
		return rules.SetMode(m, r.User, rules.Mode(r.Control.Arg))
	}, games.TicTacToe)
}

func tryVanishing(r *play.Request) (bot.Reply, error) {
	return seats.Rematch(r, func(m *games.Match, _ games.Clock) error {
		return rules.SetMode(m, r.User, rules.Vanishing)
	}, games.TicTacToe)
}
