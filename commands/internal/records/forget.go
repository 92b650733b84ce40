package records

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/internal/locale"
	"recess/internal/store"
	playerscreens "recess/render/player"
)

// ForgetRoutes returns those of /forget-me, which stand apart since no block covers them.
func ForgetRoutes() play.Routes {
	return play.Routes{
		EvenIfBlocked: true,
		Commands:      []play.Command{{Term: locale.ForgetCommand, Private: true, Handle: askToForget}},
		Controls:      play.Controls{playerscreens.Forget: forget, playerscreens.Keep: play.Dismiss},
	}
}

func askToForget(r *play.Request) (bot.Reply, error) {
	return play.Whisper(playerscreens.On(r.Reader).ForgetPrompt())
}

func forget(r *play.Request) (bot.Reply, error) {
	return r.Erase(store.Erasure{User: r.User, Server: store.Everywhere}, locale.ForgetDone)
}
