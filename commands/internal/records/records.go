// Package records is the room of /stats, /leaderboard and /forget-me.
package records

import (
	"cmp"

	"github.com/bwmarrin/discordgo"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	"recess/internal/locale"
	"recess/render"
)

const (
	errServerOnly   games.Refusal = "not in a server"
	errBotsNoRecord games.Refusal = "bots have no record"
)

// Room has the commands about players' records.
type Room struct{}

// Commands implements [play.Room].
func (Room) Commands() []play.Command {
	return []play.Command{
		{Term: locale.StatsCommand, Option: &play.Option{Term: locale.PlayerOption, Type: discordgo.ApplicationCommandOptionUser}, Handle: stats},
		{Term: locale.LeaderboardCommand, Handle: leaderboard},
	}
}

// Controls implements [play.Room].
func (Room) Controls() play.Controls {
	return play.Controls{render.Rank: pickGame, render.Season: pickSeason}
}

// Reasons implements [play.Room].
func (Room) Reasons() play.Reasons {
	return play.Reasons{errServerOnly: locale.ServerOnly, errBotsNoRecord: locale.BotsNoRecord}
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
		return play.Whisper(r.Reader.HeadToHead(found, r.Listings()))
	case r.In.Context == bot.InOtherDM:
		return play.Whisper(r.Reader.Record(found, r.Listings()))
	case !r.MayShow():
		return play.Whisper(r.Reader.Privately(r.Reader.Record(found, r.Listings())))
	}
	return play.Post(r.Public().Record(found, r.Listings()))
}
