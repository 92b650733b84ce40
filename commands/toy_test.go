package commands_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands"
	"recess/commands/play"
	"recess/commands/seats"
	"recess/games"
	"recess/internal/locale"
	. "recess/internal/tabletest"
	"recess/render"
)

// This file is a whole game, to show that one needs nothing but its own files and
// one entry in the list. The contract suite then runs on it as on any other.
//
// In Stones each player takes one or two of seven, and whoever takes the last wins.
// It borrows its texts, where a real game would declare its own.

func init() { *commands.AllGames = append(*commands.AllGames, seats.Game(stones{})) }

const (
	stonesGame games.Game    = "stones"
	take       render.Action = "take"
	errTooMany games.Refusal = "not that many stones"
)

type stones struct{}

func (stones) Name() games.Game                 { return stonesGame }
func (stones) Title() locale.Text               { return locale.OverviewButton }
func (stones) Setup(games.Settings) games.Setup { return games.Setup{} }

func (stones) Command() (locale.Term, locale.Text) {
	return locale.Term{Name: "stones", Korean: "돌", About: locale.TicTacToeCommand.About}, locale.Text{}
}

func (stones) Routes() play.Routes {
	return play.Routes{
		Controls: play.Controls{take: takeSome},
		Reasons:  play.Reasons{errTooMany: locale.NoSuchCell},
	}
}

func takeSome(r *play.Request) (bot.Reply, error) {
	return seats.Change(r, func(m *games.Match, clock games.Clock) error {
		seat, err := m.PlayerOrNewcomer(r.User)
		switch {
		case err != nil:
			return err
		case r.Control.Position() != m.Position:
			return games.ErrOutdated
		case seat != m.Turn():
			return games.ErrOutOfTurn
		case r.Control.Arg > stonesLeft(m):
			return errTooMany
		}
		m.Sit(seat, r.User)
		takeStones(m, r.Control.Arg, clock)
		return nil
	}, stonesGame)
}

func (stones) Choices(render.Screen, *games.Match) [][]render.Choice { return nil }

func (stones) Respond(m *games.Match, _ *rand.Rand, clock games.Clock) {
	if !m.Over() && m.Players[m.Turn()] == games.Computer {
		takeStones(m, max(stonesLeft(m)%3, 1), clock)
	}
}

func (stones) SetLevel(m *games.Match, user games.UserID, level games.Level) error {
	return m.SetLevel(user, level, nil)
}

func (stones) Draw(s render.Screen, m *games.Match) *render.Message {
	f := render.Frame{Sides: [2]string{"A", "B"}, Status: strings.Repeat("🪨", stonesLeft(m)), Verdict: "🏆 " + s.Player(m, m.Result.Winner)}
	for n := 1; n <= 2 && !m.Over(); n++ {
		control := render.Control{Action: take, Match: m.ID, Arg: n}.At(m)
		f.Buttons = append(f.Buttons, discordgo.Button{Style: discordgo.PrimaryButton, Label: fmt.Sprint("Take ", n), CustomID: control.String()})
	}
	return s.Framed(m, f)
}

func stonesLeft(m *games.Match) int {
	left := 7
	for _, move := range m.Log {
		left -= move.Play
	}
	return left
}

func takeStones(m *games.Match, n int, clock games.Clock) {
	seat := m.Turn()
	m.Play(games.Move{By: seat, Play: n}, clock)
	m.Begun = m.Begun || seat == games.Second
	if stonesLeft(m) == 0 {
		m.End(games.Result{Ending: games.Won, Winner: seat})
	}
}

func TestTheToyGameIsWonByItsOwnRules(t *testing.T) {
	At(t, func(tb *Table) {
		m := tb.Posted(tb.Slash(tb.Ana, "stones", Opponent(tb.Ben)))
		for _, u := range []User{tb.Ana, tb.Ben, tb.Ana} {
			m = tb.Edited(tb.Press(u, m, "Take 2"))
		}
		tb.Whispered(tb.Press(tb.Ben, m, "Take 2"), locale.NoSuchCell.In(locale.English))
		tb.Says(tb.Edited(tb.Press(tb.Ben, m, "Take 1")), "🏆 "+tb.Ben.Mention())
		tb.Says(tb.Slash(tb.Ben, "stats").Message, "**Overview** · 1 win")
	})
}
