package store

import (
	"context"

	"recess/games"
	"recess/internal/database"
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
	Days    int // with a turnout
}

// HoldingsOfUser counts what is stored about a user, in every server.
func (s *Store) HoldingsOfUser(ctx context.Context, user games.UserID) (Holdings, error) {
	return database.Row[Holdings](s.db.Read(ctx), `SELECT count(*) - count(ended_at) AS running, count(ended_at) AS finished,
			(SELECT count(*) FROM results WHERE user_id = $1) AS results,
			(SELECT count(*) FROM records WHERE user_id = $1) AS totals,
			(SELECT count(*) FROM muted WHERE user_id = $1) AS settings,
			(SELECT count(*) FROM blocks WHERE user_id = $1) AS blocks
		FROM participants JOIN matches ON id = match_id WHERE user_id = $1`, user)
}

// HoldingsOfServer counts what is stored about a server, for all its players.
func (s *Store) HoldingsOfServer(ctx context.Context, server ServerID) (Holdings, error) {
	return database.Row[Holdings](s.db.Read(ctx), `SELECT count(*) - count(ended_at) AS running, count(ended_at) AS finished,
			(SELECT count(*) FROM results WHERE server_id = $1) AS results,
			(SELECT count(*) FROM records WHERE server_id = $1) AS totals,
			(SELECT count(*) FROM servers WHERE server_id = $1) AS settings,
			(SELECT count(*) FROM blocks WHERE server_id = $1) AS blocks,
			(SELECT count(*) FROM seasons WHERE server_id = $1) AS seasons,
			(SELECT count(DISTINCT day) FROM turnouts WHERE server_id = $1) AS days
		FROM matches WHERE server_id = $1`, server)
}
