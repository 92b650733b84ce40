package player

import (
	"cmp"
	"slices"

	"recess/bot"
	"recess/commands/play"
	"recess/games"
	"recess/render"
	screens "recess/render/player"
)

const (
	// A leaderboard shows so many places at most.
	places = 10
	// candidates is how far down it looks for members who have not left.
	candidates = 100
)

// leaderboard opens on the first game at which anyone who is still there is ranked.
func leaderboard(r *play.Request) (bot.Reply, error) {
	if r.Server == 0 {
		return bot.Reply{}, errServerOnly
	}
	as, screen := bot.Whisper, r.Reader
	if r.MayShow() {
		as, screen = bot.Post, r.Public()
	}
	return r.ShowList(as, func(r *play.Request) (*bot.Message, bool, error) {
		shown, err := firstWithEntries(r)
		if err != nil {
			return nil, false, err
		}
		return shown.draw(r, screen), shown.hasEveryName(), nil
	})
}

func firstWithEntries(r *play.Request) (*ranking, error) {
	var first *ranking
	for _, listing := range r.Games.Listings() {
		found, err := rank(r, listing.Game, 0)
		if err != nil || len(found.Top) > 0 {
			return found, err
		}
		first = cmp.Or(first, found)
	}
	return first, nil
}

func pickGame(r *play.Request) (bot.Reply, error) {
	return turnTo(r, games.Game(r.In.Value), r.Control.Arg)
}

func pickSeason(r *play.Request) (bot.Reply, error) {
	game, season := screens.ParseSeason(r.In.Value)
	return turnTo(r, game, season)
}

// turnTo changes a leaderboard for whoever asked for it. Anyone else gets one of their own, in private.
func turnTo(r *play.Request, game games.Game, season int) (bot.Reply, error) {
	switch {
	case r.Server == 0:
		return bot.Reply{}, errServerOnly
	case r.Games.Find(game) == nil:
		return bot.Reply{}, play.ErrUnknownGame
	}
	as, screen := bot.Whisper, r.Reader
	switch {
	case r.In.InPrivate:
		as = bot.Update
	case r.Control.Subject == r.User:
		as, screen = bot.Update, r.Public()
	}
	return r.ShowList(as, func(r *play.Request) (*bot.Message, bool, error) {
		found, err := rank(r, game, season)
		if err != nil {
			return nil, false, err
		}
		return found.draw(r, screen), found.hasEveryName(), nil
	})
}

// A ranking is a leaderboard that has been cut to size, with the names on it.
type ranking struct {
	games.Leaderboard
	names render.Names
}

func (k *ranking) draw(r *play.Request, screen render.Screen) *bot.Message {
	return screens.On(screen).Leaderboard(k.Leaderboard, r.Games.Listings(), k.names)
}

func (k *ranking) hasEveryName() bool {
	return !slices.ContainsFunc(k.Top, func(p games.Place) bool { return p.User.IsPerson() && k.names[p.User] == "" })
}

// rank leaves those who have left out of the present season. A past one stands as it ended.
func rank(r *play.Request, game games.Game, season int) (*ranking, error) {
	found, err := r.Store.Leaderboard(r.Ctx, r.Server, game, season, r.User, candidates)
	if err != nil {
		return nil, err
	}
	if found.IsPast() {
		found.Keep(places)
	}
	names, left := r.FindNames(found.Users(), places)
	if found.IsPast() {
		found.Anonymize(left)
	} else {
		found.LeaveOut(func(user games.UserID) bool { return slices.Contains(left, user) })
		found.Keep(places)
	}
	return &ranking{found, names}, nil
}
