// Package store keeps matches and records in SQLite or PostgreSQL. The same
// SQL serves both; what differs is in sqlite.go and postgres.go.
package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"recess/games"
	"recess/internal/fifo"
)

// The errors that callers act on. Any other is a fault.
var (
	ErrNotFound = errors.New("no such match")
	// ErrConflict means that another write came first: load again and start over.
	ErrConflict = errors.New("the match changed meanwhile")
	// ErrDuplicate means that the interaction has made its write already.
	ErrDuplicate = errors.New("the interaction was delivered before")
	// ErrUnsure is a fault in the middle of a commit, which may have gone through.
	ErrUnsure = errors.New("the commit was not confirmed")
	// ErrDamaged means that one match cannot be read, although the database works.
	ErrDamaged = errors.New("the stored match is damaged")
)

// startupTimeout is how long each check of the database may take at start-up.
const startupTimeout = 5 * time.Second

// A ServerID names a Discord server. It is 0 in direct messages.
type ServerID int64

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	// OnFinish, if it is set, is called for each match that this store has put into
	// someone's record, once that is committed. Set it before the first save.
	OnFinish func(games.Game)

	// On PostgreSQL, readers and writer are both pool.DB.
	readers *sql.DB
	writer  *sql.DB

	// These are used only on PostgreSQL.
	pool       *pool
	matchLocks fifo.Locks

	// These are used only on SQLite, where one goroutine makes every write. See writer.go.
	file          *watchedFile
	jobs          chan *job
	writerRunning sync.WaitGroup
	closed        chan struct{}
	closeOnce     sync.Once
}

// Open opens the database at url, a SQLite file's path or a postgres:// URL,
// brings its schema up to date and checks that it takes a write.
func Open(ctx context.Context, url string, log *slog.Logger) (*Store, error) {
	open := openSQLite
	withAdvice := withSQLiteAdvice
	if IsPostgres(url) {
		open = openPostgres
		withAdvice = withPostgresAdvice
	}
	s, err := open(ctx, url, log)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	if err := s.Check(ctx); err != nil {
		closeErr := s.Close()
		return nil, errors.Join(withAdvice(err), closeErr)
	}
	return s, nil
}

// IsPostgres reports whether url names a PostgreSQL database. Any other is the path of a SQLite file.
func IsPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

func (s *Store) onSQLite() bool { return s.jobs != nil }

// Close closes the database. It may be called more than once.
func (s *Store) Close() error {
	if !s.onSQLite() {
		return s.pool.Close()
	}
	var err error
	s.closeOnce.Do(func() { err = s.closeSQLite() })
	return err
}

// Check reports whether the database takes a write, which a locked, full or
// read-only one does not.
func (s *Store) Check(ctx context.Context) error {
	return s.exec(ctx, `INSERT INTO health_checks (id, at) VALUES (1, $1)
		ON CONFLICT (id) DO UPDATE SET at = excluded.at`, time.Now().UnixMilli())
}
