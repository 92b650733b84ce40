// Package play is what every handler shares: the request, loading a match,
// saving it with its answer, trying again after a conflict, and answering a
// second delivery. It names no game.
package play

import (
	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// A Handler is straight-line code for one command or control. If its save meets
// a conflict it is run again from the start. An error that is a [games.Refusal]
// is explained to the player in private; any other gets an apology.
type Handler func(*Request) (bot.Reply, error)

// A Room holds the handlers of one subject.
type Room interface {
	Commands() []Command
	Controls() Controls
	Reasons() Reasons
}

type (
	// Controls gives the handler of each button and menu.
	Controls map[render.Action]Handler
	// Forms gives the buttons that open a form. They stand apart, since they must not wait for the store.
	Forms map[render.Action]Form
	// Reasons gives what a player reads for each refusal.
	Reasons map[games.Refusal]locale.Text
)

// A Game is a room that has matches.
type Game interface {
	Room
	Name() games.Game
	Title() locale.Text
	// Draw returns the board of a match: its one public message.
	Draw(render.Screen, *games.Match) *render.Message
	// Views returns the game's other ways to answer a change, if it has any.
	Views() Views
	Forms() Forms
}

// A View names a way to draw a match. It is stored with the interaction.
type View string

// The views that stand in a match's public message. Any other is a message apart.
const (
	Board   View = "" // every game has this one
	Options View = "options"
)

func (v View) isBoard() bool { return v == Board || v == Options }

// Views gives the function that draws each view.
type Views map[View]func(*Request, *store.Match) (*bot.Message, error)

// A Command is a slash command.
type Command struct {
	locale.Term
	// Option is the only one. With several optional ones, Discord's client is
	// reported to drop the text of "/tictactoe @friend".
	Option  *Option
	Private bool // only the user sees the reply
	// Needs is the permission that a member must have to be offered the command, if
	// any. It is then offered in servers alone. An admin can overrule that, so Handle checks too.
	Needs  int64
	Handle Handler
}

// An Option is something that a command takes.
type Option struct {
	locale.Term
	Type      discordgo.ApplicationCommandOptionType
	MaxLength int
	Required  bool
}
