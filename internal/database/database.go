// Package database opens, migrates, copies and restores a SQLite file or a PostgreSQL
// database, and runs its transactions. The queries of the games are in package store.
package database

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// ErrUnsure is a fault in the middle of a commit, which may have gone through.
var ErrUnsure = errors.New("the commit was not confirmed")

// startupTimeout is how long each check of the database may take at start-up.
const startupTimeout = 5 * time.Second

// A DB is an open database. It is safe for concurrent use.
type DB struct {
	log     *slog.Logger
	corrupt atomic.Bool // some statement has found the file damaged

	pool *pool // only on PostgreSQL

	// These are used only on SQLite, where one goroutine makes the store's writes. See writer.go.
	readers, writer *sql.DB
	file            *watchedFile
	jobs            chan *job
	writerRunning   sync.WaitGroup
	closed          chan struct{}
	scrubsAtClose   bool
	closeOnce       sync.Once
}

// A Location says where a database is, and where its copies go.
type Location struct {
	URL       string // a SQLite file's path, or a postgres:// URL
	BackupDir string // or empty, for the folder backups beside the file
}

// Open opens a database, brings its schema up to date and checks that it takes a write.
// It makes a SQLite file that is missing, unless that has copies.
func Open(ctx context.Context, at Location, log *slog.Logger) (*DB, error) {
	open, withAdvice := openSQLite, withSQLiteAdvice
	if IsPostgres(at.URL) {
		open, withAdvice = openPostgres, withPostgresAdvice
	}
	db, err := open(ctx, at, log)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	if err := db.checkWrite(ctx); err != nil {
		closeErr := db.Close()
		return nil, errors.Join(withAdvice(err), closeErr)
	}
	return db, nil
}

// IsPostgres reports whether url names a PostgreSQL database. Any other is the path of a SQLite file.
func IsPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

// IsSQLite reports whether db is a SQLite file.
func (db *DB) IsSQLite() bool { return db.pool == nil }

// Close closes the database. It may be called more than once.
func (db *DB) Close() error {
	if !db.IsSQLite() {
		return db.pool.Close()
	}
	var err error
	db.closeOnce.Do(func() { err = db.closeSQLite() })
	return err
}

// Check reports whether the database is sound and takes a write, which a locked, full or read-only one does not.
func (db *DB) Check(ctx context.Context) error {
	err := db.checkWrite(ctx)
	if err == nil {
		err = db.Read(ctx).Exec(`SELECT 1 FROM matches LIMIT 1`)
	}
	if db.corrupt.Load() {
		return ErrCorrupt
	}
	return err
}

func (db *DB) checkWrite(ctx context.Context) error {
	return db.Exec(ctx, `INSERT INTO health_checks (id, at) VALUES (1, $1)
		ON CONFLICT (id) DO UPDATE SET at = excluded.at`, time.Now().UnixMilli())
}
