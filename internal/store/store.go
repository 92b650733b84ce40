// Package store keeps matches and records in SQLite or PostgreSQL. The same
// SQL serves both; what differs is in sqlite.go and postgres.go.
package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"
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

// reachLimit is how long a database has to show that it works, at start-up.
const reachLimit = 5 * time.Second

// A ServerID names a Discord server. It is 0 in direct messages.
type ServerID int64

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	readers *sql.DB
	writer  *sql.DB // the same pool as readers on PostgreSQL

	pool   *pool // that one, on PostgreSQL
	saving matchLocks

	// On SQLite, one goroutine makes every write. These are nil on PostgreSQL.
	tended  tended
	file    *watchedFile
	writing sync.WaitGroup
	jobs    chan job
	closed  chan struct{}
	close   sync.Once
}

// Open opens the database at url, a SQLite file's path or a postgres:// URL,
// brings its schema up to date and checks that it takes a write.
func Open(ctx context.Context, url string, log *slog.Logger) (*Store, error) {
	open, cure := openSQLite, cureSQLite
	if isPostgres(url) {
		open, cure = openPostgres, curePostgres
	}
	s, err := open(ctx, url, log)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, reachLimit)
	defer cancel()
	if err := s.Check(ctx); err != nil {
		return nil, errors.Join(cure(err), s.Close())
	}
	return s, nil
}

func isPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

func (s *Store) onSQLite() bool { return s.jobs != nil }

// Close closes the database. The writer goes last, so that SQLite folds its
// write-ahead log into the file.
func (s *Store) Close() error {
	if !s.onSQLite() {
		return s.pool.Close()
	}
	var err error
	s.close.Do(func() {
		close(s.closed)
		s.writing.Wait()
		err = errors.Join(s.file.close(), s.readers.Close(), s.writer.Close(), s.file.handle.Close())
	})
	return err
}

// Check reports whether the database takes a write, which a locked, full or
// read-only one does not.
func (s *Store) Check(ctx context.Context) error {
	return s.exec(ctx, `INSERT INTO health_checks (id, at) VALUES (1, $1)
		ON CONFLICT (id) DO UPDATE SET at = excluded.at`, time.Now().UnixMilli())
}

// A querier is a pool or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// A session runs statements for the length of one call to the store.
type session struct {
	ctx    context.Context
	db     querier
	sqlite bool
}

func (s *Store) session(ctx context.Context, db querier) session {
	if s.onSQLite() {
		// A statement on a local file is over in microseconds, and making it
		// cancellable costs goroutines.
		ctx = context.WithoutCancel(ctx)
	}
	return session{ctx: ctx, db: db, sqlite: s.onSQLite()}
}

func (s *Store) read(ctx context.Context) session {
	if s.onSQLite() {
		return s.session(ctx, s.readers)
	}
	return s.session(ctx, s.pool)
}

// write runs change in a transaction, and commits it unless change fails.
func (s *Store) write(ctx context.Context, change func(session) error) error {
	if s.onSQLite() {
		return s.submit(ctx, change)
	}
	err := s.transact(ctx, change)
	if postgresCode(err) == codeReadOnly {
		// A connection can stay read-only after the server has mended, or failed over.
		s.pool.renew()
	}
	return err
}

// exec runs one statement that writes.
func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	return s.write(ctx, func(q session) error { return q.exec(query, args...) })
}

func (q session) exec(query string, args ...any) error {
	_, err := q.db.ExecContext(q.ctx, query, args...)
	return err
}

// count runs a statement and returns how many rows it changed.
func (q session) count(query string, args ...any) (int64, error) {
	result, err := q.db.ExecContext(q.ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// must runs a statement, and returns otherwise if it changed no row.
func (q session) must(otherwise error, query string, args ...any) error {
	n, err := q.count(query, args...)
	if err == nil && n == 0 {
		return otherwise
	}
	return err
}

// each calls scan for every row of a query.
func (q session) each(scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := q.db.QueryContext(q.ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// column returns the one column of a query.
func column[T any](q session, query string, args ...any) ([]T, error) {
	var values []T
	err := q.each(func(rows *sql.Rows) error {
		values = append(values, *new(T))
		return rows.Scan(&values[len(values)-1])
	}, query, args...)
	return values, err
}

// value returns the one value of a query, or the zero value if it finds no row.
func value[T any](q session, query string, args ...any) (T, error) {
	var v T
	err := q.each(func(rows *sql.Rows) error { return rows.Scan(&v) }, query, args...)
	return v, err
}

// when returns n if it applies, and otherwise NULL, which keeps a row out of a partial index.
func when[N ~int | ~int64](applies bool, n N) sql.NullInt64 {
	return sql.NullInt64{Int64: int64(n), Valid: applies}
}

// listed follows IN, and stands for the IDs that [pack] has put in $1.
func (q session) listed() string {
	if q.sqlite {
		return `(SELECT value FROM json_each($1))`
	}
	return `(SELECT CAST(value AS BIGINT) FROM json_array_elements_text($1))`
}

func pack[ID ~int64](ids []ID) string {
	packed, _ := json.Marshal(ids) // numbers cannot fail
	return string(packed)
}
