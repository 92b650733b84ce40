package store

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"recess/games"
	"recess/internal/database"
)

// podiumRanks is how many ranks are listed of a season that has ended.
const podiumRanks = 3

// season returns the number of a server's present season.
func (q session) season(server ServerID) (int, error) {
	return value[int](q, `SELECT coalesce(max(season), 0) + 1 FROM seasons WHERE server_id = $1`, server)
}

// seasonToScore returns a server's present season, which then cannot end before the transaction does.
// Call it before [session.lockUser].
func (q session) seasonToScore(server ServerID) (int, error) {
	if !q.SQLite && server != 0 {
		if err := q.Exec(`SELECT pg_advisory_xact_lock_shared($1)`, server); err != nil {
			return 0, err
		}
	}
	return q.season(server)
}

// Season returns the number of a server's present season, from 1.
func (s *Store) Season(ctx context.Context, server ServerID) (int, error) {
	return s.read(ctx).season(server)
}

// EndSeason starts a server's next season, and reports whether it did: it does not if the given one is
// no longer the present one. It moves no row, so its cost does not depend on the server's size.
func (s *Store) EndSeason(ctx context.Context, server ServerID, season int, now time.Time) (ended bool, err error) {
	err = s.write(ctx, func(q session) error {
		if !q.SQLite { // wait for the saves that are scoring in it
			if err := q.Exec(`SELECT pg_advisory_xact_lock($1)`, server); err != nil {
				return err
			}
		}
		present, err := q.season(server)
		if err != nil || present != season {
			return err
		}
		inserted, err := q.ExecCount(`INSERT INTO seasons (server_id, season, ended_at) VALUES ($1, $2, $3)
			ON CONFLICT DO NOTHING`, server, season, now.UnixMilli())
		ended = inserted > 0
		return err
	})
	return ended && err == nil, err
}

// addDailyPoints changes a player's points at the daily number in a season, which standings keeps under wins.
// Points that fall to 0 take their row with them, so that the player is not listed.
func (q session) addDailyPoints(user games.UserID, server ServerID, season, points int) error {
	err := q.Exec(`INSERT INTO standings (user_id, server_id, season, game, beaten, wins, innings)
		VALUES ($1, $2, $3, 'daily', 0, $4, 0)
		ON CONFLICT (user_id, server_id, season, game) DO UPDATE SET wins = standings.wins + $4`,
		user, server, season, points)
	if err != nil || points > 0 {
		return err
	}
	return q.Exec(`DELETE FROM standings
		WHERE user_id = $1 AND server_id = $2 AND season = $3 AND game = 'daily' AND wins <= 0`, user, server, season)
}

// addToStanding adds credit to its user's standing, if it is a win that a leaderboard counts.
func (q session) addToStanding(m *Match, credit games.Credit, season int) error {
	if credit.Outcome != games.Win || m.Server == 0 || m.AgainstComputer() || !m.Game.IsRanked() {
		return nil
	}
	// A game for two ranks by the different opponents beaten. Any other ranks by wins, and then by innings.
	var newlyBeaten, innings int
	if m.Game.HasTwoSeats() {
		beatenBefore, err := q.hasBeaten(credit.User, m.Server, credit.Opponent, m.Game, season)
		if err != nil {
			return err
		}
		newlyBeaten = oneIf(!beatenBefore)
	} else {
		innings = credit.Innings
	}
	return q.Exec(`INSERT INTO standings (user_id, server_id, season, game, beaten, wins, innings)
		VALUES ($1, $2, $3, $4, $5, 1, $6)
		ON CONFLICT (user_id, server_id, season, game) DO UPDATE SET
		beaten = standings.beaten + $5, wins = standings.wins + 1, innings = standings.innings + $6`,
		credit.User, m.Server, season, m.Game, newlyBeaten, innings)
}

// hasBeaten reports whether user has a win over opponent in a season.
func (q session) hasBeaten(
	user games.UserID, server ServerID, opponent games.UserID, game games.Game, season int,
) (bool, error) {
	return value[bool](q, `SELECT EXISTS (SELECT 1 FROM results
		WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3 AND game = $4 AND outcome = 'win' AND season = $5)`,
		user, server, opponent, game, season)
}

