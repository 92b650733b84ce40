package database

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// existingSQLitePath returns the absolute path of a SQLite file. It fails if there is no such file.
func existingSQLitePath(path string) (string, error) {
	if IsPostgres(path) {
		return "", errors.New("this works on a SQLite file; for PostgreSQL use pg_dump")
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	_, err = os.Stat(path)
	return path, err
}

// Backup writes a consistent copy of the SQLite database at path, which may be
// in use, to the new file to.
func Backup(ctx context.Context, path, to string) error {
	path, err := existingSQLitePath(path)
	if err != nil {
		return err
	}
	_, err = os.Lstat(to)
	if !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is there already; name a new file", to)
	}
	// Write under a temporary name, so that an interrupted backup cannot be mistaken for a complete one.
	partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	if err := vacuumInto(ctx, path, partial.Name()); err != nil {
		return err
	}
	if err := partial.Sync(); err != nil {
		return err
	}
	if err := partial.Close(); err != nil {
		return err
	}
	return os.Rename(partial.Name(), to)
}

// vacuumInto copies the rows of the database at path into the empty file to. It reads
// one snapshot on a connection of its own, so it holds up neither writes nor other reads.
func vacuumInto(ctx context.Context, path, to string) error {
	db := sqlitePool(path, readerOptions, 1)
	defer db.Close()
	_, err := db.ExecContext(ctx, `VACUUM INTO $1`, to)
	return err
}

// CopyInto writes a consistent copy of the database's SQLite database into the empty file to, and checks the copy.
// The caller must sync the file, and remove it after an error.
func (db *DB) CopyInto(ctx context.Context, to string) error {
	to, err := filepath.Abs(to)
	if err != nil {
		return err
	}
	// Any other failure to write is no reason to go without a copy.
	limited, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	if err := db.Check(limited); errors.Is(err, ErrReplaced) {
		return err
	}
	if err := vacuumInto(ctx, db.file.path, to); err != nil {
		return err
	}
	return checkCopy(ctx, to)
}

// checkCopy reads the whole of a copy that nothing else has open, and fails unless it is a sound database of Recess.
func checkCopy(ctx context.Context, path string) error {
	db := sqlitePool(path, readerOptions+"&immutable=1", 1)
	defer db.Close()
	q := Session{ctx: ctx, db: db}
	verdict, err := Value[string](q, `PRAGMA integrity_check(1)`)
	if err != nil {
		return fmt.Errorf("checking the copy: %w", err)
	}
	if verdict != "ok" {
		return fmt.Errorf("the copy is damaged, and so the database may be: %s", verdict)
	}
	version, _, err := sqliteVersion(q)
	if err == nil && version == 0 {
		return errors.New("the copy is empty")
	}
	return err
}
