package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"recess/games"
)

// A Match is a match together with where and how it is shown.
type Match struct {
	games.Match
	Server   ServerID
	Channel  int64
	Language string
	Board    Board

	// Ping is set by the Save that creates an invitation, unless this inviter
	// has pinged this person within pingInterval.
	Ping bool

	// As last loaded or saved. The version of a new match is 0.
	version int64
	seated  []games.UserID
	ended   bool
}

// A Board is the way to a two-seat match's message, for edits that no click asks for.
type Board struct {
	Message int64  // 0 until someone clicks it
	Token   string // of the latest interaction that was answered with the board; a credential
	TokenAt time.Time
}

// Load returns the match with the given ID.
func (s *Store) Load(ctx context.Context, id games.MatchID) (*Match, error) {
	return s.read(ctx).load(id)
}

// ChannelMatch returns the baseball game that is running in a channel.
func (s *Store) ChannelMatch(ctx context.Context, channel int64) (*Match, error) {
	return s.read(ctx).find(selectMatch+`channel_id = $1 AND game = 'baseball' AND ended_at IS NULL`+bySeat, channel)
}

// DailyMatch returns a player's game of one day.
func (s *Store) DailyMatch(ctx context.Context, server ServerID, player games.UserID, day games.Day) (*Match, error) {
	return s.read(ctx).find(selectMatch+`daily_player_id = $1 AND server_id = $2 AND day = $3`+bySeat, player, server, day)
}

// UnfinishedDaily returns a player's latest daily game before a day, if it is still running.
func (s *Store) UnfinishedDaily(ctx context.Context, server ServerID, player games.UserID, before games.Day) (*Match, error) {
	return s.read(ctx).find(selectMatch+`ended_at IS NULL AND id = (
		SELECT id FROM matches WHERE daily_player_id = $1 AND server_id = $2 AND day < $3 ORDER BY day DESC LIMIT 1
	)`+bySeat, player, server, before)
}

// RematchOf returns the match that followed another.
func (s *Store) RematchOf(ctx context.Context, id games.MatchID) (*Match, error) {
	return s.read(ctx).find(selectMatch+`rematch_of = $1`+bySeat, id)
}

// ChangedBy returns the match that an interaction wrote to within the last
// hour. If it is an invitation that still waits, Ping is as that write left it.
func (s *Store) ChangedBy(ctx context.Context, interaction int64) (*Match, error) {
	q := s.read(ctx)
	m, err := q.find(selectMatch+`id = (SELECT i.match_id FROM interactions i WHERE i.id = $1)`+bySeat, interaction)
	if err == nil && int64(m.ID) == interaction && m.Unanswered() {
		m.Ping, err = value[bool](q, `SELECT EXISTS (SELECT 1 FROM pings JOIN interactions USING (at)
			WHERE id = $1 AND inviter_id = $2 AND invited_id = $3)`, interaction, m.Players[m.Starter], m.Invited())
	}
	return m, err
}

// A match is read with its participants in one statement, a row for each, so
// that the two agree.
const (
	selectMatch = `SELECT user_id, id, version, game, server_id, channel_id, language,
		touched_at, coalesce(deadline, 0), message_id, token, token_at, state
		FROM matches JOIN participants ON match_id = id WHERE `
	bySeat = ` ORDER BY seat`
)

func (q session) load(id games.MatchID) (*Match, error) {
	return q.find(selectMatch+`id = $1`+bySeat, id)
}

func (q session) find(query string, args ...any) (*Match, error) {
	var (
		m                          Match
		state                      []byte
		touched, deadline, tokenAt int64
	)
	err := q.each(func(rows *sql.Rows) error {
		m.Players = append(m.Players, games.Nobody)
		return rows.Scan(&m.Players[len(m.Players)-1], &m.ID, &m.version, &m.Game, &m.Server, &m.Channel, &m.Language,
			&touched, &deadline, &m.Board.Message, &m.Board.Token, &tokenAt, &state)
	}, query, args...)
	if err != nil {
		return nil, err
	}
	if m.Players == nil {
		return nil, ErrNotFound
	}
	if err := json.Unmarshal(state, &m.Match); err != nil {
		return nil, fmt.Errorf("%w: match %d: %w", ErrDamaged, m.ID, err)
	}
	m.Touched, m.Deadline, m.Board.TokenAt = time.UnixMilli(touched), time.UnixMilli(deadline), time.UnixMilli(tokenAt)
	m.seated, m.ended = slices.Clone(m.Players), m.Over()
	return &m, nil
}
