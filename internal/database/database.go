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
	"time"
)

// ErrUnsure is a fault in the middle of a commit, which may have gone through.
var ErrUnsure = errors.New("the commit was not confirmed")

// startupTimeout is how long each check of the database may take at start-up.
const startupTimeout = 5 * time.Second

// A DB is an open database. It is safe for concurrent use.
type DB struct {
	pool *pool // only on PostgreSQL

	// These are used only on SQLite, where one goroutine makes every write. See writer.go.
	readers, writer *sql.DB
	file            *watchedFile
	jobs            chan *job
	writerRunning   sync.WaitGroup
	closed          chan struct{}
	closeOnce       sync.Once
}

// Open opens the database at url, a SQLite file'db path or a postgres:// URL,
// brings its schema up to date and checks that it takes a write.
func Open(ctx context.Context, url string, log *slog.Logger) (*DB, error) {
	open := openSQLite
	withAdvice := withSQLiteAdvice
	if IsPostgres(url) {
		open = openPostgres
		withAdvice = withPostgresAdvice
	}
	db, err := open(ctx, url, log)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	if err := db.Check(ctx); err != nil {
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

// Check reports whether the database takes a write, which a locked, full or
// read-only one does not.
func (db *DB) Check(ctx context.Context) error {
	return db.Exec(ctx, `INSERT INTO health_checks (id, at) VALUES (1, $1)
		ON CONFLICT (id) DO UPDATE SET at = excluded.at`, time.Now().UnixMilli())
}
