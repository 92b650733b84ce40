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

const leaderboardSize = 10

// finish notes that m has ended, and counts it for its players.
func (q session) finish(m *Match, now time.Time) error {
	m.Ended = now
	if err := q.exec(`UPDATE matches SET ended_at = $2 WHERE id = $1`, m.ID, now.UnixMilli()); err != nil {
		return err
	}
	credits := m.Credits()
	slices.SortFunc(credits, func(a, b games.Credit) int { return cmp.Compare(a.User, b.User) })
	for _, credit := range credits {
		if err := q.credit(m, credit); err != nil {
			return err
		}
	}
	return nil
}

func (q session) credit(m *Match, credit games.Credit) error {
	if err := q.lock(credit.User); err != nil {
		return err
	}
	record := games.Record{User: credit.User, Game: m.Game, Level: m.Setup.Level}
	stored, err := q.records(selectRecords+`user_id = $1 AND server_id = $2 AND game = $3 AND level = $4`,
		record.User, m.Server, record.Game, record.Level)
	if err != nil {
		return err
	}
	if len(stored) > 0 {
		record = stored[0]
	}
	newlyBeaten := credit.Outcome == games.Win && credit.Opponent.IsPerson()
	if newlyBeaten {
		newlyBeaten, err = value[bool](q, `SELECT NOT EXISTS (SELECT 1 FROM results
			WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3 AND game = $4 AND outcome = 'win')`,
			credit.User, m.Server, credit.Opponent, m.Game)
		if err != nil {
			return err
		}
	}
	record.Add(credit, newlyBeaten)

	err = q.exec(`INSERT INTO results (user_id, server_id, opponent_id, game, outcome, match_id, level, innings, day)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		credit.User, m.Server, credit.Opponent, m.Game, credit.Outcome, m.ID, m.Setup.Level, credit.Innings, m.Setup.Day)
	if err != nil {
		return err
	}
	solves, err := json.Marshal(record.Solves)
	if err != nil {
		return err
	}
	return q.exec(`INSERT INTO records (user_id, server_id, game, level,
		wins, draws, losses, streak, best_streak, beaten, solves, standing)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
		ON CONFLICT (user_id, server_id, game, level) DO UPDATE SET
		wins = $5, draws = $6, losses = $7, streak = $8, best_streak = $9, beaten = $10, solves = $11, standing = $12`,
		record.User, m.Server, record.Game, record.Level, record.Wins, record.Draws, record.Losses,
		record.Streak.Current, record.Streak.Best, record.Beaten, string(solves), record.Standing())
}

const selectRecords = `SELECT user_id, game, level, wins, draws, losses, streak, best_streak, beaten, solves
	FROM records WHERE `

func (q session) records(query string, args ...any) ([]games.Record, error) {
	var records []games.Record
	err := q.each(func(rows *sql.Rows) error {
		var (
			r      games.Record
			solves []byte
		)
		err := rows.Scan(&r.User, &r.Game, &r.Level, &r.Wins, &r.Draws, &r.Losses,
			&r.Streak.Current, &r.Streak.Best, &r.Beaten, &solves)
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
func (s *Store) Stats(ctx context.Context, server ServerID, user, asker games.UserID, today games.Day) (games.Stats, error) {
	q := s.read(ctx)
	stats := games.Stats{User: user, Asker: asker, HeadToHead: map[games.Game]games.Tally{}}
	var err error
	if stats.Records, err = q.records(selectRecords+`user_id = $1 AND server_id = $2 ORDER BY level`, user, server); err != nil {
		return stats, err
	}
	played, err := s.DaysPlayed(ctx, server, user)
	if err != nil {
		return stats, err
	}
	stats.Daily = games.DailyStreak(played, today)
	err = q.each(func(rows *sql.Rows) error {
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

// Leaderboard returns a server's top ten at a game, and asker's place.
func (s *Store) Leaderboard(ctx context.Context, server ServerID, game games.Game, asker games.UserID) (games.Leaderboard, error) {
	q := s.read(ctx)
	ranking := games.Leaderboard{Game: game}
	top, err := q.records(selectRecords+`server_id = $1 AND game = $2 AND standing > 0
		ORDER BY standing DESC, user_id LIMIT $3`, server, game, leaderboardSize)
	if err != nil {
		return ranking, err
	}
	for i, record := range top {
		place := games.Place{Rank: i + 1, Record: record}
		if i > 0 && record.Standing() == top[i-1].Standing() {
			place.Rank = ranking.Top[i-1].Rank
		}
		ranking.Top = append(ranking.Top, place)
	}

	ranking.Own.User = asker
	own, err := q.records(selectRecords+`user_id = $1 AND server_id = $2 AND game = $3 AND level = 0`, asker, server, game)
	if err != nil || len(own) == 0 || own[0].Standing() == 0 {
		return ranking, err
	}
	ahead, err := value[int](q, `SELECT count(*) FROM records
		WHERE server_id = $1 AND game = $2 AND standing > $3 AND standing > 0`, server, game, own[0].Standing())
	ranking.Own = games.Place{Rank: ahead + 1, Record: own[0]}
	return ranking, err
}
