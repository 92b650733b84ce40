package database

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

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// syncOptions are for each connection that may copy the write-ahead log into the file.
	// With that log, NORMAL survives any crash of the process.
	// A power cut can cost the commits since the last flush, but does not damage the file.
	syncOptions = "&_synchronous=NORMAL" +
		// On macOS an ordinary fsync leaves the data in the drive's cache. Other systems ignore this.
		"&_pragma=checkpoint_fullfsync(on)"
	writerOptions = "_txlock=immediate&_journal_mode=WAL" + syncOptions +
		// A move rewrites a few whole pages, so pages of half the usual size make it cheaper.
		"&_pragma=page_size(2048)" +
		// Zero deleted rows, so that tokens and forgotten users leave the file.
		// This misses a stale copy that a row has left in the unused part of a page, when it moved to another.
		"&_pragma=secure_delete(on)" +
		// The commit that takes the log past this many pages copies it into the file, and every move waits for the
		// disk meanwhile. In a crowd, SQLite's 1,000 pages would fill several times a second.
		"&_pragma=wal_autocheckpoint(8000)" +
		"&_pragma=journal_size_limit(16777216)&_pragma=temp_store(memory)"
	checkpointOptions = "mode=rw" + syncOptions
	readerOptions     = "mode=ro&_busy_timeout=2000"

	sqliteReaders   = 4
	checkpointTries = 10

	fileNameTime = "20060102T150405.000"
)

func openSQLite(ctx context.Context, path string, log *slog.Logger) (*DB, error) {
	db, err := newSQLite(path, os.O_RDWR|os.O_CREATE, log)
	if err != nil {
		return nil, err
	}
	err = db.migrateSQLite(ctx, db.file.path, log)
	if err == nil {
		limited, cancel := context.WithTimeout(ctx, startupTimeout)
		defer cancel()
		err = whileLocked.Do(limited, db.file.startWatching)
	}
	if err != nil {
		closeErr := db.Close()
		return nil, errors.Join(fmt.Errorf("%s: %w", db.file.path, withSQLiteAdvice(err)), closeErr)
	}
	db.writerRunning.Go(db.runWriter)
	return db, nil
}

// newSQLite opens the file with the given flag of [os.OpenFile]. The store's writer is not running yet.
func newSQLite(path string, flag int, log *slog.Logger) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Creating the file here makes it private, and gives a clearer error than SQLite's.
	file, err := os.OpenFile(path, flag, 0o600)
	if err != nil {
		return nil, withFileAdvice(path, err)
	}
	path = resolveSymlinks(path) // SQLite puts its write-ahead log beside the real file

	db := &DB{
		readers: sqlitePool(path, readerOptions, sqliteReaders),
		writer:  sqlitePool(path, writerOptions, 1),
		jobs:    make(chan *job),
		closed:  make(chan struct{}),
	}
	db.file = &watchedFile{
		path:         path,
		writer:       db.writer,
		checkpointer: sqlitePool(path, checkpointOptions, 1),
		log:          log,
		handle:       file,
	}
	return db, nil
}

// closeSQLite stops the writer, and closes every connection and the file.
func (db *DB) closeSQLite() error {
	close(db.closed)
	db.writerRunning.Wait()
	watchErr := db.file.stopWatching()
	readersErr := db.readers.Close()
	// Close the writer's connection last, so that SQLite copies the write-ahead log into the file.
	writerErr := db.writer.Close()
	handleErr := db.file.handle.Close()
	return errors.Join(watchErr, readersErr, writerErr, handleErr)
}

// sqliteVersion returns the schema's version, and whether the file has no table at all.
func sqliteVersion(q Session) (version int64, isNew bool, err error) {
	tables, err := Column[string](q, `SELECT name FROM sqlite_schema WHERE type = 'table'`)
	if err != nil {
		return 0, false, err
	}
	if len(tables) > 0 && !hasVersionTable(tables) {
		return 0, false, errForeign
	}
	version, err = schemaVersion(q, tables)
	return version, len(tables) == 0, err
}

// resolveSymlinks follows path until it is not a symbolic link.
// Unlike filepath.EvalSymlinks, it works when the last link's target does not exist.
func resolveSymlinks(path string) string {
	const maxLinks = 40 // Linux's own limit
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

// withFileAdvice adds what to do about a database file that cannot be opened or created.
func withFileAdvice(path string, err error) error {
	advice := ownerAdvice(path)
	if advice != "" && errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return fmt.Errorf("%w; name a file in a folder that exists and that this user may write to", err)
}

// sqlitePool returns a pool of up to size connections to the file at an absolute path.
func sqlitePool(absolute, options string, size int) *sql.DB {
	// A URI's path starts with a slash, even before a Windows drive letter.
	path := "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")
	uri := url.URL{Scheme: "file", Path: path, RawQuery: options}
	db := sql.OpenDB(stmtCacheConnector(uri.String()))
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

func isCorrupt(err error) bool {
	code := sqliteCode(err)
	return code == sqlite3.SQLITE_NOTADB || code == sqlite3.SQLITE_CORRUPT
}

// withSQLiteAdvice adds what to do about an error at start-up. It advises a restore only
// for a damaged file, because restoring over an intact one would lose games.
func withSQLiteAdvice(err error) error {
	switch {
	case sqliteCode(err) == sqlite3.SQLITE_OK:
		return err
	case isCorrupt(err):
		return fmt.Errorf("%w; put a backup there with recess restore, or name another file", err)
	case isLocked(err):
		return fmt.Errorf("%w; close the program that has it locked", err)
	}
	return fmt.Errorf("%w; this user must be able to write to the file, its -wal and -shm files and its folder, "+
		"and the disk must have room", err)
}

// EmptyLog copies SQLite's write-ahead log into the file and empties it, because the log holds
// earlier versions of deleted rows. If a long read blocks that, it gives up without an error.
// Later writes then overwrite the log.
func (db *DB) EmptyLog(ctx context.Context) error {
	if !db.IsSQLite() {
		return nil
	}
	for range checkpointTries {
		complete, err := checkpoint(ctx, db.writer, "TRUNCATE")
		if err != nil || complete {
			return err
		}
		time.Sleep(lockRetry)
	}
	return nil
}

// checkpoint copies the write-ahead log into the file, in one of SQLite's checkpoint modes.
// It reports false if another connection kept it from finishing.
func checkpoint(ctx context.Context, db *sql.DB, mode string) (complete bool, err error) {
	var (
		blocked                 bool
		logFrames, copiedFrames int64
	)
	row := db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(`+mode+`)`)
	if err := row.Scan(&blocked, &logFrames, &copiedFrames); err != nil {
		return false, err
	}
	return !blocked && copiedFrames == logFrames, nil
}
