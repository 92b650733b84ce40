package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
)

// Restored is what [Restore] has done.
type Restored struct {
	Path string
	Kept string // where the database that it replaced is now, if there was one
}

// Restore puts a copy of the backup from in place of the SQLite database at path, which
// nothing may have open. The new file has the owner of the old one, or else of its folder.
// adapt is called on the new file before it takes that place.
func Restore(ctx context.Context, from, path string, now time.Time, adapt func(*DB) error) (done Restored, err error) {
	if IsPostgres(path) {
		return done, errors.New("this works on a SQLite file; for PostgreSQL use pg_restore")
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return done, err
	}
	path = resolveSymlinks(path)
	done.Path = path
	if err := requireUnused(ctx, path); err != nil {
		return done, err
	}

	// Build the new file beside the old one, so that a rename can put it in place.
	tempDir, err := os.MkdirTemp(filepath.Dir(path), ".recess-restore-")
	if err != nil {
		return done, withFileAdvice(path, err)
	}
	defer os.RemoveAll(tempDir)
	ready := filepath.Join(tempDir, "ready.db")
	err = prepareCopy(ctx, from, ready, adapt)
	if err != nil {
		return done, fmt.Errorf("%s: %w", from, err)
	}
	if err := copyOwner(ready, path); err != nil {
		return done, err
	}
	if err := copyMode(ready, path); err != nil {
		return done, err
	}

	// Check again, because the bot may have been started while the copy was made.
	if err := requireUnused(ctx, path); err != nil {
		return done, err
	}
	done.Kept, err = renameAside(path, now)
	if err != nil {
		return done, err
	}
	return done, os.Rename(ready, path)
}

var errInUse = errors.New("is in use; stop the bot first")

// InUse reports whether some process has the SQLite database at path open.
func InUse(ctx context.Context, path string) bool {
	path, err := existingSQLitePath(path)
	return err == nil && errors.Is(requireUnused(ctx, path), errInUse)
}

// requireUnused fails if any process has the database open. It finds out by taking an exclusive
// lock for a moment. A corrupt file passes, because a restore is the way to replace one.
func requireUnused(ctx context.Context, path string) error {
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := requireAccess(path, os.O_RDWR); err != nil {
		return err
	}
	db := sqlitePool(path, "_pragma=locking_mode(exclusive)", 1)
	defer db.Close()
	_, err = db.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`)
	if isLocked(err) {
		return fmt.Errorf("%s %w", path, errInUse)
	}
	if err != nil && !isCorrupt(err) {
		return fmt.Errorf("could not tell whether %s is in use: %w", path, err)
	}
	return nil
}

// requireAccess fails if the file cannot be opened with the given flag. Its error is clearer than SQLite's.
func requireAccess(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if errors.Is(err, fs.ErrPermission) {
		return withFileAdvice(path, err)
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// prepareCopy copies the backup from to the new file to, migrates the copy, and adapts it.
func prepareCopy(ctx context.Context, from, to string, adapt func(*DB) error) error {
	if info, err := os.Stat(from); err == nil && info.IsDir() {
		return errors.New("it is a folder; name one of the files in it")
	}
	if err := requireAccess(from, os.O_RDONLY); err != nil {
		return err
	}
	if err := Backup(ctx, from, to); err != nil {
		return fmt.Errorf("it cannot be read as a backup: %w", err)
	}

	// Migrate before Open, which would accept an empty file and would make a backup of an older one.
	raw := sqlitePool(to, writerOptions, 1)
	err := migrateBackup(ctx, raw)
	closeErr := raw.Close()
	if err != nil || closeErr != nil {
		return errors.Join(err, closeErr)
	}

	db, err := Open(ctx, to, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	return errors.Join(adapt(db), db.Close())
}

// migrateBackup brings the copy of a backup up to date. It refuses a database that Recess has never set up.
func migrateBackup(ctx context.Context, db *sql.DB) error {
	version, _, err := sqliteVersion(Session{ctx: ctx, db: db})
	if err != nil {
		return err
	}
	if version == 0 {
		return errors.New("it holds no games, so it is not a backup of Recess")
	}
	return migrate(ctx, db, goose.DialectSQLite3, "sqlite", latestVersion())
}

// copyMode gives file the group permissions of the database at path, if there is one.
// Other users get no permission, even if the old file gave them some.
func copyMode(file, path string) error {
	const ownerReadWrite, groupReadWrite = 0o600, 0o060
	old, err := os.Stat(path)
	if err != nil {
		return nil // there is no old file
	}
	return os.Chmod(file, ownerReadWrite|old.Mode().Perm()&groupReadWrite)
}

// renameAside renames the database at path, and returns its new name, or "" if there was no database.
// The write-ahead log is renamed with it, because that log would corrupt a new file at path.
func renameAside(path string, now time.Time) (kept string, err error) {
	aside := fmt.Sprintf("%s.replaced-%s.bak", path, now.Format(fileNameTime))
	for _, suffix := range []string{"", "-wal", "-shm"} {
		err := os.Rename(path+suffix, aside+suffix)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return kept, err
		}
		if suffix == "" {
			kept = aside
		}
	}
	return kept, nil
}
