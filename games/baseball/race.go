package baseball

import (
	"math/rand/v2"
	"slices"
	"time"

	"recess/games"
)

// The refusals of a race.
const (
	ErrRaceFull     games.Refusal = "the race is full"
	ErrRacerDone    games.Refusal = "the racer has no innings left to play"
	ErrMayNotFinish games.Refusal = "not this player's race to finish"
	ErrStillRacing  games.Refusal = "some racers are not done"
)

const (
	// MaxRacers is how many can guess in one race.
	MaxRacers = 200
	// longestRace keeps a race inside the 15 minutes for which its board is sure to be in reach, unless an outage puts it off.
	longestRace = 10 * time.Minute
	// Evening is how long after a round the next one still shares its table.
	Evening = 6 * time.Hour
	// maxCarried is how many people's points go on to the next round. That is everyone's, in an evening of five.
	maxCarried = 5 * MaxRacers
)

// StartRace opens a race under r. The computer has the first seat. The starter has the second, but is no racer until they guess.
func (r Rule) StartRace(id games.MatchID, starter games.UserID, clock games.Clock) games.Match {
	m := r.open(id, games.Race, starter)
	m.Round.Number = 1
	m.RestartClock(games.Clock{Now: clock.Now, Limit: min(clock.Limit, longestRace)})
	return m
}

// NextRound returns the race that starter opens after last, which ended at the given
// time. It has the same rule. On the same evening it keeps everyone's points, and waits for
// those who raced last. After a last round it is the first of as many again.
func NextRound(last *games.Match, ended time.Time, id games.MatchID, starter games.UserID, clock games.Clock) (games.Match, error) {
	if !last.Over() {
		return games.Match{}, games.ErrNotOver
	}
	m := RuleOf(last.Setup).StartRace(id, starter, clock)
	m.RematchOf, m.Setup.RuleBy = last.ID, last.Setup.RuleBy
	m.Round.Of = last.Round.Of
	if clock.Now.Sub(ended) > Evening || last.EndsEvening() {
		return m, nil
	}
	m.Round.Number = last.Round.Number
	awaited := last.Field() // a round that is run again is for the same people
	if last.WasRaced() {
		m.Round.Number++
		awaited = last.Racers()
	}
	points, times, leaders := last.Points(), last.Times(), last.Leaders()
	for _, before := range leaders[:min(len(leaders), maxCarried)] {
		seat := join(&m, last.Players[before])
		m.Round.Points, m.Round.Times = reaching(m.Round.Points, seat), reaching(m.Round.Times, seat)
		m.Round.Points[seat], m.Round.Times[seat] = points[before], times[before]
	}
	for _, racer := range awaited {
		if user := last.Players[racer.Seat]; user.IsPerson() && !racer.Withdrawn {
			m.SetRun(join(&m, user), games.Run{Awaited: true})
		}
	}
	return m, nil
}

// reaching lengthens a list that is by seat, until it has a place for seat.
func reaching[T any](list []T, seat games.Seat) []T {
	return append(list, make([]T, max(int(seat)+1-len(list), 0))...)
}

// IsDone reports whether a racer has found their secret, used every inning or been withdrawn.
func IsDone(r games.Racer) bool { return r.Found || r.Withdrawn || r.Innings >= LastInning }

// RacerOf finds user among those who have guessed in a race.
func RacerOf(m *games.Match, user games.UserID) (games.Racer, bool) {
	for _, racer := range m.Racers() {
		if m.Players[racer.Seat] == user {
			return racer, true
		}
	}
	return games.Racer{}, false
}

// Entrants lists those who take up one of a race's places. That is all of its field but those who
// were forgotten while it ran, since one person could otherwise fill it by coming back.
func Entrants(m *games.Match) []games.Racer {
	return slices.DeleteFunc(m.Field(), func(racer games.Racer) bool {
		return racer.Withdrawn && m.Players[racer.Seat] == games.Forgotten
	})
}

// MayRace checks that user can guess in a race.
func MayRace(m *games.Match, user games.UserID) error {
	seat, _ := m.SeatOf(user)
	switch racer, joined := RacerOf(m, user); {
	case m.Over():
		return games.ErrOver
	case IsDone(racer), m.IsWithdrawn(seat):
		return ErrRacerDone
	case !joined && !m.RunOf(seat).Awaited && len(Entrants(m)) >= MaxRacers:
		return ErrRaceFull
	}
	return nil
}

// RaceGuess plays one of user's own innings, and at the first deals their secret. The race's clock runs on.
func RaceGuess(m *games.Match, user games.UserID, typed string, random *rand.Rand, now time.Time) error {
	if err := MayRace(m, user); err != nil {
		return err
	}
	guess, err := RuleOf(m.Setup).Parse(typed)
	if err != nil {
		return err
	}
	racer, joined := RacerOf(m, user)
	seat := join(m, user)
	m.Log = append(m.Log, games.Move{By: seat, Play: int(guess)})
	if !joined {
		secret := RuleOf(m.Setup).Deal(random)
		m.SetRun(seat, games.Run{Secret: int(secret), Began: now.UTC().Truncate(time.Millisecond)})
	}
	if int(guess) == m.SecretFor(seat) {
		run := &m.Round.Runs[seat]
		run.Took = max(now.Sub(run.Began), 0).Truncate(time.Millisecond)
		m.Solve(seat, racer.Innings+1)
	}
	return nil
}

// StillRacing counts those who are not done, among the racers and those whom the round waits for.
func StillRacing(m *games.Match) int { return len(slices.DeleteFunc(m.Field(), IsDone)) }

// MayFinish checks that user may end a race. A moderator may at any time, and the starter
// once nobody is [StillRacing]. If the starter has been forgotten or withdrawn, anyone takes their place.
func MayFinish(m *games.Match, user games.UserID, moderator bool) error {
	switch starter := m.Players[m.Starter]; {
	case m.Over():
		return games.ErrOver
	case moderator:
		return nil
	case user != starter && starter != games.Forgotten && !m.IsWithdrawn(m.Starter):
		return ErrMayNotFinish
	case StillRacing(m) > 0:
		return ErrStillRacing
	}
	return nil
}

// Finish ends a race before its time, if [MayFinish] allows it.
func Finish(m *games.Match, user games.UserID, moderator bool) error {
	if err := MayFinish(m, user, moderator); err != nil {
		return err
	}
	m.FinishRace()
	return nil
}
