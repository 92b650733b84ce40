package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// With a write-ahead log, synchronous=NORMAL survives any crash of the
	// process; a power cut can cost the commits since the last flush, but not the file.
	// Deleted rows are zeroed, so that tokens and forgotten users leave the file.
	// A move rewrites a few whole pages, which costs less at half their usual size.
	writerOptions = "_txlock=immediate&_journal_mode=WAL&_synchronous=NORMAL&_pragma=page_size(2048)" +
		"&_pragma=secure_delete(on)&_pragma=journal_size_limit(16777216)&_pragma=temp_store(memory)"
	moverOptions  = "mode=rw&_synchronous=NORMAL"
	readerOptions = "mode=ro&_busy_timeout=2000"

	sqliteReaders   = 4
	checkpointTries = 10

	timeInName = "20060102T150405.000"
)

func openSQLite(ctx context.Context, path string, log *slog.Logger) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Creating the file here makes it private, and gives a clearer error than SQLite's.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, cureFile(path, err)
	}
	path = behindLinks(path) // which is where SQLite puts its log

	s := &Store{
		readers: sqlitePool(path, readerOptions, sqliteReaders),
		writer:  sqlitePool(path, writerOptions, 1),
		jobs:    make(chan job),
		closed:  make(chan struct{}),
	}
	s.file = &watchedFile{path: path, writer: s.writer, mover: sqlitePool(path, moverOptions, 1), log: log, handle: file}
	if err = s.prepareSQLite(ctx, path, log); err == nil {
		limited, cancel := context.WithTimeout(ctx, reachLimit)
		defer cancel()
		err = whileLocked(limited, s.file.watch)
	}
	s.writing.Go(s.runWriter)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, cureSQLite(err)), s.Close())
	}
	return s, nil
}

// prepareSQLite judges the file through a reader, so that one it refuses stays untouched.
func (s *Store) prepareSQLite(ctx context.Context, path string, log *slog.Logger) error {
	version, isNew, err := sqliteVersion(s.read(ctx))
	switch {
	case err != nil:
		return err
	case version > 0 && version < latestVersion():
		aside := fmt.Sprintf("%s.v%d-%s.bak", path, version, time.Now().Format(timeInName))
		if err := Backup(ctx, path, aside); err != nil {
			return fmt.Errorf("copying it aside before the upgrade: %w", err)
		}
		log.Info("copied the database aside before upgrading it", "copy", aside)
	}
	if version < latestVersion() {
		if err := migrate(ctx, s.writer, goose.DialectSQLite3, "sqlite", latestVersion()); err != nil {
			return err
		}
	}
	log.Info("opened the SQLite database", "path", path, "new", isNew)
	return s.tended.load(s.session(ctx, s.writer))
}

// sqliteVersion returns the schema's version, and whether the file has no table at all.
func sqliteVersion(q session) (version int64, isNew bool, err error) {
	tables, err := column[string](q, `SELECT name FROM sqlite_schema WHERE type = 'table'`)
	if err != nil {
		return 0, false, err
	}
	if len(tables) > 0 && !hasVersionTable(tables) {
		return 0, false, errForeign
	}
	version, err = schemaVersion(q, tables)
	return version, len(tables) == 0, err
}

func cureFile(path string, err error) error {
	if owner := otherOwner(path); owner != "" && errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w; %s", err, owner)
	}
	return fmt.Errorf("%w; name a file in a folder that exists and that this user may write to", err)
}

func sqlitePool(absolute, options string, size int) *sql.DB {
	// A URI's path starts with a slash, even before a Windows drive letter.
	path := "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")
	db := sql.OpenDB(preparingConnector((&url.URL{Scheme: "file", Path: path, RawQuery: options}).String()))
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

// sqliteCode returns SQLite's primary result code for err, which is OK if err is not SQLite's.
func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

func isLocked(err error) bool { return sqliteCode(err) == sqlite3.SQLITE_BUSY }

// cureSQLite adds what to do about an error at start-up. Only a damaged file
// calls for a backup: restoring over a sound one would lose games.
func cureSQLite(err error) error {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_OK:
		return err
	case sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT:
		return fmt.Errorf("%w; put a backup there with recess restore, or name another file", err)
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("%w; close the program that has it locked", err)
	}
	return fmt.Errorf("%w; this user must be able to write to the file, its -wal and -shm files and its folder, "+
		"and the disk must have room", err)
}

// emptyLog moves SQLite's write-ahead log, which holds earlier versions of
// rows, into the file. If a long reader is in the way the log stays, and is
// overwritten in the ordinary course.
func (s *Store) emptyLog(ctx context.Context) error {
	if !s.onSQLite() {
		return nil
	}
	for range checkpointTries {
		var (
			inTheWay      bool
			logged, moved int
		)
		err := s.writer.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&inTheWay, &logged, &moved)
		if err != nil || !inTheWay {
			return err
		}
		time.Sleep(lockRetry)
	}
	return nil
}
