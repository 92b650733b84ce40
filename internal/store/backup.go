package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	sqlite3 "modernc.org/sqlite/lib"

	"recess/games"
	"recess/internal/board"
)

// existing returns the absolute path of a SQLite file that must be there already.
func existing(path string) (string, error) {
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
	path, err := existing(path)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is there already; name a new file", to)
	}
	// The copy takes its name only when it is whole.
	partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())

	db := sqlitePool(path, readerOptions, 1)
	defer db.Close()
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, partial.Name())
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), to)
}

// Restored is what [Restore] has done.
type Restored struct {
	Path   string
	Kept   string // where the database that it replaced is now, if there was one
	Closed int    // the matches that were running in the backup
}

// Restore puts a copy of the backup from in place of the SQLite database at path, which
// nothing may have open. The new file has the owner of the old one, or else of its folder.
//
// The backup's running matches close with no result, since they may have ended since.
// For the same reason their boards are not edited, until someone clicks one.
func Restore(ctx context.Context, from, path string, now time.Time) (done Restored, err error) {
	if isPostgres(path) {
		return done, errors.New("this works on a SQLite file; for PostgreSQL use pg_restore")
	}
	if done.Path, err = filepath.Abs(path); err != nil {
		return done, err
	}
	done.Path = behindLinks(done.Path)
	if err := requireUnused(ctx, done.Path); err != nil {
		return done, err
	}
	work, err := os.MkdirTemp(filepath.Dir(done.Path), ".recess-restore-")
	if err != nil {
		return done, cureFile(done.Path, err)
	}
	defer os.RemoveAll(work)
	ready := filepath.Join(work, "ready.db")
	if done.Closed, err = prepareCopy(ctx, from, ready, now); err != nil {
		return done, fmt.Errorf("%s: %w", from, err)
	}
	if err := errors.Join(matchOwner(ready, done.Path), matchMode(ready, done.Path), requireUnused(ctx, done.Path)); err != nil {
		return done, err
	}
	if done.Kept, err = setAside(done.Path, now); err != nil {
		return done, err
	}
	return done, os.Rename(ready, done.Path)
}

// behindLinks returns where a path leads, even if there is no longer a file there.
func behindLinks(path string) string {
	const maxLinks = 40 // as Linux has it
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

// requireUnused takes a lock that no connection of any process may share, and lets it go.
// A damaged file passes, since that is what a restore is for.
func requireUnused(ctx context.Context, path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := mayOpen(path, os.O_RDWR); err != nil {
		return err
	}
	db := sqlitePool(path, "_pragma=locking_mode(exclusive)", 1)
	defer db.Close()
	switch _, err := db.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`); {
	case isLocked(err):
		return fmt.Errorf("%s is in use; stop the bot first", path)
	case err != nil && sqliteCode(err) != sqlite3.SQLITE_NOTADB && sqliteCode(err) != sqlite3.SQLITE_CORRUPT:
		return fmt.Errorf("could not tell whether %s is in use: %w", path, err)
	}
	return nil
}

// mayOpen gives a clearer error than SQLite would.
func mayOpen(path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0)
	if errors.Is(err, fs.ErrPermission) {
		return cureFile(path, err)
	} else if err != nil {
		return err
	}
	return file.Close()
}

// prepareCopy checks a backup, and makes of it a database that is ready to be played on.
func prepareCopy(ctx context.Context, from, to string, now time.Time) (closed int, err error) {
	if err := mayOpen(from, os.O_RDONLY); err != nil {
		return 0, err
	}
	if err := Backup(ctx, from, to); err != nil {
		return 0, fmt.Errorf("it cannot be read as a backup: %w", err)
	}
	db := sqlitePool(to, writerOptions, 1)
	version, _, err := sqliteVersion(session{ctx: ctx, db: db})
	if err == nil && version == 0 {
		err = errors.New("it holds no games, so it is not a backup of Recess")
	} else if err == nil {
		err = migrate(ctx, db, goose.DialectSQLite3, "sqlite", latestVersion())
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return 0, err
	}
	s, err := Open(ctx, to, slog.New(slog.DiscardHandler))
	if err != nil {
		return 0, err
	}
	err = s.write(ctx, func(q session) error {
		closed, err = q.closeRunning(now)
		return err
	})
	return closed, errors.Join(err, s.Close())
}

func (q session) closeRunning(now time.Time) (closed int, err error) {
	running, err := column[games.MatchID](q, `SELECT id FROM matches WHERE deadline IS NOT NULL`)
	if err != nil {
		return 0, err
	}
	for _, id := range running {
		m, err := q.load(id)
		if errors.Is(err, ErrDamaged) {
			continue // it cannot time out either
		} else if err != nil {
			return 0, err
		}
		m.End(games.Result{Ending: games.Restored})
		m.Note(board.Restored{})
		if err := q.save(m, now); err != nil {
			return 0, err
		}
		closed++
	}
	return closed, nil
}

// matchMode keeps a group's right to the database. It gives others none, whatever a copy by hand has left.
func matchMode(file, path string) error {
	old, err := os.Stat(path)
	if err != nil {
		return nil // there is none to match
	}
	return os.Chmod(file, old.Mode().Perm()&0o060|0o600)
}

// setAside renames a database, and its log with it, which would damage any other.
func setAside(path string, now time.Time) (kept string, err error) {
	aside := fmt.Sprintf("%s.replaced-%s.bak", path, now.Format(timeInName))
	for _, suffix := range []string{"", "-wal", "-shm"} {
		switch err := os.Rename(path+suffix, aside+suffix); {
		case err == nil && suffix == "":
			kept = aside
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return kept, err
		}
	}
	return kept, nil
}
