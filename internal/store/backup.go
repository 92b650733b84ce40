package store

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
	if isPostgres(path) {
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

	db := sqlitePool(path, readerOptions, 1)
	defer db.Close()
	if _, err := db.ExecContext(ctx, `VACUUM INTO $1`, partial.Name()); err != nil {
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
