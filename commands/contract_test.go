package commands_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"recess/commands"
	"recess/commands/play"
	"recess/games"
	"recess/internal/fakediscord"
	"recess/internal/locale"
	. "recess/internal/tabletest"
)

// The contract that every game in the list keeps. The suite knows no game's
// rules: it plays by trying the game's own buttons until the match changes.

// A session is one game being put through the contract.
type session struct {
	*Table
	game    play.Game
	numbers *numbers
}

// numbers is what the suite types into a form: three different digits, and never the same ones twice.
type numbers struct{ used int }

func (n *numbers) next() string {
	n.used++
	return fmt.Sprint(1+n.used%3, 4+n.used/3%3, 7+n.used/9%3)
}

func contract(t *testing.T, applies func(play.Game) bool, test func(session)) {
	for _, game := range *commands.AllGames {
		if applies(game) {
			t.Run(string(game.Name()), func(t *testing.T) {
				At(t, func(tb *Table) { test(session{tb, game, new(numbers)}) }, ShortTurn)
			})
		}
	}
}

func everyGame(play.Game) bool     { return true }
func twoSeats(game play.Game) bool { return game.Name().HasTwoSeats() }

// open runs the game's command as Ana.
func (s session) open(arguments ...fakediscord.Argument) Message {
	s.T.Helper()
	return s.Slash(s.Ana, s.game.Routes().Commands[0].Name, arguments...).Message
}

// stored is the state of every match, to tell whether a click has changed anything.
func (s session) stored() string {
	return Query[string](s.Table, `SELECT coalesce(group_concat(state), '') FROM matches`)
}

// step has one of the players make some move, and returns the message that they are left with.
func (s session) step(m Message, players ...User) Message {
	s.T.Helper()
	before := s.stored()
	for _, u := range players {
		for _, c := range m.Controls() {
			if c.Disabled || c.Style != 1 && !slices.ContainsFunc(Cells(m), func(cell fakediscord.Component) bool { return cell.CustomID == c.CustomID }) {
				continue // a move is a cell or a blue button
			}
			r := s.Must(s.Click(u, m, c))
			if r.Callback == fakediscord.OpenedModal {
				r = s.Must(s.Submit(u, m, r.Modal, s.numbers.next()))
			}
			if s.stored() != before {
				return r.Message
			}
		}
	}
	s.T.Fatalf("nobody can move in:\n%s\n%s", m.Content, Labels(m))
	return m
}

// begin plays until leaving is losing.
func (s session) begin(m Message, players ...User) Message {
	s.T.Helper()
	for !strings.Contains(Labels(m), "Resign") {
		m = s.step(m, players...)
	}
	return m
}

func (s session) finish(m Message, players ...User) Message {
	s.T.Helper()
	for !verdicts.MatchString(m.Content) {
		m = s.step(m, players...)
	}
	return m
}

func (s session) hasRecord(u User, tally string) {
	s.T.Helper()
	s.Says(s.Slash(u, "stats").Message, s.game.Title().In(locale.English), tally)
}

func TestEveryGameIsPlayedToAResultThatCountsOnceAcrossARestart(t *testing.T) {
	// A race counts only with two racers and ends by the clock, so it has tests of its own for this.
	contract(t, func(game play.Game) bool { return game.Name() != games.Race }, func(s session) {
		m, players := s.open(), []User{s.Ana}
		if twoSeats(s.game) {
			players = append(players, s.Ben)
		}
		m = s.step(m, players...)
		s.Restart()
		if !verdicts.MatchString(m.Content) {
			m = s.finish(m, players...)
		}
		Want(s.Table, "results", len(verdicts.FindAllString(m.Content, -1)), 1)
		Want(s.Table, "games on Ana's record", Query[int](s.Table, `SELECT wins + draws + losses FROM records WHERE user_id = `+s.Ana.ID), 1)
		s.hasRecord(s.Ana, "1 ")
		s.Recount()
	})
}

func TestEveryGameForgetsAPlayer(t *testing.T) {
	contract(t, everyGame, func(s session) {
		m := s.step(s.open(), s.Ana)
		s.Press(s.Ana, s.Slash(s.Ana, "forget-me").Message, "Yes")
		LetSweep()
		Want(s.Table, "running matches", Query[int](s.Table, `SELECT count(*) FROM matches WHERE ended_at IS NULL`), 0)
		if !m.Private && !verdicts.MatchString(m.Content) {
			s.Says(s.Message(m.ID), "a player left")
			s.Lacks(s.Message(m.ID), s.Ana.ID)
		}
	})
}

func TestAChallengeCanBeCancelledUntilItHasBegun(t *testing.T) {
	contract(t, twoSeats, func(s session) {
		m := s.open(Opponent(s.Ben))
		Want(s.Table, "pinged", fmt.Sprint(m.Pinged), fmt.Sprint([]string{s.Ben.ID}))
		s.Whispered(s.Press(s.Cho, m, "Cancel"), "between other players")
		cancelled := s.Edited(s.Press(s.Ben, m, "Cancel"))
		s.Says(cancelled, "Cancelled by "+s.Ben.Mention())
		s.Lacks(cancelled, "🏆", "🤝", "⏱️")

		m = s.open(Opponent(s.Ben))
		s.begin(m, s.Ana, s.Ben)
		s.Whispered(s.Press(s.Ben, m, "Cancel"), "too late")
		s.Says(s.Slash(s.Ben, "stats").Message, "No finished games")
	})
}

func TestResigningLosesAndARematchSwapsTheSides(t *testing.T) {
	contract(t, twoSeats, func(s session) {
		done := s.Confirm(s.Ben, s.begin(s.open(Opponent(s.Ben)), s.Ana, s.Ben), "Resign")
		s.Says(done, "🏆 "+s.Ana.Mention())
		s.hasRecord(s.Ana, "1 win, 0 draws, 0 losses")
		s.hasRecord(s.Ben, "0 wins, 0 draws, 1 loss")
		s.Says(s.Pick(s.Cho, s.Slash(s.Cho, "leaderboard").Message, string(s.game.Name())).Message, s.game.Title().In(locale.English), "🥇 ana")

		next := s.Posted(s.Press(s.Ben, done, "Rematch"))
		s.Says(next, s.Ben.Mention()+"  **0–1**")
		s.Whispered(s.Press(s.Ana, done, "Rematch"), next.ID)
		s.finish(next, s.Ana, s.Ben)
	})
}

func TestTimeRunningOutLosesOnlyAMatchThatHasBegun(t *testing.T) {
	contract(t, twoSeats, func(s session) {
		ignored, begun := s.open(Opponent(s.Ben)), s.begin(s.open(Opponent(s.Ben)), s.Ana, s.Ben)
		s.Says(s.Idle(ignored), "No result")
		s.Says(s.Idle(begun), "🏆 "+s.Ben.Mention(), "ran out of time")
		s.hasRecord(s.Ana, "0 wins, 0 draws, 1 loss")
	})
}

func TestTheComputerTakesAnOpenSeatAndPlaysToTheEnd(t *testing.T) {
	contract(t, twoSeats, func(s session) {
		m := s.Edited(s.Press(s.Ana, s.open(), "Play computer"))
		s.Says(s.finish(m, s.Ana), fakediscord.Bot.Mention())
		s.hasRecord(s.Ana, "Against the computer")
	})
}
