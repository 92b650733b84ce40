package store

import (
	"context"
	"time"

	"recess/games"
)

// DuelsAndRacesIn returns those that are running in a channel and have a seat for a player, the newest first.
func (s *Store) DuelsAndRacesIn(ctx context.Context, channel int64, player games.UserID) ([]games.MatchID, error) {
	return column[games.MatchID](s.read(ctx), `SELECT match_id FROM participants WHERE user_id = $2 AND running = 1
		AND (SELECT channel_id = $1 AND game IN ('duel', 'race') FROM matches WHERE id = match_id)
		ORDER BY match_id DESC`, channel, player)
}

// RacesOf returns those in a server that have a seat for a player, and are running or have ended since a given time.
func (s *Store) RacesOf(
	ctx context.Context, server ServerID, player games.UserID, since time.Time,
) ([]games.MatchID, error) {
	return column[games.MatchID](s.read(ctx), `SELECT id FROM participants JOIN matches ON id = match_id
		WHERE user_id = $1 AND server_id = $2 AND game = 'race' AND (ended_at IS NULL OR ended_at >= $3) ORDER BY id`,
		player, server, since.UnixMilli())
}
