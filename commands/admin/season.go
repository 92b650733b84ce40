package admin

import (
	"recess/bot"
	"recess/commands/play"
	"recess/games"
	screens "recess/render/admin"
	playerscreens "recess/render/player"
)

// maxOnPodium is how many a podium names at one game, however many are tied, so that all the games fit one message.
const maxOnPodium = 8

func askNewSeason(r *play.Request) (bot.Reply, error) {
	season, err := r.Store.Season(r.Ctx, r.Server)
	if err != nil {
		return bot.Reply{}, err
	}
	return play.Whisper(reader(r).NewSeasonQuestion(season, r.Control.Arg2))
}

// confirmNewSeason ends the season that the question named, so two answers to it start only one, and post one podium.
func confirmNewSeason(r *play.Request) (bot.Reply, error) {
	if _, err := r.ReadSettings(); err != nil {
		return bot.Reply{}, err
	}
	ended, err := r.Store.EndSeason(r.Ctx, r.Server, r.Control.Arg, r.Now)
	if err != nil {
		return bot.Reply{}, err
	}
	season, err := r.Store.Season(r.Ctx, r.Server)
	if err != nil {
		return bot.Reply{}, err
	}
	r.RedrawCard(drawSettings(r, screens.SettingsMore, season, r.Control.Arg2))
	reply := bot.Reply{As: bot.Update, Message: reader(r).SeasonBegun(season)}
	if ended {
		reply.Then, err = podium(r, r.Control.Arg)
	}
	return reply, err
}

// podium returns nil for a season in which nobody was listed. As on its leaderboards, whoever has left keeps a place
// as a former player.
func podium(r *play.Request, season int) (*bot.Message, error) {
	var (
		rankings []games.Leaderboard
		users    []games.UserID
	)
	for _, listing := range r.Games.Listings() {
		ranking, err := r.Store.Leaderboard(r.Ctx, r.Server, listing.Game, season, games.Nobody, maxOnPodium)
		if err != nil {
			return nil, err
		}
		rankings, users = append(rankings, ranking), append(users, ranking.Users()...)
	}
	if len(users) == 0 {
		return nil, nil
	}
	names, left := r.AwaitNames(users)
	tops := map[games.Game]games.Leaderboard{}
	for _, ranking := range rankings {
		ranking.Anonymize(left)
		tops[ranking.Game] = ranking
	}
	return playerscreens.On(r.Public()).Podium(season, tops, r.Games.Listings(), names), nil
}
