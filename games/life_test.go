package games

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"
)

const (
	ana, ben, cho UserID = 1, 2, 3
	// toy is no game that this package has heard of.
	toy Game = "toy"
)

var clock = Clock{Now: time.Unix(1000, 0), Limit: time.Minute}

// played returns a match of ana against opponent after n moves, each numbered as it comes.
func played(opponent UserID, n int) *Match {
	m, _ := Challenge(1, toy, Setup{}, ana, opponent, clock)
	for range n {
		m.Sit(m.Turn(), m.Players[m.Turn()])
		m.Begun = m.Begun || m.Turn() == Second
		m.Play(Move{By: m.Turn(), Play: len(m.Log) + 1}, clock)
	}
	return &m
}

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if fmt.Sprintf("%+v", got) != fmt.Sprintf("%+v", want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func refused(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestAGameHasTwoSeatsUnlessItIsAHunt(t *testing.T) {
	for game, shape := range map[Game][2]bool{toy: {true, true}, TicTacToe: {true, true}, Duel: {true, true}, Baseball: {false, true}, Daily: {}} {
		want(t, string(game)+" has two seats, and is ranked", [2]bool{game.HasTwoSeats(), game.IsRanked()}, shape)
	}
}

func TestAChallengeWaitsForAPerson(t *testing.T) {
	_, err := Challenge(1, toy, Setup{}, ana, ana, clock)
	refused(t, "oneself", err, ErrOwnOpponent)
	want(t, "unanswered", []bool{played(ben, 1).Unanswered(), played(ben, 2).Unanswered(), played(Computer, 0).Unanswered()}, []bool{true, false, false})

	open := played(Nobody, 1)
	seat, err := open.PlayerOrNewcomer(cho)
	want(t, "a newcomer's seat", seat, Second)
	refused(t, "a newcomer", err, nil)
	_, err = played(ben, 1).PlayerOrNewcomer(cho)
	refused(t, "an onlooker", err, ErrOnlooker)

	refused(t, "another's hand-over", open.SeatComputer(cho, clock), ErrNotStarter)
	refused(t, "the hand-over", open.SeatComputer(ana, clock), nil)
	refused(t, "a second one", open.SeatComputer(ana, clock), ErrSeatTaken)
	refused(t, "a level that is not on offer", open.SetLevel(ana, Hard, []Level{Easy}), ErrSetupFixed)
	refused(t, "one that is", open.SetLevel(ana, Easy, []Level{Easy}), nil)
	want(t, "level", open.Setup.Level, Easy)
}

func TestAMatchKeepsItsOwnClock(t *testing.T) {
	m, later := played(ben, 0), clock.Now.Add(time.Hour)
	m.Play(Move{}, m.ClockAt(later))
	want(t, "deadline", m.Deadline, later.Add(time.Minute))
}

func TestLeavingLosesOnlyOnceBothHavePlayed(t *testing.T) {
	early, begun := played(ben, 1), played(ben, 2)
	refused(t, "resigning early", early.Resign(ana), ErrNotBegun)
	refused(t, "cancelling late", begun.Cancel(ana), ErrBegun)
	refused(t, "an onlooker's", errors.Join(early.Cancel(cho), begun.Resign(cho)), ErrOnlooker)
	refused(t, "in time", errors.Join(early.Cancel(ben), begun.Resign(ben)), nil)
	refused(t, "twice", begun.Resign(ana), ErrOver)
	want(t, "a cancellation", early.Credits(), nil)
	want(t, "a resignation", begun.Credits(), []Credit{{ana, ben, Win, 0}, {ben, ana, Loss, 0}})

	begun.TimeOut()
	want(t, "the first result", begun.Result.Ending, Resigned)
}

func TestRunningOutOfTime(t *testing.T) {
	for name, test := range map[string]struct {
		match  *Match
		result Result
	}{
		"unanswered":           {played(ben, 1), Result{Ending: Expired}},
		"against the computer": {played(Computer, 2), Result{Ending: Expired}},
		"on the third move":    {played(ben, 2), Result{Ending: TimedOut, Winner: Second, By: First}},
		"on the fourth":        {played(ben, 3), Result{Ending: TimedOut, Winner: First, By: Second}},
	} {
		test.match.TimeOut()
		want(t, name, test.match.Result, test.result)
	}
}

func TestARematchSwapsTheSidesAndCarriesTheScore(t *testing.T) {
	m := played(ben, 2)
	_, err := m.Rematch(2, ben, clock)
	refused(t, "while it runs", err, ErrNotOver)
	m.Setup.Secrets, m.Earlier = [2]int{172, 345}, Score{Draws: 1}
	m.End(Result{Ending: Won, Winner: First})
	_, err = m.Rematch(2, cho, clock)
	refused(t, "an onlooker's", err, ErrOnlooker)

	next, err := m.Rematch(2, ben, clock)
	refused(t, "a player's", err, nil)
	want(t, "players", next.Players, []UserID{ben, ana})
	want(t, "invited", next.Invited(), ana)
	want(t, "score", next.Score(), Score{Wins: [2]int{0, 1}, Draws: 1})
	want(t, "secrets", next.Setup.Secrets, [2]int{})

	m.Forget(ana)
	_, err = m.Rematch(2, ben, clock)
	refused(t, "against a former player", err, ErrNoOpponent)
}

func TestARollbackNeedsTheOtherPersonsLeave(t *testing.T) {
	m := played(ben, 4)
	refused(t, "from an old board", m.RollBack(ben, 1, 3, clock), ErrOutdated)
	refused(t, "asking", m.RollBack(ben, 1, 4, clock), nil)
	want(t, "moves meanwhile", len(m.Log), 4)
	refused(t, "allowing one's own", m.Allow(ben, 1, 4, clock), ErrOwnRequest)
	refused(t, "allowing another", m.Allow(ana, 2, 4, clock), ErrOutdated)
	refused(t, "allowing", m.Allow(ana, 1, 4, clock), nil)
	want(t, "moves, and those that can come back", []int{len(m.Log), len(m.Timeline())}, []int{1, 4})

	refused(t, "asking and declining", errors.Join(m.RollBack(ana, 3, 5, clock), m.Decline(ben, 3)), nil)
	refused(t, "asking again", m.RollBack(ana, 3, 5, clock), ErrDeclined)
	m.Play(Move{By: Second}, clock)
	want(t, "stops after a move", m.Stops(), []int{0, 1, 2})
	refused(t, "asking after a move", m.RollBack(ana, 0, 6, clock), nil)
}

func TestARollbackAgainstTheComputerIsImmediateAndUncounted(t *testing.T) {
	m := played(Computer, 4)
	want(t, "stops", m.Stops(), []int{0, 2, 4})
	refused(t, "rolling back", m.RollBack(ana, 2, 4, clock), nil)
	m.End(Result{Ending: Won})
	want(t, "moves", len(m.Log), 2)
	want(t, "credits", m.Credits(), nil)
}

func TestForgettingClosesAMatchUnlessOthersCanGoOn(t *testing.T) {
	pair, crowd := played(ben, 2), &Match{Game: Baseball, Players: []UserID{Computer, ana, ben}}
	pair.Forget(ana)
	crowd.Forget(ana)
	want(t, "endings", []Ending{pair.Result.Ending, crowd.Result.Ending}, []Ending{Closed, ""})
	crowd.Forget(ben)
	want(t, "with nobody left", crowd.Result.Ending, Closed)
	want(t, "an ID is left", slices.ContainsFunc(crowd.Players, UserID.IsPerson), false)
}

func TestAHuntCountsForItsSolverOrALoneGuesser(t *testing.T) {
	hunt := func(result Result, guessers ...Seat) []Credit {
		m := Match{Game: Baseball, Players: []UserID{Computer, ana, ben}, Result: result}
		for _, seat := range guessers {
			m.Log = append(m.Log, Move{By: seat})
		}
		return m.Credits()
	}
	want(t, "solved", hunt(Result{Ending: Won, Winner: 2, Solves: []Solve{{2, 2}}}, 1, 2), []Credit{{ben, Computer, Win, 2}})
	want(t, "failed together", hunt(Result{Ending: Won}, 1, 2), nil)
	want(t, "failed alone", hunt(Result{Ending: Won}, 1, 1), []Credit{{ana, Computer, Loss, 0}})
	want(t, "given up by another", hunt(Result{Ending: Resigned, By: 2}, 1), nil)
}

func TestARecordAddsUpAndRanks(t *testing.T) {
	record := func(game Game, credits ...Credit) (r Record) {
		r.Game = game
		for _, credit := range credits {
			r.Add(credit)
		}
		return r
	}
	in := func(innings int) Credit { return Credit{Outcome: Win, Innings: innings} }
	mixed := record(Baseball, in(2), in(4), Credit{Outcome: Draw, Innings: 9}, Credit{Outcome: Loss}, in(5))
	want(t, "tally", mixed.Tally, Tally{3, 1, 1})
	want(t, "streak", mixed.Streak, Streak{Current: 1, Best: 2})
	want(t, "mean", mixed.Solves.Mean(), 5.0)
}
