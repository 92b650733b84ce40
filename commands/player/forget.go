package player

import (
	"recess/bot"
	"recess/commands/play"
	"recess/internal/locale"
	"recess/internal/store"
	screens "recess/render/player"
)

// forgetRoutes returns those of /forget-me, which stand apart since no block covers them.
func forgetRoutes() play.Routes {
	return play.Routes{
		EvenIfBlocked: true,
		Commands:      []play.Command{{Term: locale.ForgetCommand, Private: true, Handle: askToForget}},
		Controls:      play.Controls{screens.Forget: forget, screens.Keep: play.Dismiss},
	}
}

func askToForget(r *play.Request) (bot.Reply, error) {
	return play.Whisper(reader(r).ForgetPrompt())
}

func forget(r *play.Request) (bot.Reply, error) {
	return r.Erase(store.Erasure{User: r.User, Server: store.Everywhere}, locale.ForgetDone)
}
