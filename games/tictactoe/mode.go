package tictactoe

import "recess/games"

// A Mode is a way to play. Its number stands in posted buttons.
type Mode int

// The modes.
const (
	Classic   Mode = iota
	Vanishing      // each side keeps three marks
	Large          // 4×4, won by four in a line or a 2×2 square
)

// ModeOf returns the mode of a set-up.
func ModeOf(setup games.Setup) Mode {
	switch {
	case setup.Large:
		return Large
	case setup.Vanishing:
		return Vanishing
	}
	return Classic
}

// ModeOpen reports whether the starter can still choose the mode: no person has a mark on the grid.
func ModeOpen(m *games.Match) bool {
	return !m.Over() && !m.Begun && (len(m.Log) == 0 || m.Players[games.First] == games.Computer)
}

// SetMode chooses the mode. A change outdates every click on the grid as it was,
// and takes back the computer's opening, for it to [Answer] afresh.
func SetMode(m *games.Match, user games.UserID, mode Mode) error {
	if err := m.MaySetUp(user); err != nil {
		return err
	}
	if !ModeOpen(m) || mode < Classic || mode > Large {
		return games.ErrSetupFixed
	}
	if mode != ModeOf(m.Setup) {
		m.Setup.Vanishing, m.Setup.Large = mode == Vanishing, mode == Large
		m.Log, m.History = nil, games.History{} // moves that were rolled back belong to the other grid
		m.Position++
	}
	return nil
}

// OffersVanishing reports whether m is a drawn classic game that can have a rematch.
// Good players always draw that board, so they are shown one that never fills.
func OffersVanishing(m *games.Match) bool {
	return m.Result.Ending == games.Drawn && ModeOf(m.Setup) == Classic && m.OffersRematch()
}
