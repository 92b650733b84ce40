package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"crypto/sha256"
	"encoding/binary"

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
	deletions  []deletion
	unfinished []Erasure // an earlier release knew of no others
	blocks     []Erasure // each names a user and a server, as an erasure does
}

type deletion struct{ Digest, Times int64 }

// Final reads them from a database of any schema.
func (s *Store) Final(ctx context.Context) (f Final, err error) {
	q := s.db.Read(ctx)
	tables, err := database.Column[string](q, `SELECT name FROM sqlite_schema`)
	if err == nil && slices.Contains(tables, "deletions") {
		f.deletions, err = database.Rows[deletion](q, `SELECT digest, times FROM deletions`)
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
	own, err := s.Final(ctx)
	if err != nil {
		return 0, err
	}
	owed := map[int64]int64{} // how many more times each deletion has been asked for
	for _, d := range later.deletions {
		owed[d.Digest] += d.Times
	}
	for _, d := range own.deletions {
		owed[d.Digest] -= d.Times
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
		return owed[e.digest()] <= 0 && !slices.Contains(later.unfinished, e)
	})
	for _, e := range erasures {
		if err := s.Forget(ctx, e, now); err != nil {
			return 0, err
		}
	}
	return len(erasures), s.write(ctx, func(q session) (err error) {
		for _, d := range later.deletions {
			err = errors.Join(err, q.Exec(`INSERT INTO deletions (digest, times) VALUES ($1, $2)
				ON CONFLICT (digest) DO UPDATE SET times = max(times, $2)`, d.Digest, d.Times))
		}
		for _, block := range later.blocks {
			err = errors.Join(err, q.block(block.Server, block.User))
		}
		return err
	})
}
