package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"recess/games"
	"recess/internal/board"
)

// A boardRow is the columns that hold a match's board state, with the version that they are to replace.
type boardRow struct {
	ID      games.MatchID `json:"id"`
	Version int64         `json:"version"`
	Board   string        `json:"board"`
	Due     *int64        `json:"due_at"`
	Queue   Queue         `json:"queue"`
}

// prepareBoardRow encodes m's board state, and works out when the sweep's next step on m is due.
// If no step is left, it first removes the tokens from m.Board, because nothing will use them again.
func (m *Match) prepareBoardRow(now time.Time) (boardRow, error) {
	// Assume no outage. The instance that takes the step allows for the outages that it has seen.
	step := m.NextStep(board.Healthy, now)
	row := boardRow{ID: m.ID, Version: m.Version(), Queue: m.QueueOf(step, now)}
	if step.Action == board.Nothing {
		m.Note(board.Finished{})
	} else {
		row.Due = new(max(step.At.UnixMilli(), 0))
	}
	state, err := json.Marshal(&m.Board)
	row.Board = string(state)
	return row, err
}

// SaveBoards saves the board state of many matches in one transaction, and nothing else of them.
// It skips and returns those that have been saved since they were loaded, and those whose rows are locked.
// Load a match again before making any other use of it.
func (s *Store) SaveBoards(
	ctx context.Context, matches []*Match, now time.Time,
) (skipped []games.MatchID, err error) {
	if len(matches) == 0 {
		return nil, nil
	}
	rows := make([]boardRow, len(matches))
	for i, m := range matches {
		rows[i], err = m.prepareBoardRow(now)
		if err != nil {
			return nil, err
		}
	}
	err = s.write(ctx, func(q session) (err error) {
		if q.SQLite {
			skipped, err = q.saveBoardsSQLite(rows)
		} else {
			skipped, err = q.saveBoardsPostgres(rows)
		}
		return err
	})
	return skipped, err
}

// saveBoardsSQLite saves each row with a statement of its own.
func (q session) saveBoardsSQLite(rows []boardRow) (skipped []games.MatchID, err error) {
	for _, row := range rows {
		saved, err := q.ExecCount(`UPDATE matches SET version = version + 1, board = $3, due_at = $4, queue = $5
			WHERE id = $1 AND version = $2`, row.ID, row.Version, row.Board, row.Due, row.Queue)
		if err != nil {
			return nil, err
		}
		if saved == 0 {
			skipped = append(skipped, row.ID)
		}
	}
	return skipped, nil
}

// saveBoardsPostgres saves all rows with one statement, because each statement costs a round trip.
func (q session) saveBoardsPostgres(rows []boardRow) (skipped []games.MatchID, err error) {
	encoded, err := json.Marshal(rows)
	if err != nil {
		return nil, err
	}
	ids := make([]games.MatchID, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	saved, err := column[games.MatchID](q, `WITH unlocked AS MATERIALIZED (
			SELECT id FROM matches WHERE id`+q.isListed()+` FOR UPDATE SKIP LOCKED)
		UPDATE matches SET version = matches.version + 1, board = new.board, due_at = new.due_at, queue = new.queue
		FROM json_to_recordset($2) AS new (id BIGINT, version BIGINT, board TEXT, due_at BIGINT, queue BIGINT)
		WHERE matches.id = ANY (ARRAY(SELECT id FROM unlocked))
			AND matches.id = new.id AND matches.version = new.version
		RETURNING matches.id`, encodeIDs(ids), string(encoded))
	if err != nil {
		return nil, err
	}
	slices.Sort(saved)
	for _, id := range ids {
		if _, found := slices.BinarySearch(saved, id); !found {
			skipped = append(skipped, id)
		}
	}
	return skipped, nil
}

// ClaimDue takes up to room[queue] matches that are due from each queue, and keeps other
// instances off them until the given time. If the caller dies, they come up again then.
//
// Those that fell due last come first. Someone is likely to be looking at such a board,
// and a backlog from an outage would otherwise keep them waiting for minutes.
//
// It always takes the database's write lock, so it fails whenever a move would.
func (s *Store) ClaimDue(
	ctx context.Context, now, until time.Time, room map[Queue]int,
) (map[Queue][]games.MatchID, error) {
	claimed := map[Queue][]games.MatchID{}
	err := s.write(ctx, func(q session) (err error) {
		// The CAST keeps SQLite from preparing the statement again at each run, as it does for a bare LIMIT $3.
		due := `SELECT id FROM matches WHERE queue = $1 AND due_at <= $2 AND claimed_until <= $2
			ORDER BY due_at DESC LIMIT CAST($3 AS BIGINT)`
		if !q.SQLite {
			due += ` FOR UPDATE SKIP LOCKED`
		}
		var all []games.MatchID
		for queue, limit := range room {
			claimed[queue], err = column[games.MatchID](q, due, queue, now.UnixMilli(), limit)
			if err != nil {
				return err
			}
			all = append(all, claimed[queue]...)
		}
		if len(all) == 0 {
			return nil
		}
		return q.Exec(`UPDATE matches SET claimed_until = $2 WHERE id`+q.isListed(),
			encodeIDs(all), until.UnixMilli())
	})
	return claimed, err
}

// SaveClaimed is [Store.Save] for a match that the caller has claimed. It moves the end of the claim to until.
func (s *Store) SaveClaimed(ctx context.Context, m *Match, now, until time.Time) error {
	return s.WriteMatch(ctx, m.ID, func(tx Tx) error {
		if err := tx.Save(m, now); err != nil {
			return err
		}
		return tx.q.Exec(`UPDATE matches SET claimed_until = $2 WHERE id = $1`, m.ID, until.UnixMilli())
	})
}

// Postpone keeps the sweep off a match until the given time, or until it is next saved. It does not read the match.
func (s *Store) Postpone(ctx context.Context, id games.MatchID, until time.Time) error {
	return s.db.Exec(ctx, `UPDATE matches SET due_at = $2 WHERE id = $1`, id, until.UnixMilli())
}
