// Package seats is the life cycle that all two-seat games share: the challenge,
// the computer's seat, Cancel, Resign and Rematch. It names no game.
package seats

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/play"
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
	// Command names the slash command that challenges someone to the game, and the entry of their Apps menu that does.
	Command() (locale.Term, locale.Text)
	// Setup is that of a new challenge, in a server with these settings.
	Setup(games.Settings) games.Setup
	// Routes has the game's own buttons and refusals. Most of their handlers call [Change].
	Routes() play.Routes
	// Draw returns the board, usually through [render.Screen.Framed].
	Draw(render.Screen, *games.Match) *render.Message
	// Choices returns the rows of buttons under Options, or none if nothing is
	// left to choose. Their handlers call [Choose].
	Choices(render.Screen, *games.Match) [][]render.Choice
	// Respond does whatever the computer owes the match, which may be nothing.
	Respond(*games.Match, *rand.Rand, games.Clock)
	SetLevel(*games.Match, games.UserID, games.Level) error
}

// Game returns the whole game that rules make. Rules alone are not a
// [play.Game], so the list of games cannot take them without it.
func Game(rules Rules) play.Game { return game{rules} }

type game struct{ Rules }

// Routes adds the command to those of the rules.
func (g game) Routes() play.Routes {
	routes := g.Rules.Routes()
	slash, menu := g.Command()
	routes.Commands = append(routes.Commands, play.Command{
		Term:   slash,
		Menu:   menu,
		Option: &play.Option{Term: locale.OpponentOption, Type: discordgo.ApplicationCommandOptionUser},
		Handle: g.challenge,
	})
	return routes
}

// rulesOf returns the rules of a match, which must have two seats.
func rulesOf(r *play.Request, m *games.Match) Rules { return r.Games.Find(m.Game).(game) }

// load is [play.Request.Load] for two-seat matches.
func load(r *play.Request, of ...games.Game) (*store.Match, error) {
	m, err := r.Load(of...)
	if err == nil && !m.Game.HasTwoSeats() {
		return nil, play.ErrUnknownGame
	}
	return m, err
}

// A BoardHandler answers a click on the board of m.
type BoardHandler func(r *play.Request, m *store.Match) (bot.Reply, error)

// OnBoard is the middleware of a board's controls. It loads the clicked match, which must
// be one of the given games if any are given, and answers as [Look] does.
func OnBoard(handle BoardHandler, of ...games.Game) play.Handler {
	return func(r *play.Request) (bot.Reply, error) {
		m, err := load(r, of...)
		if err != nil {
			return bot.Reply{}, err
		}
		return Look(r, m, handle)
	}
}

// Look answers a click on m's board with handle's reply. If that is refused
// because the board has misled the player, the answer is the board as it stands.
func Look(r *play.Request, m *store.Match, handle BoardHandler) (bot.Reply, error) {
	if r.In.Kind == bot.Click && m.Board.Replaces(r.In.Message) {
		return r.CatchUp(m)
	}
	reply, err := handle(r, m)
	if errors.Is(err, games.ErrOutdated) || errors.Is(err, games.ErrOver) {
		return r.CatchUp(m)
	}
	if errors.Is(err, games.ErrOutOfTurn) {
		return bot.Reply{}, explainWait(r, &m.Match)
	}
	return reply, err
}

// An Action is something that a player does to a match. If it is refused, the match is as it was.
type Action func(*games.Match, games.Clock) error

// Change applies an action to the clicked match, lets the computer respond, saves the match and edits its board.
func Change(r *play.Request, act Action, of ...games.Game) (bot.Reply, error) {
	return OnBoard(applying(act, play.UpdateBoard), of...)(r)
}

// Choose is Change for a choice under Options, which stays open.
func Choose(r *play.Request, act Action, of ...games.Game) (bot.Reply, error) {
	return OnBoard(applying(act, play.UpdateOptions), of...)(r)
}

func applying(act Action, answer play.Answer) BoardHandler {
	return func(r *play.Request, m *store.Match) (bot.Reply, error) { return Apply(r, m, act, answer) }
}

// ChangeInPrivate is Change for a button of a private message. That message turns
// into view, and the sweep redraws the board.
func ChangeInPrivate(r *play.Request, view play.View, act Action, of ...games.Game) (bot.Reply, error) {
	m, err := load(r, of...)
	if err != nil {
		return bot.Reply{}, err
	}
	if m.Over() {
		return play.RefuseAs(bot.Update, r.Reader.Notice(locale.EndedAlready))
	}
	return Apply(r, m, act, view.InPlace())
}

// Apply is the part of Change that follows the load, for a handler that has looked at m first.
func Apply(r *play.Request, m *store.Match, act Action, answer play.Answer, checks ...play.Check) (bot.Reply, error) {
	wasUnanswered := m.Unanswered()
	waited := r.Now.Sub(m.Touched)
	if err := act(&m.Match, m.ClockAt(r.Now)); err != nil {
		return bot.Reply{}, err
	}
	if err := respond(r, m); err != nil {
		return bot.Reply{}, err
	}
	if !wasUnanswered || !m.Answered {
		return r.Commit(m, answer, checks...)
	}
	// The user has just taken up the challenge.
	if waited > lateAnswer {
		answer = answer.ThenPingStarter()
	}
	return r.Commit(m, answer, append(checks, r.WithinGames(m))...)
}

// respond lets the computer do what it owes m. Its best levels search, which is costly.
func respond(r *play.Request, m *store.Match) error {
	think := func() { rulesOf(r, &m.Match).Respond(&m.Match, r.Random(), m.ClockAt(r.Now)) }
	if m.Setup.Level >= games.Hard {
		return r.RunCostly(think)
	}
	think()
	return nil
}
