package records

import (
	"slices"

	"recess/bot"
	"recess/commands/internal/play"
	"recess/games"
	"recess/render"
)

const (
	// A leaderboard shows this many places of the present season, and of a past one.
	places, podium = 10, 3
	// candidates is how far down it looks for members who have not left.
	candidates = 100
)

// leaderboard opens on the first game at which anyone is ranked.
func leaderboard(r *play.Request) (bot.Reply, error) {
	if r.Server == 0 {
		return bot.Reply{}, errServerOnly
	}
	game, err := firstWithStandings(r)
	if err != nil {
		return bot.Reply{}, err
	}
	if r.MayShow() {
		return ranking(r, r.Public(), bot.Post, game, 0)
	}
	return ranking(r, r.Reader, bot.Whisper, game, 0)
}

func ranked(r *play.Request) []render.Listing {
	return slices.DeleteFunc(r.Listings(), func(l render.Listing) bool { return !l.Game.IsRanked() })
}

func firstWithStandings(r *play.Request) (games.Game, error) {
	for _, listing := range ranked(r) {
		if has, err := r.Store.HasStandings(r.Ctx, r.Server, listing.Game); has || err != nil {
			return listing.Game, err
		}
	}
	return ranked(r)[0].Game, nil
}

func pickGame(r *play.Request) (bot.Reply, error) {
	return turnTo(r, games.Game(r.In.Value), r.Control.Arg)
}

func pickSeason(r *play.Request) (bot.Reply, error) {
	game, season := render.ParseSeason(r.In.Value)
	return turnTo(r, game, season)
}

// turnTo changes a leaderboard for whoever asked for it. Anyone else gets one of their own, in private.
func turnTo(r *play.Request, game games.Game, season int) (bot.Reply, error) {
	switch {
	case r.Server == 0:
		return bot.Reply{}, errServerOnly
	case r.Game(game) == nil || !game.IsRanked():
		return bot.Reply{}, play.ErrUnknownGame
	case r.In.InPrivate:
		return ranking(r, r.Reader, bot.Update, game, season)
	case r.Subject == r.User:
		return ranking(r, r.Public(), bot.Update, game, season)
	}
	return ranking(r, r.Reader, bot.Whisper, game, season)
}

// ranking leaves those who have left out of the present season. A past one stands as it ended.
func ranking(r *play.Request, screen render.Screen, as bot.Delivery, game games.Game, season int) (bot.Reply, error) {
	found, err := r.Store.Leaderboard(r.Ctx, r.Server, game, season, r.User, candidates)
	if err != nil {
		return bot.Reply{}, err
	}
	if found.IsPast() {
		found.Top = found.Top[:min(len(found.Top), podium)]
	}
	var users []games.UserID
	for _, place := range found.Top {
		users = append(users, place.User)
	}
	names, left := r.FindNames(users, places)
	if !found.IsPast() {
		found.LeaveOut(func(user games.UserID) bool { return slices.Contains(left, user) })
		found.Top, left = found.Top[:min(len(found.Top), places)], nil
	}
	for i, place := range found.Top {
		if slices.Contains(left, place.User) {
			found.Top[i].User = games.Forgotten
		}
	}
	return bot.Reply{As: as, Message: screen.NamedRanking(found, ranked(r), names)}, nil
}
