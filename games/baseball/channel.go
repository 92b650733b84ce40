package baseball

import (
	"math/rand/v2"
	"slices"
	"time"

	"recess/games"
)

// The refusals of the channel's game and the daily one.
const (
	ErrMayNotGiveUp  games.Refusal = "not this player's to give up"
	ErrOthersPlaying games.Refusal = "others have joined the game"
	ErrWait          games.Refusal = "someone else's go"
	ErrShared        games.Refusal = "shared already"
)

const (
	// breather is how long the last guesser in a shared game waits for someone else.
	breather = 10 * time.Second
	// openToGiveUp is how long a channel's game idles before anyone may give it up.
	openToGiveUp = 10 * time.Minute
	// A game lapses when it is untouched for this long. A daily one outlasts the next day.
	channelLapse = 24 * time.Hour
	dailyLapse   = 50 * time.Hour
)

// Start opens a channel's game under r. The computer keeps the secret in the first seat,
// and each person takes the next seat with their first guess. The starter may be Nobody.
func (r Rule) Start(id games.MatchID, starter games.UserID, secret Number, now time.Time) games.Match {
	m := r.open(id, games.Baseball, starter)
	m.Setup.Secrets[games.First] = int(secret)
	m.RestartClock(lapseClock(&m, now))
	return m
}

// StartDaily opens one player's game of a day, against a secret that is theirs alone.
func StartDaily(id games.MatchID, player games.UserID, day games.Day, secret Number, now time.Time) games.Match {
	m := DefaultRule.open(id, games.Daily, player)
	m.Setup.Day, m.Setup.Secrets[games.First] = day, int(secret)
	m.RestartClock(lapseClock(&m, now))
	return m
}

func (r Rule) open(id games.MatchID, game games.Game, starter games.UserID) games.Match {
	r = r.orDefault()
	return games.Match{
		ID:      id,
		Game:    game,
		Players: []games.UserID{games.Computer, starter},
		Starter: games.Second,
		Setup:   games.Setup{Digits: r.Digits, Zero: r.Zero},
	}
}

func lapseClock(m *games.Match, now time.Time) games.Clock {
	if m.Game == games.Daily {
		return games.Clock{Now: now, Limit: dailyLapse}
	}
	return games.Clock{Now: now, Limit: channelLapse}
}

// Redeal makes r the rule of a channel's game or a race, as user has chosen before the first guess.
func (r Rule) Redeal(m *games.Match, user games.UserID, random *rand.Rand) error {
	if err := m.MaySetUp(user); err != nil {
		return err
	}
	if len(m.Log) > 0 {
		return games.ErrSetupFixed
	}
	join(m, user)
	r = r.orDefault()
	m.Setup.Digits, m.Setup.Zero, m.Setup.RuleBy = r.Digits, r.Zero, games.ThePlayers
	if m.Game == games.Baseball { // a racer's secret is dealt at their first guess
		m.Setup.Secrets[games.First] = int(r.Deal(random))
	}
	return nil
}

// Tried returns the inning in which the typed number has been thrown already at
// the secret that user is after, and its number from 1; or else 0. The rules
// accept a repeat, so it is for the caller to spare the player one.
func Tried(m *games.Match, user games.UserID, typed string) (inning Inning, number int) {
	guess, err := RuleOf(m.Setup).Parse(typed)
	if err != nil {
		return Inning{}, 0
	}
	for i, inning := range ViewOf(m).Known(user) {
		if inning.Guess == guess {
			return inning, i + 1
		}
	}
	return Inning{}, 0
}

// MayGuess keeps one person from using up a game that several are playing. Once
// two have guessed, the last to guess waits for someone else, or for 10 s.
// [Guess] does not ask it.
func MayGuess(m *games.Match, user games.UserID, now time.Time) error {
	if len(m.Log) > 0 && m.Players[m.Log[len(m.Log)-1].By] == user && othersHaveGuessed(m, user) && now.Sub(m.Touched) < breather {
		return ErrWait
	}
	return nil
}

func othersHaveGuessed(m *games.Match, user games.UserID) bool {
	return slices.ContainsFunc(m.Log, func(move games.Move) bool { return m.Players[move.By] != user })
}

// Guess plays one inning of a channel's game, or a daily one, for user.
func Guess(m *games.Match, user games.UserID, typed string, now time.Time) error {
	if m.Over() {
		return games.ErrOver
	}
	guess, err := RuleOf(m.Setup).Parse(typed)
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
	case solved && inning <= LastWinningInning:
		m.End(games.Result{Ending: games.Won, Winner: seat})
	case solved:
		m.End(games.Result{Ending: games.Drawn})
	case inning == LastInning:
		m.End(games.Result{Ending: games.Won, Winner: games.First})
	}
	return nil
}

// MayGiveUp checks that user may end the game. A moderator may, anyone may once
// it has idled, and the starter may as long as nobody else has guessed.
func MayGiveUp(m *games.Match, user games.UserID, moderator bool, now time.Time) error {
	switch {
	case m.Over():
		return games.ErrOver
	case moderator || now.Sub(m.Touched) >= openToGiveUp:
		return nil
	case user != m.Players[m.Starter]:
		return ErrMayNotGiveUp
	case othersHaveGuessed(m, user):
		return ErrOthersPlaying
	}
	return nil
}

// GiveUp concedes to the computer, or calls off a game with no guess yet.
func GiveUp(m *games.Match, user games.UserID, moderator bool, now time.Time) error {
	if err := MayGiveUp(m, user, moderator, now); err != nil {
		return err
	}
	if len(m.Log) == 0 {
		m.End(games.Result{Ending: games.Cancelled, By: join(m, user)})
	} else {
		m.End(games.Result{Ending: games.Resigned, Winner: games.First, By: join(m, user)})
	}
	return nil
}

// EndedBy returns the person whose guess or giving up ended a channel's game, or else Nobody.
func EndedBy(m *games.Match) games.UserID {
	switch m.Result.Ending {
	case games.Won, games.Drawn:
		return m.Players[m.Log[len(m.Log)-1].By]
	case games.Resigned, games.Cancelled:
		return m.Players[m.Result.By]
	}
	return games.Nobody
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

// join returns the seat of user, and gives them one if they have none. The first to join an empty match is its starter.
func join(m *games.Match, user games.UserID) games.Seat {
	if seat, ok := m.SeatOf(user); ok {
		return seat
	}
	if m.IsEmpty() {
		m.Players[m.Starter] = user
		return m.Starter
	}
	m.Players = append(m.Players, user)
	return games.Seat(len(m.Players) - 1)
}
