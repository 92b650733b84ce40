package records

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// ForgetRoutes returns those of /forget-me, which stand apart since no block covers them.
func ForgetRoutes() play.Routes {
	return play.Routes{
		EvenIfBlocked: true,
		Commands:      []play.Command{{Term: locale.ForgetCommand, Private: true, Handle: askToForget}},
		Controls:      play.Controls{render.Forget: forget, render.Keep: play.Dismiss},
	}
}

func askToForget(r *play.Request) (bot.Reply, error) { return play.Whisper(r.Reader.ForgetPrompt()) }

func forget(r *play.Request) (bot.Reply, error) {
	return r.Erase(store.Erasure{User: r.User, Server: store.Everywhere}, locale.ForgetDone)
}