// Leaderboard returns the first places of a server at a game, up to limit, and the
// asker's place. A season that the server has not had, such as 0, means the present one.
func (s *Store) Leaderboard(
	ctx context.Context, server ServerID, game games.Game, season int, asker games.UserID, limit int,
) (games.Leaderboard, error) {
	q := s.read(ctx)
	ranking := games.Leaderboard{Game: game, Season: season}
	ended, err := column[int64](q, `SELECT ended_at FROM seasons WHERE server_id = $1 ORDER BY season`, server)
	if err != nil {
		return ranking, err
	}
	for _, at := range ended {
		ranking.Endings = append(ranking.Endings, time.UnixMilli(at))
	}
	if !ranking.IsPast() {
		ranking.Season = len(ended) + 1
	}

	const standings = ` FROM standings WHERE server_id = $1 AND season = $2 AND game = $3 `
	selectPlaces := `SELECT user_id AS "user", game, beaten, wins, innings` + standings
	if !game.IsRanked() {
		selectPlaces = `SELECT user_id AS "user", game, wins AS points` + standings
	}
	ranking.Top, err = database.Rows[games.Place](q.Session,
		selectPlaces+`ORDER BY beaten DESC, wins DESC, innings, user_id LIMIT $4`, server, ranking.Season, game, limit)
	if err != nil {
		return ranking, err
	}
	for i, place := range ranking.Top {
		place.Rank = i + 1
		if i > 0 && isTied(ranking.Top[i-1], place) {
			place.Rank = ranking.Top[i-1].Rank
		}
		if !place.User.IsPerson() {
			place.User = games.Forgotten // see [session.keepPastPlaces]
		}
		ranking.Top[i] = place
	}
	if ranking.IsPast() {
		ranking.Top = slices.DeleteFunc(ranking.Top, func(p games.Place) bool { return p.Rank > podiumRanks })
	}

	// countAhead counts in three parts, so that each part is one range of the index.
	countAhead := func(p games.Place) (int, error) {
		return value[int](q, `SELECT (SELECT count(*)`+standings+`AND beaten > $4)
			+ (SELECT count(*)`+standings+`AND beaten = $4 AND wins > $5)
			+ (SELECT count(*)`+standings+`AND beaten = $4 AND wins = $5 AND innings < $6)`,
			server, ranking.Season, game, p.Beaten, max(p.Wins, p.Points), p.Innings)
	}
	if len(ranking.Top) == limit {
		var unlisted games.Place // the best that is not listed: in the present season, one with no win
		if ranking.IsPast() {
			unlisted = ranking.Top[limit-1]
			unlisted.Innings++
		}
		listed, err := countAhead(unlisted)
		if err != nil {
			return ranking, err
		}
		ranking.More = listed - limit
	}

	ranking.Own.User = asker
	own, err := database.Rows[games.Place](q.Session, selectPlaces+`AND user_id = $4`, server, ranking.Season, game, asker)
	if err != nil || len(own) == 0 {
		return ranking, err
	}
	ahead, err := countAhead(own[0])
	ranking.Own = own[0]
	ranking.Own.Rank = ahead + 1
	return ranking, err
}

// keepPastPlaces hands a user's places in the seasons that have ended to a former player, so that nobody moves up there.
// A row's key has its user, so that former player gets a negative ID, which is drawn at random and leads to nobody.
func (q session) keepPastPlaces(user games.UserID) error {
	return q.Exec(`UPDATE standings SET user_id = $2 WHERE user_id = $1
		AND season IN (SELECT season FROM seasons WHERE seasons.server_id = standings.server_id)`,
		user, math.MinInt64+rand.Int64N(1<<62))
}

func isTied(a, b games.Place) bool {
	return a.Beaten == b.Beaten && a.Wins == b.Wins && a.Points == b.Points && a.Innings == b.Innings
}
