package store

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"recess/games"
)

// A Tx is a transaction. All that is done through it commits together, or not at all.
type Tx struct{ q session }

// Write runs change in a transaction, and commits it unless change fails. On
// SQLite every other write waits meanwhile, so change must do nothing slow.
func (s *Store) Write(ctx context.Context, change func(Tx) error) error {
	return s.write(ctx, func(q session) error { return change(Tx{q}) })
}

// maxMatchWait is how long a save waits for the earlier saves of its match. Its caller has given up by then.
const maxMatchWait = 8 * time.Second

// WriteMatch is Write for a change that saves the given match.
//
// On PostgreSQL it takes the match's lock in this process before it takes a connection. Otherwise
// the saves that wait for one locked row could use up the pool, and hold up every other match.
func (s *Store) WriteMatch(ctx context.Context, id games.MatchID, change func(Tx) error) error {
	if !s.db.IsSQLite() {
		unlock, locked := s.matchLocks.Lock(int64(id), maxMatchWait)
		if !locked {
			return context.DeadlineExceeded
		}
		defer unlock()
	}
	return s.Write(ctx, change)
}

// Save writes m in a transaction of its own. See [Tx.Save].
func (s *Store) Save(ctx context.Context, m *Match, now time.Time) error {
	return s.WriteMatch(ctx, m.ID, func(tx Tx) error { return tx.Save(m, now) })
}

// Update loads a match, and saves it if change reports true. After a conflict it starts again from the load.
func (s *Store) Update(ctx context.Context, id games.MatchID, now time.Time, change func(*Match) bool) error {
	for ctx.Err() == nil {
		m, err := s.Load(ctx, id)
		if err != nil {
			return err
		}
		changed := change(m)
		if !changed {
			return nil
		}
		err = s.Save(ctx, m, now)
		if !errors.Is(err, ErrConflict) {
			return err
		}
	}
	return ctx.Err()
}

// Save writes m, and its results if it has just ended. A match that was not loaded is created.
//
// It fails with ErrConflict if m has been saved since it was loaded, or if a
// new m would be its channel's second game, its player's second of the day or
// a second rematch, or has taken over a player who has since been forgotten.
func (tx Tx) Save(m *Match, now time.Time) error { return tx.q.save(m, now) }

func (q session) save(m *Match, now time.Time) error {
	if m.Board.NeverAppeared() {
		m.Shared = false // a share and its points stand or fall together
	}
	state, err := json.Marshal(&m.Match)
	if err != nil {
		return err
	}
	row, err := m.prepareBoardRow(now)
	if err != nil {
		return err
	}
	// These are $1 to $10 of both the INSERT and the UPDATE.
	args := []any{
		m.ID,
		m.Version(),
		string(state),
		m.Touched.UnixMilli(),
		nullUnless(!m.Over(), m.Deadline.UnixMilli()),
		nullUnless(m.Unanswered(), m.Players[m.Starter]),
		row.Board,
		row.Due,
		row.Queue,
		m.Language,
	}
	if m.Version() == 0 {
		err = q.insertMatch(m, args)
	} else {
		err = q.updateMatch(args)
	}
	if err != nil {
		return err
	}
	if err := q.saveParticipants(m); err != nil {
		return err
	}
	if m.Over() && !m.stored.over {
		if err := q.saveEnding(m, now); err != nil {
			return err
		}
	}
	if err := q.saveShared(m); err != nil {
		return err
	}
	m.markStored(m.Version() + 1)
	return nil
}

// insertMatch creates m's row. The args are those that [session.save] lists.
func (q session) insertMatch(m *Match, args []any) error {
	if err := q.requireStillSeated(m); err != nil {
		return err
	}
	isDaily := m.Setup.Day != 0
	args = append(args,
		m.Game,
		m.Server,
		m.Channel,
		nullUnless(m.RematchOf != 0, m.RematchOf),
		nullUnless(isDaily, m.Setup.Day),
		nullUnless(isDaily, m.Players[m.Starter]),
		oneIf(m.Outside),
	)
	return q.ExecOrFail(ErrConflict, `INSERT INTO matches (
			id, version, state, touched_at, deadline, challenger_id, board, due_at, queue,
			language, game, server_id, channel_id, rematch_of, day, daily_player_id, outside)
		VALUES ($1, $2 + 1, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
		ON CONFLICT DO NOTHING`, args...)
}

// requireStillSeated checks that the people whom a rematch or a next round takes over are still in the
// match before it. One of them may have been forgotten since that match was loaded, and saving m would
// then store their ID again.
func (q session) requireStillSeated(m *Match) error {
	if m.RematchOf == 0 {
		return nil
	}
	query := `SELECT user_id FROM participants WHERE match_id = $1`
	if !q.SQLite {
		query += ` FOR SHARE` // so that an erasure waits for this save, and then finds m too
	}
	seated, err := column[games.UserID](q, query, m.RematchOf)
	if err != nil {
		return err
	}
	for seat, user := range m.Players {
		if user.IsPerson() && games.Seat(seat) != m.Starter && !slices.Contains(seated, user) {
			return ErrConflict
		}
	}
	return nil
}

// updateMatch rewrites a match's row, if it still has the version that was loaded.
// The args are those that [session.save] lists.
func (q session) updateMatch(args []any) error {
	return q.ExecOrFail(ErrConflict, `UPDATE matches SET version = version + 1,
		state = $3, touched_at = $4, deadline = $5, challenger_id = $6, board = $7, due_at = $8, queue = $9,
		language = $10
		WHERE id = $1 AND version = $2`, args...)
}

// saveParticipants writes each seat that is new, has another user, or whose user has been withdrawn.
func (q session) saveParticipants(m *Match) error {
	for seat, now := range m.participants() {
		if seat < len(m.stored.participants) {
			was := m.stored.participants[seat]
			if was == now || was.user == now.user && m.Over() { // an ending clears running for all at once
				continue
			}
		}
		err := q.Exec(`INSERT INTO participants (match_id, seat, user_id, running) VALUES ($1, $2, $3, $4)
			ON CONFLICT (match_id, seat) DO UPDATE SET user_id = excluded.user_id, running = excluded.running`,
			m.ID, seat, now.user, oneIf(now.running))
		if err != nil {
			return err
		}
	}
	return nil
}

// DeleteUnplayed deletes a match that nobody has played in, and its ping, as if
// it had never been made. It fails with ErrConflict if m has been saved since it was loaded.
func (s *Store) DeleteUnplayed(ctx context.Context, m *Match) error {
	return s.WriteMatch(ctx, m.ID, func(tx Tx) error {
		err := tx.q.ExecOrFail(ErrConflict, `DELETE FROM matches WHERE id = $1 AND version = $2`, m.ID, m.Version())
		if err != nil {
			return err
		}
		if err := tx.q.Exec(`DELETE FROM participants WHERE match_id = $1`, m.ID); err != nil {
			return err
		}
		return tx.q.deletePing(m)
	})
}
