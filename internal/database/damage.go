package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	sqlite3 "modernc.org/sqlite/lib"
)

// ErrCorrupt means that a SQLite file is damaged.
var ErrCorrupt = errors.New("the database file is damaged")

const restoreAdvice = "stop the bot and run recess restore, which lists the copies to go back to"

func isCorrupt(err error) bool {
	code := sqliteCode(err)
	return code == sqlite3.SQLITE_NOTADB || code == sqlite3.SQLITE_CORRUPT || errors.Is(err, ErrCorrupt)
}

// noticeDamage returns err. If that shows the file to be damaged, db says so once, and fails every later check.
func (db *DB) noticeDamage(err error) error {
	if err != nil && db != nil && isCorrupt(err) && !db.corrupt.Swap(true) {
		db.log.Error(ErrCorrupt.Error()+"; "+restoreAdvice, "error", err)
	}
	return err
}

// Verify reads the whole of a SQLite database, and fails with ErrCorrupt unless it is sound.
func Verify(q Session) error {
	verdict, err := Value[string](q, `PRAGMA integrity_check(1)`)
	switch {
	case isCorrupt(err):
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	case err == nil && verdict != "ok":
		return q.of.noticeDamage(fmt.Errorf("%w: %s", ErrCorrupt, verdict))
	}
	return err
}

// errNoGames refuses a file that is empty, or that Recess never set up.
var errNoGames = errors.New("it holds no games, so it is not a database of Recess")

// verifyFile is Verify for a file of Recess's that nothing writes to.
func verifyFile(ctx context.Context, path string) error {
	db := openReadOnly(path)
	defer db.Close()
	q := Session{ctx: ctx, db: db}
	if err := Verify(q); err != nil {
		return err
	}
	// SQLite reads the missing end of a page as zeros, and may find nothing wrong with them.
	pageSize, err := Value[int64](q, `PRAGMA page_size`)
	if err == nil && sizeOf(path)%pageSize != 0 {
		return fmt.Errorf("%w: its end is missing", ErrCorrupt)
	}
	return cmp.Or(err, requireGames(q))
}

func requireGames(q Session) error {
	version, err := sqliteVersion(q)
	if err == nil && version == 0 {
		return errNoGames
	}
	return err
}
