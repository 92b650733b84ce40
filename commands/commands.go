// Package commands has the one list of Recess's games and other rooms, and joins
// them to a bot. The handlers are in the packages below it.
package commands

import (
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/internal/admin"
	"recess/commands/internal/baseball"
	"recess/commands/internal/help"
	"recess/commands/internal/names"
	"recess/commands/internal/play"
	"recess/commands/internal/records"
	"recess/commands/internal/running"
	"recess/commands/internal/seats"
	"recess/commands/internal/sweep"
	"recess/commands/internal/tictactoe"
	"recess/games"
	"recess/internal/locale"
	"recess/internal/store"
)

// allGames is the one list of games, in the order that records show them.
var allGames = []play.Game{
	tictactoe.Game(),
	baseball.Duel(),
	baseball.Channel(),
	baseball.Race(),
	baseball.Daily(),
}

// otherRooms have no matches of their own.
var otherRooms = []play.Room{seats.Room{}, baseball.Room{}, records.Room{}, running.Room{}}

// openRooms are those that no block covers. The admins' is one, so that no moderator can lock the others out.
var openRooms = []play.Room{play.Common{}, help.Room{}, records.Forgetting{}, admin.Room{}}

// Commands holds what the handlers and the sweep need. Set its fields before its first use.
type Commands struct {
	Store       *store.Store
	Bot         *bot.Bot
	Log         *slog.Logger
	Now         func() time.Time
	TurnTimeout time.Duration  // for new matches, unless a server has its own
	DailyZone   *time.Location // the same

	once sync.Once
	hall *play.Hall
}

func (c *Commands) open() *play.Hall {
	c.once.Do(func() {
		c.hall = &play.Hall{
			Store: c.Store, Log: c.Log, Clock: c.Now, PrivacyURL: c.Bot.PrivacyURL, CommandID: c.Bot.CommandID,
			BotUser: games.UserID(c.Bot.UserID), TurnTimeout: c.TurnTimeout, DailyZone: c.DailyZone, Names: names.New(c.Bot.MemberName, c.Now),
		}
		c.hall.Sweeper = &sweep.Sweeper{Store: c.Store, Bot: c.Bot, Drawer: c.hall, Now: c.Now, Log: c.Log}
		for _, game := range allGames {
			c.hall.Add(game)
		}
		for _, room := range otherRooms {
			c.hall.Add(room)
		}
		for _, room := range openRooms {
			c.hall.AddOpen(room)
		}
	})
	return c.hall
}

// Handler returns the commands to register, and the way to answer them.
func (c *Commands) Handler() *bot.Handler {
	hall := c.open()
	notice := func(text locale.Text) func(*bot.Interaction) *bot.Message {
		return func(in *bot.Interaction) *bot.Message { return hall.Screen(in.Locale).Notice(text) }
	}
	h := &bot.Handler{Answer: hall.Answer, Apology: notice(locale.Apology), Busy: notice(locale.Busy)}
	for _, command := range hall.Commands() {
		h.Commands = append(h.Commands, bot.Command{Definition: define(command), Private: command.Private, ServerOnly: command.Needs != 0})
	}
	slices.SortFunc(h.Commands, func(a, b bot.Command) int { return strings.Compare(a.Definition.Name, b.Definition.Name) })
	return h
}

func define(command play.Command) discordgo.ApplicationCommand {
	definition := discordgo.ApplicationCommand{
		Type: discordgo.ChatApplicationCommand,
		Name: command.Name, NameLocalizations: new(inKorean(command.Term)),
		Description: command.About.In(locale.English), DescriptionLocalizations: new(described(command.Term)),
		Options: []*discordgo.ApplicationCommandOption{},
	}
	if command.Needs != 0 {
		definition.DefaultMemberPermissions = &command.Needs
	}
	if option := command.Option; option != nil {
		definition.Options = append(definition.Options, &discordgo.ApplicationCommandOption{
			Type: option.Type, MaxLength: option.MaxLength, Required: option.Required,
			Name: option.Name, NameLocalizations: inKorean(option.Term),
			Description: option.About.In(locale.English), DescriptionLocalizations: described(option.Term),
		})
	}
	return definition
}

func inKorean(term locale.Term) map[discordgo.Locale]string {
	return map[discordgo.Locale]string{discordgo.Korean: term.Korean}
}

func described(term locale.Term) map[discordgo.Locale]string {
	all := map[discordgo.Locale]string{}
	for language, about := range term.Descriptions() {
		all[discordgo.Locale(language)] = about
	}
	return all
}
