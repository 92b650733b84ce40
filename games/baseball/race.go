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
	MaxRacers = 25
	// longestRace keeps a race inside the 15 minutes for which its board is sure to be in reach, unless an outage puts it off.
	longestRace = 10 * time.Minute
	// Evening is how long after a round the next one still shares its table.
	Evening = 6 * time.Hour
	// maxCarried is how many people's points go on to the next round. With the racers, that stays under Discord's 100 mentions.
	maxCarried = 70
)

// StartRace opens a race under r. The computer keeps the secret in the first seat.
// The starter has the second, but is no racer until they guess.
func (r Rule) StartRace(id games.MatchID, starter games.UserID, random *rand.Rand, clock games.Clock) games.Match {
	m := r.Start(id, starter, random, clock.Now)
	m.Game, m.Round.Number = games.Race, 1
	m.RestartClock(games.Clock{Now: clock.Now, Limit: min(clock.Limit, longestRace)})
	return m
}

// NextRound returns the race that starter opens after last, which ended at the given
// time. It has the same rule and, on the same evening, a seat for everyone with points.
// After a last round it is the first of as many again.
func NextRound(last *games.Match, ended time.Time, id games.MatchID, starter games.UserID, random *rand.Rand, clock games.Clock) (games.Match, error) {
	if !last.Over() {
		return games.Match{}, games.ErrNotOver
	}
	m := RuleOf(last.Setup).StartRace(id, starter, random, clock)
	m.RematchOf, m.Setup.RuleBy = last.ID, last.Setup.RuleBy
	m.Round.Of = last.Round.Of
	if clock.Now.Sub(ended) > Evening || last.EndsEvening() {
		return m, nil
	}
	m.Round.Number = last.Round.Number
	if len(last.Log) > 0 {
		m.Round.Number++
	}
	points, times, leaders := last.Points(), last.Times(), last.Leaders()
	for _, before := range leaders[:min(len(leaders), maxCarried)] {
		seat := join(&m, last.Players[before])
		m.Round.Points, m.Round.Times = reaching(m.Round.Points, seat), reaching(m.Round.Times, seat)
		m.Round.Points[seat], m.Round.Times[seat] = points[before], times[before]
	}
	return m, nil
}

// reaching lengthens a list that is by seat, until it has a place for seat.
func reaching[T any](list []T, seat games.Seat) []T {
	return append(list, make([]T, max(int(seat)+1-len(list), 0))...)
}

// IsDone reports whether a racer has found the secret, used every inning or been withdrawn.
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

// Entrants lists the racers who take up one of a race's places. That is all but those who
// were forgotten while it ran, since one person could otherwise fill it by coming back.
func Entrants(m *games.Match) []games.Racer {
	return slices.DeleteFunc(m.Racers(), func(racer games.Racer) bool {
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
	case !joined && len(Entrants(m)) >= MaxRacers:
		return ErrRaceFull
	}
	return nil
}

// RaceGuess plays one of user's own innings. The race's clock runs on, and its board stands.
func RaceGuess(m *games.Match, user games.UserID, typed string, now time.Time) error {
	if err := MayRace(m, user); err != nil {
		return err
	}
	guess, err := RuleOf(m.Setup).Parse(typed)
	if err != nil {
		return err
	}
	racer, joined := RacerOf(m, user)
	seat := join(m, user)
	m.Log, m.Round.Runs = append(m.Log, games.Move{By: seat, Play: int(guess)}), reaching(m.Round.Runs, seat)
	run := &m.Round.Runs[seat]
	if !joined {
		run.Began = now.UTC().Truncate(time.Millisecond)
	}
	if int(guess) == m.Setup.Secrets[games.First] {
		run.Took = max(now.Sub(run.Began), 0).Truncate(time.Millisecond)
		m.Solve(seat, racer.Innings+1)
	}
	return nil
}

// StillRacing counts the racers who are not done.
func StillRacing(m *games.Match) int { return len(slices.DeleteFunc(m.Racers(), IsDone)) }

// MayFinish checks that user may end a race. A moderator may at any time, and the starter
// once every racer is done. If the starter has been forgotten or withdrawn, anyone takes their place.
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
