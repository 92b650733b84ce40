package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"recess/games"
	"recess/internal/board"
)

// A Match is a match together with where and how it is shown.
type Match struct {
	games.Match
	Server   ServerID
	Channel  int64
	Outside  bool // the bot is not in that channel, so only an interaction's token reaches a message there
	Language string
	Board    board.State // changed only through [Match.Note]
	Ended    time.Time   // zero while it runs

	stored snapshot
}

// A snapshot is what the database has of a match, as of its last load or save.
// It is zero for a match that has not been saved yet.
type snapshot struct {
	version      int64
	participants []participant
	over, shared bool
}

// A participant is the row of one seat.
type participant struct {
	user    games.UserID
	running bool
}

func (m *Match) participants() []participant {
	all := make([]participant, len(m.Players))
	for seat, user := range m.Players {
		all[seat] = participant{user, m.IsPlaying(games.Seat(seat))}
	}
	return all
}

// markStored records that the database now holds m as it stands, at the given version.
func (m *Match) markStored(version int64) {
	m.stored = snapshot{version: version, participants: m.participants(), over: m.Over(), shared: m.Shared}
}

// Version rises with every save. It is 0 until the first.
func (m *Match) Version() int64 { return m.stored.version }

// Load returns the match with the given ID.
func (s *Store) Load(ctx context.Context, id games.MatchID) (*Match, error) {
	return s.read(ctx).load(id)
}

// RematchOf returns the match that followed another.
func (s *Store) RematchOf(ctx context.Context, id games.MatchID) (*Match, error) {
	return s.read(ctx).find(selectMatch+`rematch_of = $1`+bySeat, id)
}

// RunningOf lists a player's running matches in a server, the nearest deadline
// first. It leaves out daily games, which have no board.
func (s *Store) RunningOf(ctx context.Context, server ServerID, player games.UserID) ([]games.MatchID, error) {
	return column[games.MatchID](s.read(ctx), `SELECT id FROM participants JOIN matches ON id = match_id
		WHERE user_id = $1 AND running = 1 AND server_id = $2 AND day IS NULL ORDER BY deadline, id`, player, server)
}

// LoadRunning loads the first limit of the matches that [Store.RunningOf] lists, and counts the rest.
// It leaves out any that has ended since it was listed, or is damaged.
func (s *Store) LoadRunning(
	ctx context.Context, server ServerID, player games.UserID, limit int,
) (running []*Match, more int, err error) {
	ids, err := s.RunningOf(ctx, server, player)
	if err != nil {
		return nil, 0, err
	}
	more = max(len(ids)-limit, 0)
	for _, id := range ids[:len(ids)-more] {
		m, err := s.Load(ctx, id)
		if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) {
			continue
		}
		if err != nil {
			return nil, 0, err
		}
		if !m.Over() {
			running = append(running, m)
		}
	}
	return running, more, nil
}

// Running counts the matches that someone is playing.
func (s *Store) Running(ctx context.Context) (int, error) {
	return value[int](s.read(ctx), `SELECT count(DISTINCT match_id) FROM participants WHERE running = 1`)
}

// These are the start and the end of a query for one match. It returns a row for each participant,
// and only the first row carries the two JSON columns, which are large.
// One statement reads both tables, so that no save can come between the two reads.
const (
	selectMatch = `SELECT user_id, id, version, game, server_id, channel_id, language,
		touched_at, coalesce(deadline, 0), ended_at, outside <> 0,
		CASE WHEN seat = 0 THEN state END, CASE WHEN seat = 0 THEN board END
		FROM matches JOIN participants ON match_id = id WHERE `
	bySeat = ` ORDER BY seat`
)

func (q session) load(id games.MatchID) (*Match, error) {
	return q.find(selectMatch+`id = $1`+bySeat, id)
}

// find loads the match that query selects. The query is selectMatch, a condition, and bySeat.
func (q session) find(query string, args ...any) (*Match, error) {
	var (
		m                          Match
		player                     games.UserID
		state, boardState          []byte
		rowState, rowBoardState    []byte
		version, touched, deadline int64
		ended                      sql.NullInt64
	)
	columns := []any{
		&player, &m.ID, &version, &m.Game, &m.Server, &m.Channel, &m.Language,
		&touched, &deadline, &ended, &m.Outside, &rowState, &rowBoardState,
	}
	err := q.Each(func(rows *sql.Rows) error {
		if err := rows.Scan(columns...); err != nil {
			return err
		}
		if len(m.Players) == 0 {
			state = rowState
			boardState = rowBoardState
		}
		m.Players = append(m.Players, player)
		return nil
	}, query, args...)
	if err != nil {
		return nil, err
	}
	if m.Players == nil {
		return nil, ErrNotFound
	}
	if err := m.decodeJSON(state, boardState); err != nil {
		return nil, err
	}
	m.Touched = time.UnixMilli(touched)
	m.Deadline = time.UnixMilli(deadline)
	if ended.Valid {
		m.Ended = time.UnixMilli(ended.Int64)
	}
	if m.TurnLength == 0 && !m.Over() {
		// A match from schema 2 has no stored turn length. Its deadline is always one turn after its last move.
		m.TurnLength = m.Deadline.Sub(m.Touched)
	}
	m.markStored(version)
	return &m, nil
}

// decodeJSON fills m in from its state and board columns. It fails with ErrDamaged if either is not valid.
func (m *Match) decodeJSON(state, boardState []byte) error {
	err := json.Unmarshal(state, &m.Match)
	if err == nil {
		err = json.Unmarshal(boardState, &m.Board)
	}
	if err != nil {
		return fmt.Errorf("%w: match %d: %w", ErrDamaged, m.ID, err)
	}
	return nil
}
