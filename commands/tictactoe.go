package commands

import (
	"strconv"

	"recess/bot"
	"recess/games"
	"recess/games/tictactoe"
	"recess/render"
)

var onlyTicTacToe = []games.Game{games.TicTacToe}

func (r *request) ticTacToe() (bot.Reply, error) { return r.challenge(games.TicTacToe, games.Setup{}) }

func (r *request) markCell() (bot.Reply, error) {
	return r.change(onlyTicTacToe, func(m *games.Match) error {
		return tictactoe.Play(m, r.user, r.control.Arg, r.control.Position, r.clock())
	})
}

func (r *request) setMode() (bot.Reply, error) {
	return r.change(onlyTicTacToe, func(m *games.Match) error { return tictactoe.SetVanishing(m, r.user, r.control.Arg == 1) })
}

// An open menu is not stored: it is only another way to draw the match.
func (r *request) openHistory() (bot.Reply, error) {
	m, err := r.load(games.TicTacToe)
	if err != nil {
		return bot.Reply{}, err
	}
	if _, err := m.MayRollBack(r.user); err != nil {
		return r.turnDown(m, err)
	}
	return r.inPlace(m, r.screen(m.Language).History(&m.Match))
}

func (r *request) closeHistory() (bot.Reply, error) {
	m, err := r.load(games.TicTacToe)
	if err != nil {
		return bot.Reply{}, err
	}
	if _, err := m.Player(r.user); err != nil {
		return r.turnDown(m, err)
	}
	return r.inPlace(m, r.draw(m))
}

func (r *request) rollBack() (bot.Reply, error) {
	return r.change(onlyTicTacToe, func(m *games.Match) error {
		return m.RollBack(r.user, r.picked(), r.control.Position, r.clock())
	})
}

func (r *request) allow() (bot.Reply, error) {
	return r.change(onlyTicTacToe, func(m *games.Match) error {
		return m.Allow(r.user, r.control.Arg, r.control.Position, r.clock())
	})
}

func (r *request) decline() (bot.Reply, error) {
	return r.change(onlyTicTacToe, func(m *games.Match) error { return m.Decline(r.user, r.control.Arg) })
}

// replay opens a private replay from the board, and steps through it in place.
func (r *request) replay() (bot.Reply, error) {
	m, err := r.loadFinished(games.TicTacToe)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case r.control.Action == render.Replay:
		return whisper(r.reader.Replay(&m.Match, 0))
	case r.control.Action == render.Jump:
		return update(r.reader.Replay(&m.Match, r.picked()))
	}
	return update(r.reader.Replay(&m.Match, r.control.Arg))
}

// picked returns the move number chosen in a menu, or -1.
func (r *request) picked() int {
	n, err := strconv.Atoi(r.in.Value)
	if err != nil {
		return -1
	}
	return n
}
