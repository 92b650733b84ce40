package store

import (
	"context"
	"time"

	"recess/games"
	"recess/internal/database"
)

// The queries that only number baseball needs. Its games are found by their
// place and day, since a typed guess has no button to name its match.

// ChannelMatch returns the baseball game that is running in a channel, which may be empty.
func (s *Store) ChannelMatch(ctx context.Context, channel int64) (*Match, error) {
	const where = `channel_id = $1 AND game = 'baseball' AND ended_at IS NULL`
	return s.read(ctx).find(selectMatch+where+bySeat, channel)
}

// EndedChannelMatch returns the baseball game that ended last in a channel, if that was after since.
func (s *Store) EndedChannelMatch(ctx context.Context, channel int64, since time.Time) (*Match, error) {
	return s.read(ctx).find(selectMatch+`id = (SELECT id FROM matches
		WHERE channel_id = $1 AND game = 'baseball' AND ended_at IS NOT NULL AND ended_at > $2
		ORDER BY ended_at DESC, id DESC LIMIT 1
	)`+bySeat, channel, since.UnixMilli())
}

// DailyMatch returns a player's game of one day.
func (s *Store) DailyMatch(ctx context.Context, server ServerID, player games.UserID, day games.Day) (*Match, error) {
	const where = `daily_player_id = $1 AND server_id = $2 AND day = $3`
	return s.read(ctx).find(selectMatch+where+bySeat, player, server, day)
}

// UnfinishedDaily returns a player's latest daily game before a day, if it is still running.
func (s *Store) UnfinishedDaily(
	ctx context.Context, server ServerID, player games.UserID, before games.Day,
) (*Match, error) {
	return s.read(ctx).find(selectMatch+`ended_at IS NULL AND id = (
		SELECT id FROM matches WHERE daily_player_id = $1 AND server_id = $2 AND day < $3 ORDER BY day DESC LIMIT 1
	)`+bySeat, player, server, before)
}

// DaysPlayed returns the daily games that a player has finished in a server, the earliest first.
func (s *Store) DaysPlayed(ctx context.Context, server ServerID, player games.UserID) ([]games.DayPlayed, error) {
	return database.Rows[games.DayPlayed](s.db.Read(ctx), `SELECT day, innings > 0 AS solved FROM results
		WHERE user_id = $1 AND server_id = $2 AND opponent_id = $3 AND game = 'daily' ORDER BY day`,
		player, server, games.Computer)
}
