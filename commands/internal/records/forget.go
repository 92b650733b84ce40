package records

import (
	"recess/bot"
	"recess/commands/internal/play"
	"recess/internal/locale"
	"recess/internal/store"
	"recess/render"
)

// Forgetting is the room of /forget-me, which stands apart since no block covers it.
type Forgetting struct{}

// Commands implements [play.Room].
func (Forgetting) Commands() []play.Command {
	return []play.Command{{Term: locale.ForgetCommand, Private: true, Handle: askToForget}}
}

// Controls implements [play.Room].
func (Forgetting) Controls() play.Controls {
	return play.Controls{render.Forget: forget, render.Keep: play.Dismiss}
}

// Reasons implements [play.Room].
func (Forgetting) Reasons() play.Reasons { return nil }

func askToForget(r *play.Request) (bot.Reply, error) { return play.Whisper(r.Reader.ForgetPrompt()) }

func forget(r *play.Request) (bot.Reply, error) {
	return r.Erase(store.Erasure{User: r.User, Server: store.Everywhere}, locale.ForgetDone)
}
