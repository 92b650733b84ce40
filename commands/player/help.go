package player

import (
	"recess/bot"
	"recess/commands/play"
	"recess/internal/locale"
	screens "recess/render/player"
)

// helpRoutes returns those of the one command that explains the others.
func helpRoutes() play.Routes {
	return play.Routes{
		EvenIfBlocked: true,
		Commands:      []play.Command{{Term: locale.HelpCommand, Private: true, Handle: help}},
		Controls:      play.Controls{screens.HelpPage: turnPage},
	}
}

func help(r *play.Request) (bot.Reply, error)     { return play.Whisper(page(r, 0)) }
func turnPage(r *play.Request) (bot.Reply, error) { return play.Update(page(r, r.Control.Arg)) }

// page gives the server's own turn if the store is quick to say, since help must work without it.
func page(r *play.Request, number int) *bot.Message {
	draw := func(r *play.Request) *bot.Message {
		return reader(r).Help(number, screens.Host{
			Turn: r.Turn(), Quiet: r.Settings.Quiet, PrivacyURL: r.Host.PrivacyURL, CommandID: r.Host.CommandID,
		})
	}
	exact, err := r.Quickly(func(r *play.Request) (bot.Reply, error) {
		_, err := r.ReadSettings()
		return bot.Reply{Message: draw(r)}, err
	})
	if err != nil {
		return draw(r)
	}
	return exact.Message
}
