package baseball

import (
	"math/rand/v2"
	"time"

	"recess/games"
)

// The refusals of the channel's game and the daily one.
const (
	ErrMayNotGiveUp games.Refusal = "not this player's to give up"
	ErrShared       games.Refusal = "shared already"
)

const (
	// openToGiveUp is how long a channel's game idles before anyone may give it up.
	openToGiveUp = 10 * time.Minute
	// A game lapses when it is untouched for this long. A daily one outlasts the next day.
	channelLapse = 24 * time.Hour
	dailyLapse   = 50 * time.Hour
)

// Start opens a channel's game. The computer keeps the secret in the first
// seat, and each person takes the next seat with their first guess.
func Start(id games.MatchID, starter games.UserID, secret Number, now time.Time) games.Match {
	return open(id, games.Baseball, starter, secret, now)
}

// StartDaily opens one player's game against the secret of the day.
func StartDaily(id games.MatchID, player games.UserID, day games.Day, secret Number, now time.Time) games.Match {
	m := open(id, games.Daily, player, secret, now)
	m.Setup.Day = day
	return m
}

func open(id games.MatchID, game games.Game, starter games.UserID, secret Number, now time.Time) games.Match {
	m := games.Match{
		ID:      id,
		Game:    game,
		Players: []games.UserID{games.Computer, starter},
		Starter: games.Second,
		Setup:   games.Setup{Digits: len(secret.String()), Secrets: [2]int{int(secret)}},
	}
	m.RestartClock(lapseClock(&m, now))
	return m
}

func lapseClock(m *games.Match, now time.Time) games.Clock {
	if m.Game == games.Daily {
		return games.Clock{Now: now, Limit: dailyLapse}
	}
	return games.Clock{Now: now, Limit: channelLapse}
}

// Redeal changes the length of a channel's secret, before the first guess.
func Redeal(m *games.Match, digits int, random *rand.Rand) error {
	switch {
	case m.Over():
		return games.ErrOver
	case len(m.Log) > 0:
		return games.ErrSetupFixed
	}
	secret := Deal(digits, random)
	m.Setup.Digits, m.Setup.Secrets[games.First] = len(secret.String()), int(secret)
	return nil
}

// Check reports why typed is no legal number of that length, if it is not.
func Check(typed string, digits int) error {
	_, err := parse(typed, digits)
	return err
}

// Guess plays one inning of a channel's game, or a daily one, for user.
func Guess(m *games.Match, user games.UserID, typed string, now time.Time) error {
	if m.Over() {
		return games.ErrOver
	}
	guess, err := parse(typed, m.Setup.Digits)
	if err != nil {
		return err
	}
	seat := join(m, user)
	m.Play(games.Move{By: seat, Play: int(guess)}, lapseClock(m, now))

	inning, solved := len(m.Log), int(guess) == m.Setup.Secrets[games.First]
	if solved {
		m.Solve(seat, inning)
	}
	switch {
	case solved && inning <= lastWinningInning:
		m.End(games.Result{Ending: games.Won, Winner: seat})
	case solved:
		m.End(games.Result{Ending: games.Drawn})
	case inning == LastInning:
		m.End(games.Result{Ending: games.Won, Winner: games.First})
	}
	return nil
}

// GiveUp concedes to the computer, or calls off a game with no guess yet. It is
// for the starter or a moderator, and for anyone once the game has idled.
func GiveUp(m *games.Match, user games.UserID, moderator bool, now time.Time) error {
	switch {
	case m.Over():
		return games.ErrOver
	case user != m.Players[m.Starter] && !moderator && now.Sub(m.Touched) < openToGiveUp:
		return ErrMayNotGiveUp
	case len(m.Log) == 0:
		m.End(games.Result{Ending: games.Cancelled, By: join(m, user)})
	default:
		m.End(games.Result{Ending: games.Resigned, Winner: games.First, By: join(m, user)})
	}
	return nil
}

// Share notes that the player has shown their finished daily game, which they may do once.
func Share(m *games.Match) error {
	switch {
	case !m.Result.Counts():
		return games.ErrNotOver
	case m.Shared:
		return ErrShared
	}
	m.Shared = true
	return nil
}

func join(m *games.Match, user games.UserID) games.Seat {
	if seat, ok := m.SeatOf(user); ok {
		return seat
	}
	m.Players = append(m.Players, user)
	return games.Seat(len(m.Players) - 1)
}
