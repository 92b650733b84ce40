package store

import (
	"context"
	"database/sql"
	"fmt"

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
func (s *Store) HoldingsOfUser(ctx context.Context, user games.UserID) (Holdings, error) {
	const matches = `participants JOIN matches ON id = match_id`
	return s.read(ctx).holdings("user_id", int64(user), matches, "muted", `0, 0`)
}

// HoldingsOfServer counts what is stored about a server, for all its players.
func (s *Store) HoldingsOfServer(ctx context.Context, server ServerID) (Holdings, error) {
	const seasonsAndDays = `(SELECT count(*) FROM seasons WHERE server_id = $1),
		(SELECT count(*) FROM (SELECT day FROM turnouts WHERE server_id = $1
			UNION SELECT day FROM daily_secrets WHERE server_id = $1) AS days)`
	return s.read(ctx).holdings("server_id", int64(server), "matches", "servers", seasonsAndDays)
}

// holdings counts the rows that have id in the column key. Its other arguments are the SQL that differs by key.
func (q session) holdings(key string, id int64, matches, settings, seasonsAndDays string) (h Holdings, err error) {
	query := fmt.Sprintf(`SELECT count(*) - count(ended_at), count(ended_at),
		(SELECT count(*) FROM results WHERE %[1]s = $1),
		(SELECT count(*) FROM records WHERE %[1]s = $1),
		(SELECT count(*) FROM %[3]s WHERE %[1]s = $1),
		(SELECT count(*) FROM blocks WHERE %[1]s = $1),
		%[4]s FROM %[2]s WHERE %[1]s = $1`, key, matches, settings, seasonsAndDays)
	err = q.each(func(rows *sql.Rows) error {
		return rows.Scan(&h.Running, &h.Finished, &h.Results, &h.Totals, &h.Settings, &h.Blocks, &h.Seasons, &h.Days)
	}, query, id)
	return h, err
}
