// Package records is the room of /stats, /leaderboard and /forget-me.
package records

import (
	"cmp"
	"slices"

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
		{Term: locale.ForgetCommand, Private: true, Handle: askToForget},
	}
}

// Controls implements [play.Room].
func (Room) Controls() play.Controls {
	return play.Controls{render.Rank: leaderboard, render.Forget: forget, render.Keep: keep}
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
	}
	return play.Post(r.Reader.Record(found, r.Listings()))
}

// leaderboard shows the game that was picked in its menu, or else the first.
func leaderboard(r *play.Request) (bot.Reply, error) {
	if r.Server == 0 {
		return bot.Reply{}, errServerOnly
	}
	listed := slices.DeleteFunc(r.Listings(), func(l render.Listing) bool { return !l.Game.IsRanked() })
	picked := max(slices.IndexFunc(listed, func(l render.Listing) bool { return string(l.Game) == r.In.Value }), 0)
	ranking, err := r.Store.Leaderboard(r.Ctx, r.Server, listed[picked].Game, r.User)
	switch {
	case err != nil:
		return bot.Reply{}, err
	case r.In.Kind == bot.Slash:
		return play.Post(r.Reader.Ranking(ranking, listed))
	}
	return play.Update(r.Reader.Ranking(ranking, listed))
}

func askToForget(r *play.Request) (bot.Reply, error) { return play.Whisper(r.Reader.ForgetPrompt()) }

func keep(r *play.Request) (bot.Reply, error) {
	return play.Update(r.Reader.Notice(locale.ForgetUndone))
}

func forget(r *play.Request) (bot.Reply, error) {
	if err := r.Store.Forget(r.Ctx, r.User, r.In.ID, r.Now); err != nil {
		return bot.Reply{}, err
	}
	return play.Update(r.Reader.Notice(locale.ForgetDone))
}
