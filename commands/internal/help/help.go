// Package help is the room of /help.
package help

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/internal/locale"
)

// Room has the one command that explains the others.
type Room struct{}

// Commands implements [play.Room].
func (Room) Commands() []play.Command {
	return []play.Command{{Term: locale.HelpCommand, Private: true, Handle: help}}
}

// Controls implements [play.Room].
func (Room) Controls() play.Controls { return nil }

// Reasons implements [play.Room].
func (Room) Reasons() play.Reasons { return nil }

func help(r *play.Request) (bot.Reply, error) { return play.Whisper(r.Reader.Help(r.PrivacyURL)) }
