package store

import (
	"context"
	"database/sql"

	"recess/games"
)

// turnOut counts a daily game that has just ended for its server.
func (q session) turnOut(m *Match) error {
	if m.Setup.Day == 0 || m.Server == 0 {
		return nil
	}
	return q.exec(`INSERT INTO turnouts (server_id, day, innings, players) VALUES ($1, $2, $3, 1)
		ON CONFLICT (server_id, day, innings) DO UPDATE SET players = turnouts.players + 1`, m.Server, m.Setup.Day, m.Result.Innings(m.Starter))
}

// markShared notes on a daily game's result whether it has been shared. There it goes with the rest of a record that is erased.
func (q session) markShared(m *Match) error {
	if m.Shared == m.stored.shared {
		return nil
	}
	return q.exec(`UPDATE results SET shared = $5 WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3 AND game = 'daily' AND match_id = $4`,
		m.Players[m.Starter], m.Server, games.Computer, m.ID, when(m.Shared, 1))
}

// Turnout returns how a server did on a day, with up to limit of the shared games, and its streak as of today.
func (s *Store) Turnout(ctx context.Context, server ServerID, day, today games.Day, limit int) (games.Turnout, error) {
	q, turnout := s.read(ctx), games.Turnout{Day: day}
	err := q.each(func(rows *sql.Rows) error {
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
	if turnout.Shared, err = value[int](q, `SELECT count(*)`+shared, server, day); err != nil {
		return turnout, err
	}
	err = q.each(func(rows *sql.Rows) error {
		var share games.Share
		err := rows.Scan(&share.User, &share.Innings)
		turnout.Best = append(turnout.Best, share)
		return err
	}, `SELECT user_id, innings`+shared+` ORDER BY innings = 0, innings, match_id LIMIT $3`, server, day, limit)
	if err != nil {
		return turnout, err
	}

	days, err := column[games.Day](q, `SELECT DISTINCT day FROM turnouts WHERE server_id = $1 AND innings > 0 ORDER BY day`, server)
	solved := make([]games.DayPlayed, len(days))
	for i, day := range days {
		solved[i] = games.DayPlayed{Day: day, Solved: true}
	}
	turnout.Streak = games.DailyStreak(solved, today).Current
	return turnout, err
}

// ClaimRecap reports whether the caller is the first to ask on a day, and so the one
// to post the server's recap. All but the first few get their answer from a read.
func (s *Store) ClaimRecap(ctx context.Context, server ServerID, day games.Day) (first bool, err error) {
	const unclaimed = ` WHERE server_id = $1 AND recap_day < $2`
	if open, err := value[bool](s.read(ctx), `SELECT EXISTS (SELECT 1 FROM servers`+unclaimed+`)`, server, day); !open {
		return false, err
	}
	err = s.write(ctx, func(q session) error {
		claimed, err := q.count(`UPDATE servers SET recap_day = $2`+unclaimed, server, day)
		first = claimed > 0
		return err
	})
	return first && err == nil, err
}

// ReleaseRecap undoes a claim.
func (s *Store) ReleaseRecap(ctx context.Context, server ServerID, day games.Day) error {
	return s.exec(ctx, `UPDATE servers SET recap_day = recap_day - 1 WHERE server_id = $1 AND recap_day = $2`, server, day)
}
