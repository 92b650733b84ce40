package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// syncOptions put each commit on the disk before it returns, so what has been answered survives a power cut.
	// On macOS an ordinary fsync leaves the data in the drive's cache. Other systems ignore fullfsync.
	syncOptions = "&_synchronous=FULL&_pragma=fullfsync(on)"

	writerOptions = "_txlock=immediate&_journal_mode=WAL" + syncOptions +
		// A move rewrites a few whole pages, so pages of half the usual size make it cheaper.
		"&_pragma=page_size(2048)" +
		// Zero deleted rows, so that tokens and forgotten users leave the file.
		"&_pragma=secure_delete(on)" +
		// The commit that takes the log past this many pages copies it into the file, and every move waits for the
		// disk meanwhile. In a crowd, SQLite's 1,000 pages would fill several times a second.
		"&_pragma=wal_autocheckpoint(8000)" +
		"&_pragma=journal_size_limit(16777216)&_pragma=temp_store(memory)"
	checkpointOptions = "mode=rw" + syncOptions
	soleOptions       = "mode=rw&_txlock=immediate&_pragma=locking_mode(exclusive)&_pragma=secure_delete(on)" + syncOptions
	readerOptions     = "mode=ro&_busy_timeout=2000"

	sqliteReaders = 4
)

func openSQLite(ctx context.Context, at Location, log *slog.Logger) (*DB, error) {
	copies, err := CopiesOf(at)
	if err != nil {
		return nil, err
	}
	path := copies.database
	if err := cmp.Or(copies.requireNotLost(), requireOwnFolder(path)); err != nil {
		return nil, err
	}
	isNew := sizeOf(path) == 0
	if err := makePrivate(path); err != nil {
		return nil, withFileAdvice(path, err)
	}
	if err := prepareSchema(ctx, copies, log); err != nil {
		return nil, fmt.Errorf("%s: %w", path, withSQLiteAdvice(err))
	}
	db, err := newSQLite(path, log)
	if err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	if err := whileLocked.Do(limited, db.file.startWatching); err != nil {
		closeErr := db.Close()
		return nil, errors.Join(fmt.Errorf("%s: %w", path, withSQLiteAdvice(err)), closeErr)
	}
	db.scrubsAtClose = true
	db.writerRunning.Go(db.runWriter)
	log.Info("opened the SQLite database", "path", path, "new", isNew)
	return db, os.RemoveAll(workFolder(path))
}

// newSQLite opens the file at a real path. Its writer is not running yet.
func newSQLite(path string, log *slog.Logger) (*DB, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0) // which gives a clearer error than SQLite's
	if err != nil {
		return nil, withFileAdvice(path, err)
	}
	db := &DB{
		log:     log,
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

// closeSQLite clears any leftovers, stops the writer, and closes every connection and the file.
func (db *DB) closeSQLite() error {
	var scrubErr error
	if db.scrubsAtClose {
		scrubErr = db.scrub(context.Background())
	}
	close(db.closed)
	db.writerRunning.Wait()
	watchErr := db.file.stopWatching()
	readersErr := db.readers.Close()
	// Close the writer's connection last, so that SQLite copies the write-ahead log into the file.
	writerErr := db.writer.Close()
	handleErr := db.file.handle.Close()
	return errors.Join(scrubErr, watchErr, readersErr, writerErr, handleErr)
}

// sqliteVersion returns the schema's version, which is 0 for a new file.
func sqliteVersion(q Session) (int64, error) {
	tables, err := Column[string](q, `SELECT name FROM sqlite_schema WHERE type = 'table'`)
	if err != nil {
		return 0, err
	}
	if len(tables) > 0 && !hasVersionTable(tables) {
		return 0, errForeign
	}
	return schemaVersion(q, tables)
}

// openReadOnly returns a connection that changes nothing, in the file or beside it.
func openReadOnly(path string) *sql.DB {
	if !exists(path + "-wal") {
		// With no log, nothing has the database open. An ordinary reader would make an empty log.
		return sqlitePool(path, readerOptions+"&immutable=1", 1)
	}
	return sqlitePool(path, readerOptions, 1)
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

// withSQLiteAdvice adds what to do about an error at start-up. It advises a restore only
// for a damaged file, because restoring over an intact one would lose games.
func withSQLiteAdvice(err error) error {
	switch {
	case isCorrupt(err):
		return fmt.Errorf("%w; %s; or name another file", err, restoreAdvice)
	case sqliteCode(err) == sqlite3.SQLITE_OK:
		return err
	case isLocked(err):
		return fmt.Errorf("%w; close the program that has it locked", err)
	}
	return fmt.Errorf("%w; this user must be able to write to the file, its -wal and -shm files and its folder, "+
		"and the disk must have room", err)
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
