package store

import (
	"context"
	"database/sql"

	"recess/games"
	"recess/internal/database"
)

// addToTurnout counts m, which has just ended, in its server's turnout of the day, if m is a daily game.
func (q session) addToTurnout(m *Match) error {
	if m.Setup.Day == 0 || m.Server == 0 {
		return nil
	}
	return q.Exec(`INSERT INTO turnouts (server_id, day, innings, players) VALUES ($1, $2, $3, 1)
		ON CONFLICT (server_id, day, innings) DO UPDATE SET players = turnouts.players + 1`,
		m.Server, m.Setup.Day, m.Result.Innings(m.Starter))
}

// saveShared stores whether a daily game has been shared, if that has changed, and scores it in the present season.
// The flag is on the game's result, so that erasing a record also removes it from the day's best.
func (q session) saveShared(m *Match) error {
	if m.Shared == m.stored.shared {
		return nil
	}
	present, err := q.seasonToScore(m.Server)
	if err != nil {
		return err
	}
	player := m.Players[m.Starter]
	if err := q.lockUser(player); err != nil {
		return err
	}
	scoredIn, err := value[int](q, `UPDATE results SET shared = $5, season = coalesce($6, season)
		WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3 AND game = 'daily' AND match_id = $4
		RETURNING season`, player, m.Server, games.Computer, m.ID, nullUnless(m.Shared, 1), nullUnless(m.Shared, present))
	if err != nil || scoredIn != present { // the result has been erased, or its season has ended and stays as it was
		return err
	}
	points := games.PointsFor(m.Result.Innings(m.Starter))
	if m.Server == 0 || points == 0 {
		return nil
	}
	if !m.Shared {
		points = -points
	}
	return q.addDailyPoints(player, m.Server, present, points)
}

// Turnout returns how a server did on a day, with up to limit of the shared games, and its streak as of today.
func (s *Store) Turnout(
	ctx context.Context, server ServerID, day, today games.Day, limit int,
) (games.Turnout, error) {
	q := s.read(ctx)
	turnout := games.Turnout{Day: day}
	err := q.Each(func(rows *sql.Rows) error {
		var innings, players int
		err := rows.Scan(&innings, &players)
		if innings == 0 {
			turnout.Missed = players
		} else {
			turnout.Found.Add(innings, players)
		}
		return err
	}, `SELECT innings, players FROM turnouts WHERE server_id = $1 AND day = $2`, server, day)
	if err != nil {
		return turnout, err
	}

	const shared = ` FROM results WHERE server_id = $1 AND day = $2 AND shared = 1`
	turnout.Shared, err = value[int](q, `SELECT count(*)`+shared, server, day)
	if err != nil {
		return turnout, err
	}
	turnout.Best, err = database.Rows[games.Share](q.Session,
		`SELECT user_id AS "user", innings`+shared+` ORDER BY innings = 0, innings, match_id LIMIT $3`, server, day, limit)
	if err != nil {
		return turnout, err
	}

	solved, err := database.Rows[games.DayPlayed](q.Session, `SELECT DISTINCT day, true AS solved FROM turnouts
		WHERE server_id = $1 AND innings > 0 ORDER BY day`, server)
	turnout.Streak = games.DailyStreak(solved, today).Current
	return turnout, err
}
