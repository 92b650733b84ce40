// Package player has the handlers of a player's own commands: /stats, /leaderboard, /games, /help and /forget-me.
package player

import (
	"cmp"

	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/internal/locale"
	screens "recess/render/player"
)

const (
	errServerOnly   games.Refusal = "not in a server"
	errBotsNoRecord games.Refusal = "bots have no record"
)

// Routes returns those of each command. They stand apart, since a block covers only some.
func Routes() []play.Routes {
	return []play.Routes{recordsRoutes(), forgetRoutes(), gamesRoutes(), helpRoutes()}
}

// recordsRoutes returns those of the commands about players' records.
func recordsRoutes() play.Routes {
	player := &play.Option{Term: locale.PlayerOption, Type: discordgo.ApplicationCommandOptionUser}
	return play.Routes{
		Commands: []play.Command{
			{Term: locale.StatsCommand, Option: player, Handle: stats},
			{Term: locale.LeaderboardCommand, Handle: leaderboard},
		},
		Controls: play.Controls{screens.Rank: pickGame, screens.Season: pickSeason},
		Reasons:  play.Reasons{errServerOnly: locale.ServerOnly, errBotsNoRecord: locale.BotsNoRecord},
	}
}

func stats(r *play.Request) (bot.Reply, error) {
	player := cmp.Or(r.Named(), r.User)
	if r.In.ValueIsBot {
		return bot.Reply{}, errBotsNoRecord
	}
	// All direct messages share the server ID 0, so that record is for its owner's eyes alone.
	found, err := r.Store.Stats(r.Ctx, r.Server, player, r.User, r.Today())
	switch {
	case err != nil:
		return bot.Reply{}, err
	case r.Server == 0 && player != r.User:
		return play.Whisper(reader(r).HeadToHead(found, r.Games.Listings()))
	case r.In.Context == bot.InOtherDM:
		return play.Whisper(reader(r).Record(found, r.Games.Listings()))
	case !r.MayShow():
		return play.Whisper(r.Reader.Privately(reader(r).Record(found, r.Games.Listings())))
	}
	return play.Post(screens.On(r.Public()).Record(found, r.Games.Listings()))
}

// reader draws in the user's own language.
func reader(r *play.Request) screens.Screen { return screens.On(r.Reader) }
