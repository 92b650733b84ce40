// Package commands has the one list of Recess's games and other routes, and joins
// them to a bot. The handlers are in the packages below it.
package commands

import (
	"cmp"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/admin"
	"recess/commands/baseball"
	"recess/commands/play"
	"recess/commands/player"
	"recess/commands/seats"
	"recess/commands/sweep"
	"recess/commands/tictactoe"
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

// otherRoutes returns those that belong to no one game. Each router needs its own, since some hold a cache.
var otherRoutes = func() []play.Routes {
	return append(player.Routes(), play.Common(), seats.Routes(), baseball.Routes(), baseball.NotesRoutes(), admin.Routes())
}

// Commands holds what the handlers and the sweep need. Set its fields before its first use.
type Commands struct {
	Store       *store.Store
	Bot         *bot.Bot
	Log         *slog.Logger
	Now         func() time.Time
	TurnTimeout time.Duration  // for new matches, unless a server has its own
	DailyZone   *time.Location // the same

	// Random deals secrets and makes the computer's choices, and must be safe for concurrent use.
	// Leave it nil outside tests, for the system's source, which no player can predict.
	Random rand.Source

	once   sync.Once
	config play.Config
	router *play.Router
}

// wire builds the router and what it needs, once.
func (c *Commands) wire() {
	c.once.Do(func() {
		list := play.Games{List: allGames, BotUser: games.UserID(c.Bot.UserID)}
		c.config = play.Config{
			Store:   c.Store,
			Sweeper: sweep.New(c.Store, c.Bot, list, c.Now, c.Log),
			Members: play.NewMembers(c.Bot.Member, c.Now),
			Log:     c.Log,
			Clock:   c.Now,
			Random:  rand.New(cmp.Or[rand.Source](c.Random, systemSource{})),
			Games:   list,
			Host: play.Host{
				TurnTimeout: c.TurnTimeout,
				DailyZone:   c.DailyZone,
				PrivacyURL:  c.Bot.PrivacyURL,
				CommandID:   c.Bot.CommandID,
			},
		}
		c.router = play.NewRouter(c.config, otherRoutes()...)
	})
}

// Handler returns the commands to register, and the way to answer them.
func (c *Commands) Handler() *bot.Handler {
	c.wire()
	notice := func(text locale.Text) func(*bot.Interaction) *bot.Message {
		return func(in *bot.Interaction) *bot.Message { return c.config.Games.Screen(in.Locale).Notice(text) }
	}
	h := &bot.Handler{Answer: c.router.Handle, IsMove: c.router.IsMove, Apology: notice(locale.Apology), Busy: notice(locale.Busy)}
	commands := c.router.Commands()
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		command := commands[name]
		h.Commands = append(h.Commands, bot.Command{
			Definition: define(name, command),
			Private:    command.Private,
			ServerOnly: command.Needs != 0,
		})
	}
	return h
}

// define returns a slash command, or its entry of the Apps menu if name is that of the entry.
func define(name string, command play.Command) discordgo.ApplicationCommand {
	if name == command.MenuName() {
		return discordgo.ApplicationCommand{Type: discordgo.UserApplicationCommand, Name: name, NameLocalizations: new(everywhere(command.Menu))}
	}
	definition := discordgo.ApplicationCommand{
		Type: discordgo.ChatApplicationCommand,
		Name: command.Name, NameLocalizations: new(inKorean(command.Term)),
		Description: command.About.In(locale.English), DescriptionLocalizations: new(everywhere(command.About)),
		Options: []*discordgo.ApplicationCommandOption{},
	}
	if command.Needs != 0 {
		definition.DefaultMemberPermissions = &command.Needs
	}
	if option := command.Option; option != nil {
		definition.Options = append(definition.Options, &discordgo.ApplicationCommandOption{
			Type: option.Type, MaxLength: option.MaxLength, Required: option.Required,
			Name: option.Name, NameLocalizations: inKorean(option.Term),
			Description: option.About.In(locale.English), DescriptionLocalizations: everywhere(option.About),
		})
	}
	return definition
}

func inKorean(term locale.Term) map[discordgo.Locale]string {
	return map[discordgo.Locale]string{discordgo.Korean: term.Korean}
}

func everywhere(text locale.Text) map[discordgo.Locale]string {
	all := map[discordgo.Locale]string{}
	for language, said := range text.Everywhere() {
		all[discordgo.Locale(language)] = said
	}
	return all
}
