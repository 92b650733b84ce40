package store

import (
	"context"
	"database/sql"
	"time"

	"recess/games"
)

// season returns the number of a server's present season.
func (q session) season(server ServerID) (int, error) {
	return value[int](q, `SELECT coalesce(max(season), 0) + 1 FROM seasons WHERE server_id = $1`, server)
}

// Season returns the number of a server's present season, from 1.
func (s *Store) Season(ctx context.Context, server ServerID) (int, error) {
	return s.read(ctx).season(server)
}

// EndSeason starts a server's next season, unless the given one is no longer the
// present one. It moves no row, so its cost does not depend on the server's size.
func (s *Store) EndSeason(ctx context.Context, server ServerID, season int, now time.Time) error {
	return s.write(ctx, func(q session) error {
		if present, err := q.season(server); err != nil || present != season {
			return err
		}
		return q.exec(`INSERT INTO seasons (server_id, season, ended_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, server, season, now.UnixMilli())
	})
}

// rank adds a credit to its user's standing, if it is a win that a leaderboard counts.
func (q session) rank(m *Match, credit games.Credit, season int) (err error) {
	if credit.Outcome != games.Win || m.Server == 0 || m.AgainstComputer() || !m.Game.IsRanked() {
		return nil
	}
	beaten, innings := 0, credit.Innings
	if m.Game.HasTwoSeats() {
		innings = 0
		beaten, err = q.hasBeaten(credit.User, m.Server, credit.Opponent, m.Game, season)
		beaten = 1 - beaten
		if err != nil {
			return err
		}
	}
	return q.exec(`INSERT INTO standings (user_id, server_id, season, game, beaten, wins, innings) VALUES ($1, $2, $3, $4, $5, 1, $6)
		ON CONFLICT (user_id, server_id, season, game) DO UPDATE SET
		beaten = standings.beaten + $5, wins = standings.wins + 1, innings = standings.innings + $6`,
		credit.User, m.Server, season, m.Game, beaten, innings)
}

// hasBeaten returns 1 if user has a win over opponent in a season, and otherwise 0.
func (q session) hasBeaten(user games.UserID, server ServerID, opponent games.UserID, game games.Game, season int) (int, error) {
	return value[int](q, `SELECT 1 FROM results
		WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3 AND game = $4 AND outcome = 'win' AND season = $5 LIMIT 1`,
		user, server, opponent, game, season)
}

// Leaderboard returns the first places of a server at a game, up to limit, and the
// asker's place. A season that the server has not had, such as 0, means the present one.
func (s *Store) Leaderboard(ctx context.Context, server ServerID, game games.Game, season int, asker games.UserID, limit int) (games.Leaderboard, error) {
	q, ranking := s.read(ctx), games.Leaderboard{Game: game, Season: season}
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
	places := func(rest string, last int64) (found []games.Place, err error) {
		err = q.each(func(rows *sql.Rows) error {
			p := games.Place{Rank: len(found) + 1, Record: games.Record{Game: game}}
			err := rows.Scan(&p.User, &p.Beaten, &p.Wins, &p.Innings)
			if i := len(found) - 1; i >= 0 && found[i].Beaten == p.Beaten && found[i].Wins == p.Wins && found[i].Innings == p.Innings {
				p.Rank = found[i].Rank
			}
			found = append(found, p)
			return err
		}, `SELECT user_id, beaten, wins, innings`+standings+rest, server, ranking.Season, game, last)
		return found, err
	}
	if ranking.Top, err = places(`ORDER BY beaten DESC, wins DESC, innings, user_id LIMIT $4`, int64(limit)); err != nil {
		return ranking, err
	}
	ranking.Own.User = asker
	own, err := places(`AND user_id = $4`, int64(asker))
	if err != nil || len(own) == 0 {
		return ranking, err
	}
	// Three counts, so that each is one stretch of the index.
	ranking.Own = own[0]
	ranking.Own.Rank, err = value[int](q, `SELECT 1 + (SELECT count(*)`+standings+`AND beaten > $4)
		+ (SELECT count(*)`+standings+`AND beaten = $4 AND wins > $5)
		+ (SELECT count(*)`+standings+`AND beaten = $4 AND wins = $5 AND innings < $6)`,
		server, ranking.Season, game, own[0].Beaten, own[0].Wins, own[0].Innings)
	return ranking, err
}
