// Package admin has the handlers of /settings and /moderate. Every one of its handlers
// checks the user's permission, since a card can outlast the role that opened it.
package admin

import (
	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/internal/locale"
	screens "recess/render/admin"
)

const (
	errNotInstalled games.Refusal = "not in a server that has the bot"
	errNotManager   games.Refusal = "lacks Manage Server"
	errNotModerator games.Refusal = "lacks Manage Messages"
)

// Routes returns those of the people who run a server. No block covers them, so no moderator can lock the others out.
func Routes() play.Routes {
	controls := play.Controls{}
	for action, handle := range settingsControls {
		controls[action] = manager.only(handle)
	}
	for action, handle := range moderationControls {
		controls[action] = moderator.only(handle)
	}
	member := &play.Option{Term: locale.MemberOption, Type: discordgo.ApplicationCommandOptionUser, Required: true}
	return play.Routes{
		EvenIfBlocked: true,
		Commands: []play.Command{
			{Term: locale.SettingsCommand, Private: true, Needs: manager.permission, Handle: manager.only(openSettings)},
			{
				Term: locale.ModerateCommand, Option: member, Private: true,
				Needs: moderator.permission, Handle: moderator.only(openModeration),
			},
		},
		Controls: controls,
		Reasons: play.Reasons{
			errNotInstalled: locale.NotInstalled,
			errNotManager:   locale.NotManager,
			errNotModerator: locale.NotModerator,
			errNotAPerson:   locale.NotAPerson,
			errNoSuchChoice: locale.NoSuchChoice,
		},
	}
}

// A role is a permission of Discord's, with the refusal for those who lack it.
type role struct {
	permission int64
	refusal    games.Refusal
}

var (
	manager   = role{discordgo.PermissionManageServer, errNotManager}
	moderator = role{discordgo.PermissionManageMessages, errNotModerator}
)

// only is middleware that turns away whoever lacks the role.
func (needed role) only(handle play.Handler) play.Handler {
	return func(r *play.Request) (bot.Reply, error) {
		switch {
		case r.Server == 0 || r.In.Outside:
			return bot.Reply{}, errNotInstalled
		case !r.In.Permissions.Has(needed.permission):
			return bot.Reply{}, needed.refusal
		}
		return handle(r)
	}
}

// reader draws in the user's own language.
func reader(r *play.Request) screens.Screen { return screens.On(r.Reader) }
