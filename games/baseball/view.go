package baseball

import (
	"slices"

	"recess/games"
)

// Finding the secret by LastWinningInning wins, and by LastInning draws.
const (
	LastWinningInning = 8
	LastInning        = 11
)

// An Inning is one guess and its call.
type Inning struct {
	By    games.Seat
	Guess Number
	Call  Call
}

// A View is a match as anyone may see it: with every call, and with no secret
// until the match is over.
type View struct {
	games.Match
	Innings  []Inning
	SecretIn [2]bool // by seat
}

// ViewOf returns the view of m.
func ViewOf(m *games.Match) *View {
	v := &View{Match: *m, Innings: make([]Inning, 0, len(m.Log))}
	for _, move := range m.Log {
		guess, secret := Number(move.Play), Number(m.SecretFor(move.By))
		v.Innings = append(v.Innings, Inning{By: move.By, Guess: guess, Call: pack(secret).call(pack(guess))})
	}
	for seat, secret := range m.Setup.Secrets {
		v.SecretIn[seat] = secret != 0
	}
	if !m.Over() {
		v.Setup.Secrets, v.Round.Runs = [2]int{}, slices.Clone(m.Round.Runs)
		for seat := range v.Round.Runs {
			v.Round.Runs[seat].Secret = 0
		}
	}
	return v
}

// Known returns the innings that tell user something: all of them, or in a duel or a race their own.
func (v *View) Known(user games.UserID) []Inning {
	seat, seated := v.SeatOf(user)
	switch {
	case !v.Game.IsRaced() && !v.Game.HasTwoSeats():
		return v.Innings
	case !seated:
		return nil
	}
	return v.ThrownBy(seat)
}

// ThrownBy returns the innings of one seat.
func (v *View) ThrownBy(seat games.Seat) (innings []Inning) {
	for _, inning := range v.Innings {
		if inning.By == seat {
			innings = append(innings, inning)
		}
	}
	return innings
}

// against returns the innings thrown at the secret that holder keeps.
func (v *View) against(holder games.Seat) []Inning {
	var innings []Inning
	for _, inning := range v.Innings {
		if inning.By.Opponent() == holder {
			innings = append(innings, inning)
		}
	}
	return innings
}
