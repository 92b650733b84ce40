package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"recess/games"
)

// saveEnding marks m as ended, and adds its results to its players' records and standings.
func (q session) saveEnding(m *Match, now time.Time) error {
	m.Ended = now
	// Set ended_at here and not in updateMatch, where it would make SQLite rewrite its indexes at every move.
	if err := q.Exec(`UPDATE matches SET ended_at = $2 WHERE id = $1`, m.ID, now.UnixMilli()); err != nil {
		return err
	}
	if err := q.Exec(`UPDATE participants SET running = 0 WHERE match_id = $1`, m.ID); err != nil {
		return err
	}
	credits := m.Credits()
	if len(credits) == 0 {
		return nil
	}
	*q.finished = append(*q.finished, m.Game)
	season, err := q.seasonToScore(m.Server)
	if err != nil {
		return err
	}
	// Sort by user, because lockUser must be called in order of ID.
	slices.SortFunc(credits, func(a, b games.Credit) int { return cmp.Compare(a.User, b.User) })
	for _, credit := range credits {
		if err := q.lockUser(credit.User); err != nil {
			return err
		}
		// Update the standing first. It looks for an earlier win over this opponent, and must not find this one.
		if err := q.addToStanding(m, credit, season); err != nil {
			return err
		}
		if err := q.addToRecord(m, credit, season); err != nil {
			return err
		}
	}
	return q.addToTurnout(m)
}

// addToRecord stores credit as a result, and adds it to its user's totals.
func (q session) addToRecord(m *Match, credit games.Credit, season int) error {
	record := games.Record{User: credit.User, Game: m.Game, Level: m.Setup.Level}
	stored, err := q.records(selectRecords+`user_id = $1 AND server_id = $2 AND game = $3 AND level = $4`,
		record.User, m.Server, record.Game, record.Level)
	if err != nil {
		return err
	}
	if len(stored) > 0 {
		record = stored[0]
	}
	record.Add(credit)

	err = q.Exec(`INSERT INTO results
		(user_id, server_id, opponent_id, game, outcome, match_id, level, innings, day, season)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		credit.User, m.Server, credit.Opponent, m.Game, credit.Outcome, m.ID,
		m.Setup.Level, credit.Innings, m.Setup.Day, season)
	if err != nil {
		return err
	}
	solves, err := json.Marshal(record.Solves)
	if err != nil {
		return err
	}
	return q.Exec(`INSERT INTO records (user_id, server_id, game, level,
		wins, draws, losses, streak, best_streak, solves)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (user_id, server_id, game, level) DO UPDATE SET
		wins = $5, draws = $6, losses = $7, streak = $8, best_streak = $9, solves = $10`,
		record.User, m.Server, record.Game, record.Level, record.Wins, record.Draws, record.Losses,
		record.Streak.Current, record.Streak.Best, string(solves))
}

const selectRecords = `SELECT user_id, game, level, wins, draws, losses, streak, best_streak, solves
	FROM records WHERE `

func (q session) records(query string, args ...any) ([]games.Record, error) {
	var records []games.Record
	err := q.Each(func(rows *sql.Rows) error {
		var (
			r      games.Record
			solves []byte
		)
		err := rows.Scan(&r.User, &r.Game, &r.Level, &r.Wins, &r.Draws, &r.Losses,
			&r.Streak.Current, &r.Streak.Best, &solves)
		if err != nil {
			return err
		}
		err = json.Unmarshal(solves, &r.Solves)
		records = append(records, r)
		return err
	}, query, args...)
	return records, err
}

// Stats returns user's records in a server, as asker sees them.
func (s *Store) Stats(
	ctx context.Context, server ServerID, user, asker games.UserID, today games.Day,
) (games.Stats, error) {
	q := s.read(ctx)
	stats := games.Stats{User: user, Asker: asker, HeadToHead: map[games.Game]games.Tally{}}
	var err error
	stats.Records, err = q.records(selectRecords+`user_id = $1 AND server_id = $2 ORDER BY level`, user, server)
	if err != nil {
		return stats, err
	}
	played, err := s.DaysPlayed(ctx, server, user)
	if err != nil {
		return stats, err
	}
	stats.Daily = games.DailyStreak(played, today)
	stats.Trends, err = q.trends(server, stats.Records)
	if err != nil {
		return stats, err
	}
	err = q.Each(func(rows *sql.Rows) error {
		var (
			game    games.Game
			outcome games.Outcome
			n       int
		)
		err := rows.Scan(&game, &outcome, &n)
		tally := stats.HeadToHead[game]
		tally.Add(outcome, n)
		stats.HeadToHead[game] = tally
		return err
	}, `SELECT game, outcome, count(*) FROM results WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3
		GROUP BY game, outcome`, user, server, asker)
	return stats, err
}

// trends returns the trend of each of one user's records that has enough solves.
func (q session) trends(server ServerID, records []games.Record) (map[games.Game]games.Trend, error) {
	trends := map[games.Game]games.Trend{}
	for _, record := range records {
		if record.Level != games.NoLevel || len(record.Solves) == 0 {
			continue
		}
		innings, err := column[int](q, `SELECT innings FROM results
			WHERE user_id = $1 AND server_id = $2 AND game = $3 AND level = 0 AND innings > 0
			ORDER BY match_id DESC LIMIT $4`, record.User, server, record.Game, 2*games.TrendSpan)
		if err != nil {
			return nil, err
		}
		if trend, enough := games.TrendOf(innings); enough {
			trends[record.Game] = trend
		}
	}
	return trends, nil
}
