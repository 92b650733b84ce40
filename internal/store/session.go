package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"recess/games"
)

// A querier is a pool, a connection or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// A session runs the statements of one call to the store.
type session struct {
	ctx    context.Context
	db     querier
	sqlite bool
	// finished collects the games for [Store.OnFinish]. It is nil outside a transaction, where no match can end.
	finished *[]games.Game
}

func (s *Store) session(ctx context.Context, db querier) session {
	if s.onSQLite() {
		// Do not let ctx cancel a statement. One on a local file is over in
		// microseconds, and watching for a cancellation costs goroutines.
		ctx = context.WithoutCancel(ctx)
	}
	return session{ctx: ctx, db: db, sqlite: s.onSQLite()}
}

// read returns a session for queries outside a transaction.
func (s *Store) read(ctx context.Context) session {
	if s.onSQLite() {
		return s.session(ctx, s.readers)
	}
	return s.session(ctx, s.pool)
}

// write runs change in a transaction, and commits it unless change fails.
func (s *Store) write(ctx context.Context, change func(session) error) error {
	var finished []games.Game
	err := s.transact(ctx, func(q session) error {
		q.finished = &finished
		return change(q)
	})
	if err == nil && s.OnFinish != nil {
		for _, game := range finished {
			s.OnFinish(game)
		}
	}
	return err
}

// transact is the part of write that differs by database.
func (s *Store) transact(ctx context.Context, change func(session) error) error {
	if s.onSQLite() {
		return s.writeSQLite(ctx, change)
	}
	err := s.writePostgres(ctx, change)
	if postgresCode(err) == codeReadOnly {
		// Reconnect. A connection can stay read-only after the server has recovered or failed over.
		s.pool.closeIdle()
	}
	return err
}

// exec runs one statement that writes, in a transaction of its own.
func (s *Store) exec(ctx context.Context, query string, args ...any) error {
	return s.write(ctx, func(q session) error { return q.exec(query, args...) })
}

func (q session) exec(query string, args ...any) error {
	_, err := q.db.ExecContext(q.ctx, query, args...)
	return err
}

// execCount runs a statement and returns how many rows it changed.
func (q session) execCount(query string, args ...any) (int64, error) {
	result, err := q.db.ExecContext(q.ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// execOrFail runs a statement, and returns errNoChange if it changed no row.
func (q session) execOrFail(errNoChange error, query string, args ...any) error {
	changed, err := q.execCount(query, args...)
	if err == nil && changed == 0 {
		return errNoChange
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

// value returns the one value of a query, or the zero value if the query finds no row.
func value[T any](q session, query string, args ...any) (T, error) {
	var v T
	err := q.each(func(rows *sql.Rows) error { return rows.Scan(&v) }, query, args...)
	return v, err
}

// nullUnless returns n if valid is true, and otherwise NULL. A NULL keeps a row out of a partial index.
func nullUnless[N ~int | ~int64](valid bool, n N) sql.NullInt64 {
	return sql.NullInt64{Int64: int64(n), Valid: valid}
}

// oneIf returns 1 for true and 0 for false, which is how both schemas store a flag.
func oneIf(flag bool) int {
	if flag {
		return 1
	}
	return 0
}

// idList returns a subquery, for use after IN, that yields the IDs in $1. Pass $1 through [encodeIDs].
// The statement's text is then the same for any number of IDs, so it is prepared only once.
func (q session) idList() string {
	if q.sqlite {
		return `(SELECT value FROM json_each($1))`
	}
	return `(SELECT CAST(value AS BIGINT) FROM json_array_elements_text($1))`
}

// encodeIDs returns ids as the JSON array that [session.idList] reads.
func encodeIDs[ID ~int64](ids []ID) string {
	encoded, _ := json.Marshal(ids) // numbers cannot fail
	return string(encoded)
}
