package database

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"recess/internal/retry"
)

// SQLite zeroes a row that it deletes. But earlier versions of it stay in the write-ahead log, and a stale
// copy can stay in the unused part of a page. The table leftovers says when either needs clearing,
// so the duty outlasts a crash, and passes from recess forget to the bot.

// NoteLeftovers says that the transaction ends a deletion of which no byte may stay.
func (q Session) NoteLeftovers() error {
	if !q.SQLite {
		return nil
	}
	return q.Exec(`INSERT INTO leftovers (in_log) VALUES (1)`)
}

var errLogHeld = errors.New("a reader is using the write-ahead log")

// truncateLog copies the write-ahead log into the file, and empties it. It waits for readers for as long as patience.
func (db *DB) truncateLog(patience time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	isHeld := func(err error) bool { return errors.Is(err, errLogHeld) }
	return retry.Policy{While: isHeld, First: lockRetry}.Do(ctx, func() error {
		complete, err := checkpoint(context.Background(), db.writer, "TRUNCATE")
		if isLocked(err) || err == nil && !complete {
			return errLogHeld
		}
		return err
	})
}

// EmptyLog clears any leftovers from the write-ahead log. If a reader
// holds the log, that is left to the writer, which tries every few seconds.
func (db *DB) EmptyLog() error {
	if !db.IsSQLite() {
		return nil
	}
	if err := db.emptyLog(10 * lockRetry); !errors.Is(err, errLogHeld) && !isLocked(err) {
		return err
	}
	return nil
}

func (db *DB) emptyLog(patience time.Duration) error {
	q := db.session(context.Background(), db.writer)
	last, err := Value[int64](q, `SELECT coalesce(max(id), 0) FROM leftovers WHERE in_log = 1`)
	if err != nil || last == 0 {
		return err
	}
	if err := db.truncateLog(patience); err != nil {
		return err
	}
	return q.Exec(`UPDATE leftovers SET in_log = 0 WHERE id <= $1`, last)
}

// scrub clears any leftovers from the file's free space, by rebuilding the file. Writes wait meanwhile.
func (db *DB) scrub(ctx context.Context) error {
	last, err := Value[int64](db.Read(ctx), `SELECT coalesce(max(id), 0) FROM leftovers`)
	if err != nil || last == 0 || db.corrupt.Load() {
		return err
	}
	// A stop must not wait long for another program that has the file locked.
	waiting, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	// The rebuilt file is written twice: to a temporary one, and to the log.
	err = cmp.Or(db.checkWrite(waiting), requireRoom(filepath.Dir(db.file.path), 2*sizeOf(db.file.path)))
	if err != nil {
		return err
	}
	// The writer's connection would keep that temporary file in memory.
	own := sqlitePool(db.file.path, checkpointOptions, 1)
	defer own.Close()
	err = whileLocked.Do(waiting, func() error { return Session{ctx: ctx, db: own, of: db}.Exec(`VACUUM`) })
	if err != nil {
		return err
	}
	// The old pages stay in the file until the log has been copied over them.
	if err := db.truncateLog(time.Second); err != nil {
		return err
	}
	return db.Exec(ctx, `DELETE FROM leftovers WHERE id <= $1`, last)
}
