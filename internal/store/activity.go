package store

import (
	"time"

	"recess/internal/database"
)

// Activity is how much was played in some period. It counts the games that went into someone's record.
type Activity struct {
	Servers int // direct messages are not one
	Players int
	Games   int
}

// ActivitySince counts the matches that have ended since a given time. It sees only those that have not been pruned.
func ActivitySince(q database.Session, since time.Time) (Activity, error) {
	return database.Row[Activity](q, `SELECT count(DISTINCT nullif(server_id, 0)) AS servers,
		count(DISTINCT user_id) AS players, count(DISTINCT match_id) AS games
		FROM results WHERE match_id IN (SELECT id FROM matches WHERE ended_at >= $1)`, since.UnixMilli())
}
