package store

import (
	"context"
	"database/sql"

	"recess/games"
)

// Holdings counts what is stored about a user or a server.
type Holdings struct {
	Running, Finished int // matches
	Results           int
	Totals            int // one for each player, server, game and level
	Settings          int // a server's settings, or a user's choice about reminders: 0 or 1
	Blocks            int

	// These are counted only for a server.
	Seasons int // that have ended
	Days    int // with a daily secret or a turnout
}

// HoldingsOfUser counts what is stored about a user, in every server.
func (s *Store) HoldingsOfUser(ctx context.Context, user games.UserID) (h Holdings, err error) {
	err = s.read(ctx).Each(func(rows *sql.Rows) error {
		return rows.Scan(&h.Running, &h.Finished, &h.Results, &h.Totals, &h.Settings, &h.Blocks)
	}, `SELECT count(*) - count(ended_at), count(ended_at),
			(SELECT count(*) FROM results WHERE user_id = $1),
			(SELECT count(*) FROM records WHERE user_id = $1),
			(SELECT count(*) FROM muted WHERE user_id = $1),
			(SELECT count(*) FROM blocks WHERE user_id = $1)
		FROM participants JOIN matches ON id = match_id WHERE user_id = $1`, user)
	return h, err
}

// HoldingsOfServer counts what is stored about a server, for all its players.
func (s *Store) HoldingsOfServer(ctx context.Context, server ServerID) (h Holdings, err error) {
	err = s.read(ctx).Each(func(rows *sql.Rows) error {
		return rows.Scan(&h.Running, &h.Finished, &h.Results, &h.Totals, &h.Settings, &h.Blocks, &h.Seasons, &h.Days)
	}, `SELECT count(*) - count(ended_at), count(ended_at),
			(SELECT count(*) FROM results WHERE server_id = $1),
			(SELECT count(*) FROM records WHERE server_id = $1),
			(SELECT count(*) FROM servers WHERE server_id = $1),
			(SELECT count(*) FROM blocks WHERE server_id = $1),
			(SELECT count(*) FROM seasons WHERE server_id = $1),
			(SELECT count(*) FROM (SELECT day FROM turnouts WHERE server_id = $1
				UNION SELECT day FROM daily_secrets WHERE server_id = $1) AS days)
		FROM matches WHERE server_id = $1`, server)
	return h, err
}
