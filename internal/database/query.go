package database

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/jmoiron/sqlx"
)

// A querier is a pool, a connection or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// A Session runs the statements of one call.
type Session struct {
	SQLite bool // or else it is PostgreSQL

	ctx context.Context
	db  querier
	of  *DB // which is told of damage; nil for a connection that no DB owns
}

func (db *DB) session(ctx context.Context, q querier) Session {
	if db.IsSQLite() {
		// Do not let ctx cancel a statement. One on a local file is over in
		// microseconds, and watching for a cancellation costs goroutines.
		ctx = context.WithoutCancel(ctx)
	}
	return Session{ctx: ctx, db: q, of: db, SQLite: db.IsSQLite()}
}

// Read returns a session for queries outside a transaction.
func (db *DB) Read(ctx context.Context) Session {
	if db.IsSQLite() {
		return db.session(ctx, db.readers)
	}
	return db.session(ctx, db.pool)
}

// Write runs change in a transaction, and commits it unless change fails.
// On SQLite every other write waits meanwhile, so change must do nothing slow.
func (db *DB) Write(ctx context.Context, change func(Session) error) error {
	if db.IsSQLite() {
		return db.writeSQLite(ctx, change)
	}
	err := db.writePostgres(ctx, change)
	if postgresCode(err) == codeReadOnly {
		// Reconnect. A connection can stay read-only after the server has recovered or failed over.
		db.pool.closeIdle()
	}
	return err
}

// Exec runs one statement that writes, in a transaction of its own.
func (db *DB) Exec(ctx context.Context, query string, args ...any) error {
	return db.Write(ctx, func(q Session) error { return q.Exec(query, args...) })
}

// Exec runs a statement.
func (q Session) Exec(query string, args ...any) error {
	_, err := q.db.ExecContext(q.ctx, query, args...)
	return q.of.noticeDamage(err)
}

// ExecCount runs a statement and returns how many rows it changed.
func (q Session) ExecCount(query string, args ...any) (int64, error) {
	result, err := q.db.ExecContext(q.ctx, query, args...)
	if err != nil {
		return 0, q.of.noticeDamage(err)
	}
	return result.RowsAffected()
}

// ExecOrFail runs a statement, and returns errNoChange if it changed no row.
func (q Session) ExecOrFail(errNoChange error, query string, args ...any) error {
	changed, err := q.ExecCount(query, args...)
	if err == nil && changed == 0 {
		return errNoChange
	}
	return err
}

// Each calls scan for every row of a query.
func (q Session) Each(scan func(*sql.Rows) error, query string, args ...any) error {
	return q.query(func(rows *sql.Rows) error {
		for rows.Next() {
			if err := scan(rows); err != nil {
				return err
			}
		}
		return nil
	}, query, args...)
}

func (q Session) query(read func(*sql.Rows) error, query string, args ...any) error {
	rows, err := q.db.QueryContext(q.ctx, query, args...)
	if err != nil {
		return q.of.noticeDamage(err)
	}
	defer rows.Close()
	return q.of.noticeDamage(cmp.Or(read(rows), rows.Err()))
}

// Column returns the one column of a query.
func Column[T any](q Session, query string, args ...any) ([]T, error) {
	var values []T
	err := q.Each(func(rows *sql.Rows) error {
		values = append(values, *new(T))
		return rows.Scan(&values[len(values)-1])
	}, query, args...)
	return values, err
}

// Value returns the one value of a query, or the zero value if the query finds no row.
func Value[T any](q Session, query string, args ...any) (T, error) {
	var v T
	err := q.Each(func(rows *sql.Rows) error { return rows.Scan(&v) }, query, args...)
	return v, err
}

// Rows returns a struct for each row of a query. A column fills the field that has its name, in lower case.
func Rows[T any](q Session, query string, args ...any) (all []T, err error) {
	err = q.query(func(rows *sql.Rows) error { return sqlx.StructScan(rows, &all) }, query, args...)
	return all, err
}

// Row is Rows for a query that finds one row at most. It returns the zero value if there is none.
func Row[T any](q Session, query string, args ...any) (T, error) {
	all, err := Rows[T](q, query, args...)
	return append(all, *new(T))[0], err
}
