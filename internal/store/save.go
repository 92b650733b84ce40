package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"
)

// A Tx is a transaction. All that is done through it commits together, or not at all.
type Tx struct{ q session }

// Write runs change in a transaction, and commits it unless change fails. On
// SQLite every other write waits meanwhile, so change must do nothing slow.
func (s *Store) Write(ctx context.Context, change func(Tx) error) error {
	return s.write(ctx, func(q session) error { return change(Tx{q}) })
}

// Save writes m in a transaction of its own. See [Tx.Save].
func (s *Store) Save(ctx context.Context, m *Match, now time.Time) error {
	return s.write(ctx, func(q session) error { return q.save(m, now) })
}

// SaveAll writes several matches in one transaction, in the order given.
func (s *Store) SaveAll(ctx context.Context, matches []*Match, now time.Time) error {
	return s.write(ctx, func(q session) error {
		for _, m := range matches {
			if err := q.save(m, now); err != nil {
				return err
			}
		}
		return nil
	})
}

// Save writes m, and its results if it has just ended. A match that was not loaded is created.
//
// It fails with ErrConflict if m has been saved since it was loaded, or if a
// new m would be its channel's second game, its player's second of the day or
// a second rematch.
func (tx Tx) Save(m *Match, now time.Time) error { return tx.q.save(m, now) }

func (q session) save(m *Match, now time.Time) error {
	state, err := json.Marshal(&m.Match)
	if err != nil {
		return err
	}
	// $1 to $8 of both statements.
	args := []any{
		m.ID, m.Version(), string(state), m.Touched.UnixMilli(), when(!m.Over(), m.Deadline.UnixMilli()),
		when(m.Unanswered(), m.Players[m.Starter]), m.Board.Lag, moment(m.Board.Due),
	}
	if m.Version() == 0 {
		err = q.create(m, args)
	} else {
		err = q.update(m, args)
	}
	if err != nil {
		return err
	}
	if err := q.seat(m); err != nil {
		return err
	}
	if m.Over() && !m.stored.over {
		if err := q.finish(m, now); err != nil {
			return err
		}
	}
	if err := q.markShared(m); err != nil {
		return err
	}
	m.remember(m.Version() + 1)
	return nil
}

func (q session) create(m *Match, args []any) error {
	dated := m.Setup.Day != 0
	return q.must(ErrConflict, `INSERT INTO matches (id, version, state, touched_at, deadline, challenger_id, board_lag, edit_due,
		message_id, token, token_at, game, server_id, channel_id, language, rematch_of, day, daily_player_id, outside)
		VALUES ($1, $2 + 1, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, coalesce(CAST($19 AS BIGINT), 0))
		ON CONFLICT DO NOTHING`,
		append(args, m.Board.Message, m.Board.Token, m.Board.TokenAt.UnixMilli(), m.Game, m.Server, m.Channel, m.Language,
			when(m.RematchOf != 0, m.RematchOf), when(dated, m.Setup.Day), when(dated, m.Players[m.Starter]), when(m.Outside, int64(1)))...)
}

// update writes the way to the board only if the caller has changed it. A report
// may have brought a newer one since the load, and reports leave the version alone.
func (q session) update(m *Match, args []any) error {
	err := q.must(ErrConflict, `UPDATE matches SET version = version + 1, state = $3, touched_at = $4, deadline = $5,
		challenger_id = $6, board_lag = $7, edit_due = $8 WHERE id = $1 AND version = $2`, args...)
	if m.Over() && m.Board.Lag == Current {
		m.Board.Token = "" // a credential, and no edit is left to need it
	}
	if err == nil && m.Nudge != m.stored.nudge {
		err = q.exec(`UPDATE matches SET reminder_id = $2, reminder_token = $3, reminder_token_at = $4 WHERE id = $1`,
			m.ID, m.Nudge.Message, m.Nudge.Token, max(m.Nudge.TokenAt.UnixMilli(), 0))
	}
	if err != nil || m.Board.Way == m.stored.way {
		return err
	}
	return q.exec(`UPDATE matches SET message_id = $2, token = $3, token_at = $4 WHERE id = $1`,
		m.ID, m.Board.Message, m.Board.Token, m.Board.TokenAt.UnixMilli())
}

// seat writes the participants that have changed, or have begun to play.
func (q session) seat(m *Match) error {
	playing := m.Playing()
	for seat, user := range m.Players {
		plays := slices.Contains(playing, user)
		if seat < len(m.stored.players) && m.stored.players[seat] == user && (!plays || slices.Contains(m.stored.playing, user)) {
			continue
		}
		err := q.exec(`INSERT INTO participants (match_id, seat, user_id, running) VALUES ($1, $2, $3, coalesce(CAST($4 AS BIGINT), 0))
			ON CONFLICT (match_id, seat) DO UPDATE SET user_id = excluded.user_id, running = excluded.running`,
			m.ID, seat, user, when(plays, 1))
		if err != nil {
			return err
		}
	}
	return nil
}

// moment returns t as it is stored, or NULL if it is zero.
func moment(t time.Time) sql.NullInt64 { return when(!t.IsZero(), t.UnixMilli()) }
