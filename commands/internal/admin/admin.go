// Package admin is the room of /settings and /moderate. Every one of its handlers
// checks the user's permission, since a card can outlast the role that opened it.
package admin

import (
	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

const (
	errNotInstalled games.Refusal = "not in a server that has the bot"
	errNotManager   games.Refusal = "lacks Manage Server"
	errNotModerator games.Refusal = "lacks Manage Messages"
)

// Room has the commands of those who run a server.
type Room struct{}

// Commands implements [play.Room].
func (Room) Commands() []play.Command {
	return []play.Command{
		{Term: locale.SettingsCommand, Private: true, Needs: manager.permission, Handle: manager.only(openSettings)},
		{
			Term: locale.ModerateCommand, Private: true, Needs: moderator.permission, Handle: moderator.only(openModeration),
			Option: &play.Option{Term: locale.MemberOption, Type: discordgo.ApplicationCommandOptionUser, Required: true},
		},
	}
}

// Controls implements [play.Room].
func (Room) Controls() play.Controls {
	controls := play.Controls{}
	for action, handle := range settingsControls {
		controls[action] = manager.only(withSettings(handle))
	}
	controls[render.SetZone] = manager.only(setZone) // its form must open without waiting for the store
	for action, handle := range moderationControls {
		controls[action] = moderator.only(handle)
	}
	return controls
}

// Reasons implements [play.Room].
func (Room) Reasons() play.Reasons {
	return play.Reasons{
		errNotInstalled: locale.NotInstalled,
		errNotManager:   locale.NotManager,
		errNotModerator: locale.NotModerator,
		errNotAPerson:   locale.NotAPerson,
		errNoSuchChoice: locale.NoSuchChoice,
	}
}

// A duty is a permission of Discord's, with the refusal for those who lack it.
type duty struct {
	permission int64
	refusal    games.Refusal
}

var (
	manager   = duty{discordgo.PermissionManageServer, errNotManager}
	moderator = duty{discordgo.PermissionManageMessages, errNotModerator}
)

func (d duty) only(handle play.Handler) play.Handler {
	return func(r *play.Request) (bot.Reply, error) {
		switch {
		case r.Server == 0 || !r.In.Installs.Bot:
			return bot.Reply{}, errNotInstalled
		case !r.In.Permissions.Has(d.permission):
			return bot.Reply{}, d.refusal
		}
		return handle(r)
	}
}
