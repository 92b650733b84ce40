package baseball

import (
	"math/rand/v2"

	"recess/games"
)

// The refusals of a duel.
const (
	ErrSecretIn      games.Refusal = "the secret is in already"
	ErrSecretsNeeded games.Refusal = "both secrets are not in yet"
)

// DigitsOpen reports whether a duel's starter can still choose its rule: no secret is in.
func (v *View) DigitsOpen() bool { return !v.Over() && v.SecretIn == [2]bool{} }

// SetRule chooses which numbers are legal in a duel. A change outdates a secret that is being typed.
func SetRule(m *games.Match, user games.UserID, rule Rule) error {
	if err := m.MaySetUp(user); err != nil {
		return err
	}
	if !ViewOf(m).DigitsOpen() || !rule.exists() {
		return games.ErrSetupFixed
	}
	if rule != RuleOf(m.Setup) {
		m.Setup.Digits, m.Setup.Zero = rule.Digits, rule.Zero
		m.Position++
	}
	m.Setup.RuleBy = games.ThePlayers
	return nil
}

// Levels lists the levels on offer in a duel: none after the first guess.
func Levels(m *games.Match) []games.Level {
	if m.Over() || !m.AgainstComputer() || len(m.Log) > 0 {
		return nil
	}
	return []games.Level{games.Easy, games.Normal, games.Expert}
}

// SetLevel changes the computer's level.
func SetLevel(m *games.Match, user games.UserID, level games.Level) error {
	return m.SetLevel(user, level, Levels(m))
}

// OwnSecret returns user's secret in a running duel, or 0 if they have yet to enter one.
func OwnSecret(m *games.Match, user games.UserID) (Number, error) {
	seat, err := m.PlayerOrNewcomer(user)
	if err != nil {
		return 0, err
	}
	return Number(m.Setup.Secrets[seat]), nil
}

// EnterSecret sets user's secret, and gives them the open seat if they have
// none. The duel has begun once both secrets are in.
func EnterSecret(m *games.Match, user games.UserID, typed string, clock games.Clock) error {
	seat, err := m.PlayerOrNewcomer(user)
	if err != nil {
		return err
	}
	if m.Setup.Secrets[seat] != 0 {
		return ErrSecretIn
	}
	secret, err := RuleOf(m.Setup).Parse(typed)
	if err != nil {
		return err
	}
	m.Sit(seat, user)
	keep(m, seat, secret, clock)
	return nil
}

func keep(m *games.Match, seat games.Seat, secret Number, clock games.Clock) {
	m.Setup.Secrets[seat] = int(secret)
	m.Begun = m.Setup.Secrets[seat.Opponent()] != 0
	m.RestartClock(clock)
}

// MayThrow checks that it is user's turn to guess in a duel.
func MayThrow(m *games.Match, user games.UserID) error {
	switch seat, err := m.Player(user); {
	case err != nil:
		return err
	case !m.Begun:
		return ErrSecretsNeeded
	case seat != m.Turn():
		return games.ErrOutOfTurn
	}
	return nil
}

// Throw plays user's guess in a duel.
func Throw(m *games.Match, user games.UserID, typed string, clock games.Clock) error {
	if err := MayThrow(m, user); err != nil {
		return err
	}
	guess, err := RuleOf(m.Setup).Parse(typed)
	if err != nil {
		return err
	}
	throw(m, guess, clock)
	return nil
}

// throw logs a guess. Only a whole inning can end the duel, so that the second
// player has as many guesses as the first.
func throw(m *games.Match, guess Number, clock games.Clock) {
	seat, inning := m.Turn(), len(m.Log)/2+1
	m.Play(games.Move{By: seat, Play: int(guess)}, clock)
	if int(guess) == m.Setup.Secrets[seat.Opponent()] {
		m.Solve(seat, inning)
	}
	switch solves := m.Result.Solves; {
	case seat == games.First:
	case len(solves) == 1:
		m.End(games.Result{Ending: games.Won, Winner: solves[0].By})
	case len(solves) == 2 || inning == LastInning:
		m.End(games.Result{Ending: games.Drawn})
	}
}

// Answer does whatever the computer owes a duel. It picks its secret after the
// player has, so that the length stays theirs to choose until then.
func Answer(m *games.Match, random *rand.Rand, clock games.Clock) {
	seat, seated := m.SeatOf(games.Computer)
	if m.Over() || !seated {
		return
	}
	if !m.Begun && m.Setup.Secrets[seat.Opponent()] != 0 {
		keep(m, seat, RuleOf(m.Setup).Deal(random), clock)
	}
	if m.Begun && m.Turn() == seat {
		throw(m, choose(RuleOf(m.Setup), m.Setup.Level, ViewOf(m).against(seat.Opponent()), random), clock)
	}
}
