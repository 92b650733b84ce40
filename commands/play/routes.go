// Package play is what every handler shares. A [Router] finds the handler of an interaction and
// runs it, again after a conflict. The handler gets a [Request], with which it loads a match
// and commits it with an [Answer]. The package names no game.
package play

import (
	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

// A Handler is straight-line code for one command or control. If its save meets
// a conflict it is run again from the start. An error that is a [games.Refusal]
// is explained to the player in private; any other gets an apology.
type Handler func(*Request) (bot.Reply, error)

// Routes are the handlers of one subject, and the texts of their refusals.
type Routes struct {
	Commands []Command
	Controls Controls
	Forms    Forms
	Reasons  Reasons

	// Repeatable lists the controls that people press in quick runs. Any other ignores a double tap.
	Repeatable []render.Action
	// EvenIfBlocked lets in users whom the server has blocked. The router then reads
	// nothing before the handler runs, so Request.Settings is empty until ReadSettings is called.
	EvenIfBlocked bool
}

type (
	// Controls gives the handler of each button and menu.
	Controls map[render.Action]Handler
	// Forms gives the buttons that open a form. They stand apart, since they must not wait for the store.
	Forms map[render.Action]Form
	// Reasons gives what a player reads for each refusal.
	Reasons map[games.Refusal]locale.Text
)

// A Command is a slash command.
type Command struct {
	locale.Term
	// Option is the only one. With several optional ones, Discord's client is
	// reported to drop the text of "/tictactoe @friend".
	Option  *Option
	Private bool // only the user sees the reply
	// Needs is the permission that a member must have to be offered the command, if
	// any. It is then offered in servers alone. An admin can overrule that, so Handle checks too.
	Needs int64
	// Menu, if it is set, names an entry of each user's Apps menu, which runs the command with them as its option.
	Menu   locale.Text
	Handle Handler
}

// MenuName returns the name that an interaction from c's entry of the Apps menu carries, or nothing if it has none.
func (c Command) MenuName() string {
	if c.Menu == (locale.Text{}) {
		return ""
	}
	return c.Menu.In(locale.English)
}

// An Option is something that a command takes.
type Option struct {
	locale.Term
	Type      discordgo.ApplicationCommandOptionType
	MaxLength int
	Required  bool
}
