// Package help is the room of /help.
package help

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/internal/locale"
	"recess/render"
)

// Room has the one command that explains the others.
type Room struct{}

// Commands implements [play.Room].
func (Room) Commands() []play.Command {
	return []play.Command{{Term: locale.HelpCommand, Private: true, Handle: help}}
}

// Controls implements [play.Room].
func (Room) Controls() play.Controls { return play.Controls{render.HelpPage: turnPage} }

// Reasons implements [play.Room].
func (Room) Reasons() play.Reasons { return nil }

func help(r *play.Request) (bot.Reply, error)     { return play.Whisper(page(r, 0)) }
func turnPage(r *play.Request) (bot.Reply, error) { return play.Update(page(r, r.Control.Arg)) }

// page gives the server's own turn if the store is quick to say, since help must work without it.
func page(r *play.Request, number int) *bot.Message {
	draw := func(r *play.Request) *bot.Message {
		return r.Reader.Help(number, render.Host{Turn: r.Turn(), PrivacyURL: r.PrivacyURL, CommandID: r.CommandID})
	}
	exact, err := r.Glance(func(r *play.Request) (bot.Reply, error) {
		_, err := r.ReadSettings()
		return bot.Reply{Message: draw(r)}, err
	})
	if err != nil {
		return draw(r)
	}
	return exact.Message
}
