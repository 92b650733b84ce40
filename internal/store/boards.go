package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"recess/games"
	"recess/internal/board"
)

// Note applies events to the state of m's board. The next save stores it.
func (m *Match) Note(events ...board.Event) { m.Board = m.Board.After(events...) }

// BoardPolicy returns what the sweep needs to know of m's game.
func (m *Match) BoardPolicy() board.Policy {
	if m.Game.IsRaced() {
		// A whole room is waiting on a race, so one lost reply adds little to it.
		return board.Policy{Essential: true, Batched: true, MaxGrace: time.Minute}
	}
	return board.Policy{Essential: m.Game.NeedsBoard(), MaxGrace: 10 * time.Minute}
}

// BoardTurn returns what the sweep needs to know of m as it stands.
func (m *Match) BoardTurn() board.Turn {
	_, remindAt := m.Reminder()
	return board.Turn{
		Outside:  m.Outside,
		Unplayed: len(m.Log) == 0,
		Over:     m.Over(),
		OverTime: m.Result.Ending == games.TimedOut || m.Result.Ending == games.Expired,
		Deadline: m.Deadline,
		Length:   m.TurnLength,
		Losable:  m.LosableOnTime(),
		RemindAt: remindAt,
		Reminded: m.Reminded,
	}
}

// MayBePrivate reports whether m can do with a board that Discord shows to one player
// alone. It can if nobody else plays, or if it is the first of a game that needs no board.
func (m *Match) MayBePrivate() bool {
	return m.AgainstComputer() || !m.Game.NeedsBoard() && m.Board.Posting <= 1
}

// NextStep returns what the sweep is to do about m next.
func (m *Match) NextStep(health board.Health, now time.Time) board.Step {
	return m.Board.Next(m.BoardTurn(), m.BoardPolicy(), health, now)
}

// A Queue holds the matches whose next steps share a limit, so that no other step waits behind them.
type Queue int

// The queues. Their numbers are stored.
const (
	Unpaced Queue = iota // steps that use an interaction's token, or make no request
	Paced                // steps that need the bot token
)

// QueueOf returns the queue that one of m's steps waits in.
func (m *Match) QueueOf(step board.Step, now time.Time) Queue {
	if step.NeedsBotToken(m.Outside, now) {
		return Paced
	}
	return Unpaced
}

// A boardRow is the columns that hold a match's board state, with the version that they are to replace.
type boardRow struct {
	ID      games.MatchID `json:"id"`
	Version int64         `json:"version"`
	Board   string        `json:"board"`
	Due     *int64        `json:"due_at"`
	Queue   Queue         `json:"queue"`
}

// boardRow works out when m is next due. If it never will be, m's tokens go.
func (m *Match) boardRow(now time.Time) (boardRow, error) {
	step := m.NextStep(board.Healthy, now) // outages are for the instance that takes the step to judge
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
func (s *Store) SaveBoards(ctx context.Context, matches []*Match, now time.Time) (skipped []games.MatchID, err error) {
	if len(matches) == 0 {
		return nil, nil
	}
	rows := make([]boardRow, len(matches))
	for i, m := range matches {
		if rows[i], err = m.boardRow(now); err != nil {
			return nil, err
		}
	}
	err = s.write(ctx, func(q session) (err error) {
		if q.sqlite {
			skipped, err = q.saveEachBoard(rows)
		} else {
			skipped, err = q.saveBoardsAtOnce(rows)
		}
		return err
	})
	return skipped, err
}

func (q session) saveEachBoard(rows []boardRow) (skipped []games.MatchID, err error) {
	for _, row := range rows {
		saved, err := q.count(`UPDATE matches SET version = version + 1, board = $3, due_at = $4, queue = $5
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

// saveBoardsAtOnce is for PostgreSQL, where a statement for each row would cost a round trip each.
func (q session) saveBoardsAtOnce(rows []boardRow) (skipped []games.MatchID, err error) {
	packed, err := json.Marshal(rows)
	if err != nil {
		return nil, err
	}
	ids := make([]games.MatchID, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	saved, err := column[games.MatchID](q, `WITH free AS MATERIALIZED (
			SELECT id FROM matches WHERE id = ANY (ARRAY`+q.listed()+`) FOR UPDATE SKIP LOCKED)
		UPDATE matches SET version = matches.version + 1, board = new.board, due_at = new.due_at, queue = new.queue
		FROM json_to_recordset($2) AS new (id BIGINT, version BIGINT, board TEXT, due_at BIGINT, queue BIGINT)
		WHERE matches.id = ANY (ARRAY(SELECT id FROM free)) AND matches.id = new.id AND matches.version = new.version
		RETURNING matches.id`, pack(ids), string(packed))
	slices.Sort(saved)
	return slices.DeleteFunc(ids, func(id games.MatchID) bool {
		_, found := slices.BinarySearch(saved, id)
		return found
	}), err
}

// ClaimDue takes up to room[queue] matches that are due from each queue, and keeps other
// instances off them until the given time. If the caller dies, they come up again then.
//
// Those that fell due last come first. Someone is likely to be looking at such a board,
// and a backlog from an outage would otherwise keep them waiting for minutes.
//
// It always takes the database's write lock, so it fails whenever a move would.
func (s *Store) ClaimDue(ctx context.Context, now, until time.Time, room map[Queue]int) (map[Queue][]games.MatchID, error) {
	claimed := map[Queue][]games.MatchID{}
	err := s.write(ctx, func(q session) (err error) {
		// SQLite would prepare the statement afresh each time if its limit were a bare parameter.
		due := `SELECT id FROM matches WHERE queue = $1 AND due_at <= $2 AND claimed_until <= $2
			ORDER BY due_at DESC LIMIT CAST($3 AS BIGINT)`
		if !q.sqlite {
			due += ` FOR UPDATE SKIP LOCKED`
		}
		var all []games.MatchID
		for queue, limit := range room {
			if claimed[queue], err = column[games.MatchID](q, due, queue, now.UnixMilli(), limit); err != nil {
				return err
			}
			all = append(all, claimed[queue]...)
		}
		if len(all) == 0 {
			return nil
		}
		return q.exec(`UPDATE matches SET claimed_until = $2 WHERE id IN `+q.listed(), pack(all), until.UnixMilli())
	})
	return claimed, err
}

// SaveClaimed is [Store.Save] for a match that the caller has claimed. It moves the end of the claim to until.
func (s *Store) SaveClaimed(ctx context.Context, m *Match, now, until time.Time) error {
	return s.WriteMatch(ctx, m.ID, func(tx Tx) error {
		if err := tx.Save(m, now); err != nil {
			return err
		}
		return tx.q.exec(`UPDATE matches SET claimed_until = $2 WHERE id = $1`, m.ID, until.UnixMilli())
	})
}

// Postpone keeps the sweep off a match until the given time, or until it is next saved. It does not read the match.
func (s *Store) Postpone(ctx context.Context, id games.MatchID, until time.Time) error {
	return s.exec(ctx, `UPDATE matches SET due_at = $2 WHERE id = $1`, id, until.UnixMilli())
}
