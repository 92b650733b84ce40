// Package seats is the life cycle that all two-seat games share: the challenge,
// the computer's seat, Cancel, Resign and Rematch. It names no game.
package seats

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// lateAnswer is how long an inviter is assumed to keep watching their challenge.
const lateAnswer = time.Minute

// Rules is all that a two-seat game has to supply. [Game] adds the rest.
type Rules interface {
	Name() games.Game
	Title() locale.Text
	// Command names the slash command that challenges someone to the game.
	Command() locale.Term
	// Setup is that of a new challenge.
	Setup() games.Setup
	// Controls has the game's own buttons. Most of their handlers call [Change].
	Controls() play.Controls
	Reasons() play.Reasons
	// Draw returns the board, usually through [render.Screen.Framed].
	Draw(render.Screen, *games.Match) *render.Message
	// Respond does whatever the computer owes the match, which may be nothing.
	Respond(*games.Match, *rand.Rand, games.Clock)
	SetLevel(*games.Match, games.UserID, games.Level) error
}

// Game returns the whole game that rules make. Rules alone are not a
// [play.Game], so the list of games cannot take them without it.
func Game(rules Rules) play.Game { return game{rules} }

type game struct{ Rules }

func (game) Views() play.Views { return nil }

func (g game) Commands() []play.Command {
	return []play.Command{{
		Term:   g.Command(),
		Option: &play.Option{Term: locale.OpponentOption, Type: discordgo.ApplicationCommandOptionUser},
		Handle: g.challenge,
	}}
}

// rulesOf returns the rules of a match, which must have two seats.
func rulesOf(r *play.Request, m *games.Match) Rules { return r.Game(m.Game).(game) }

// load is [play.Request.Load] for two-seat matches.
func load(r *play.Request, of ...games.Game) (*store.Match, error) {
	m, err := r.Load(of...)
	if err == nil && !m.Game.HasTwoSeats() {
		return nil, play.ErrUnknownGame
	}
	return m, err
}

// Look answers a click on a two-seat board with look's reply. If look is refused
// because the board has misled the player, the answer is the board as it stands.
func Look(r *play.Request, look func(*store.Match) (bot.Reply, error), of ...games.Game) (bot.Reply, error) {
	m, err := load(r, of...)
	if err != nil {
		return bot.Reply{}, err
	}
	reply, err := look(m)
	if errors.Is(err, games.ErrOutdated) || errors.Is(err, games.ErrOver) {
		reply, err = r.Redraw(m, r.Draw(m))
		reply.Refusal = true
	}
	return reply, err
}

// Change applies a player's action to the clicked match, lets the computer
// respond, saves the match and edits its board.
func Change(r *play.Request, act func(*games.Match, games.Clock) error, of ...games.Game) (bot.Reply, error) {
	return Look(r, func(m *store.Match) (bot.Reply, error) {
		awaited, clock := m.Unanswered() && r.Now.Sub(m.Touched) > lateAnswer, m.ClockAt(r.Now)
		if err := act(&m.Match, clock); err != nil {
			return bot.Reply{}, err
		}
		rulesOf(r, &m.Match).Respond(&m.Match, play.Unpredictable, clock)
		return r.Commit(m, play.Answer{As: bot.Update, PingStarter: awaited && m.Answered})
	}, of...)
}
