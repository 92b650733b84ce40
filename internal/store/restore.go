package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"recess/games"
	"recess/internal/board"
	"recess/internal/database"
)

// CloseRunning ends every match that was running in a restored backup, and returns how many it ended.
// They get no result, since they may have ended since. For the same reason their boards are not edited until a click.
func (s *Store) CloseRunning(ctx context.Context, now time.Time) (closed int, err error) {
	err = s.write(ctx, func(q session) (err error) {
		closed, err = q.closeRunning(now)
		return err
	})
	return closed, err
}

func (q session) closeRunning(now time.Time) (closed int, err error) {
	running, err := column[games.MatchID](q, `SELECT id FROM matches WHERE ended_at IS NULL`)
	if err != nil {
		return 0, err
	}
	for _, id := range running {
		m, err := q.load(id)
		if errors.Is(err, ErrDamaged) {
			continue // a damaged match cannot time out, so it is safe to leave
		}
		if err != nil {
			return 0, err
		}
		m.End(games.Result{Ending: games.Restored})
		m.Note(board.Restored{})
		if err := q.save(m, now); err != nil {
			return 0, err
		}
		closed += oneIf(!m.IsEmpty())
	}
	return closed, nil
}

// digest stands for e in the table deletions. It can be checked against an ID, and does not give one.
func (e Erasure) digest() int64 {
	sum := sha256.Sum256(fmt.Append(nil, "erasure ", e.User, e.Server))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// Final is what no restore may undo: the deletions and the blocks that a SQLite database knows of.
type Final struct {
	deletions  map[int64]int64 // how many times each has been asked for, by digest
	unfinished []Erasure       // an earlier release knew of no others
	blocks     []Erasure       // each names a user and a server, as an erasure does
}

// ReadFinal reads it from versions of one database, the latest first, and reports whether that one could be read whole.
//
// A deletion is for good, so every version is asked for those: the first may be damaged, or an old file that was put
// in its place. A block can be lifted, so the rest comes from the first version that can be read.
func ReadFinal(ctx context.Context, versions []*database.DB) (f Final, isOfLatest bool) {
	f.deletions = map[int64]int64{}
	for i, db := range slices.Backward(versions) {
		own, err := New(db).final(ctx)
		for digest, times := range own.deletions {
			f.deletions[digest] = max(f.deletions[digest], times)
		}
		if err == nil {
			f.unfinished, f.blocks, isOfLatest = own.unfinished, own.blocks, i == 0
		}
	}
	return f, isOfLatest
}

// final reads a database of any schema.
func (s *Store) final(ctx context.Context) (f Final, err error) {
	f.deletions = map[int64]int64{}
	q := s.db.Read(ctx)
	tables, err := database.Column[string](q, `SELECT name FROM sqlite_schema`)
	if err == nil && slices.Contains(tables, "deletions") {
		type deletion struct{ Digest, Times int64 }
		var rows []deletion
		rows, err = database.Rows[deletion](q, `SELECT digest, times FROM deletions`)
		for _, row := range rows {
			f.deletions[row.Digest] = row.Times
		}
	}
	if err == nil && slices.Contains(tables, "erasures") {
		f.unfinished, err = s.Erasures(ctx)
	}
	if err == nil && slices.Contains(tables, "blocks") {
		f.blocks, err = database.Rows[Erasure](q, `SELECT user_id AS "user", server_id AS server FROM blocks`)
	}
	return f, err
}

// Uphold makes, in a restored backup, the deletions and blocks that came after it. It returns how many deletions that was.
func (s *Store) Uphold(ctx context.Context, later Final, now time.Time) (int, error) {
	own, err := s.final(ctx)
	if err != nil {
		return 0, err
	}
	// A digest gives no ID, so each erasure that could remove anything is tried against them.
	erasures, err := database.Rows[Erasure](s.db.Read(ctx), `SELECT user_id AS "user", server_id AS server FROM records
		UNION SELECT user_id, $1 FROM (SELECT user_id FROM participants UNION SELECT user_id FROM records
			UNION SELECT user_id FROM muted UNION SELECT invited_id FROM pings)
		UNION SELECT $2, server_id FROM (SELECT server_id FROM matches UNION SELECT server_id FROM records
			UNION SELECT server_id FROM servers UNION SELECT server_id FROM blocks
			UNION SELECT server_id FROM seasons UNION SELECT server_id FROM turnouts)`, Everywhere, Everyone)
	if err != nil {
		return 0, err
	}
	erasures = slices.DeleteFunc(erasures, func(e Erasure) bool {
		return later.deletions[e.digest()] <= own.deletions[e.digest()] && !slices.Contains(later.unfinished, e)
	})
	for _, e := range erasures {
		if err := s.Forget(ctx, e, now); err != nil {
			return 0, err
		}
	}
	return len(erasures), s.write(ctx, func(q session) (err error) {
		for digest, times := range later.deletions {
			err = errors.Join(err, q.Exec(`INSERT INTO deletions (digest, times) VALUES ($1, $2)
				ON CONFLICT (digest) DO UPDATE SET times = max(times, $2)`, digest, times))
		}
		for _, block := range later.blocks {
			err = errors.Join(err, q.block(block.Server, block.User))
		}
		return err
	})
}
