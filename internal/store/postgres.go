package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"recess/games"
)

const (
	// migrationLock is an advisory lock's key. Users' locks are their IDs, which are positive, and their aliases.
	migrationLock = -0x726563657373

	codeNotAllowed = "42501"
	codeTooMany    = "53300"
	codeReadOnly   = "25006"
)

// postgresPool keeps nothing on a connection from one transaction to the next: no setting,
// lock or prepared statement. So it works behind a PgBouncer in transaction mode.
func postgresPool(url string) (db *pool, name string, err error) {
	return newPool(url, pgx.QueryExecModeCacheDescribe)
}

// isDirect reports whether db is connected to PostgreSQL itself. A pooler greets its clients with a process ID of its own making.
func isDirect(ctx context.Context, db *sql.DB) (direct bool) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.Raw(func(raw any) error { // on a failure, the way that always works stays
		var serving int64
		own := raw.(*stdlib.Conn).Conn()
		err := own.QueryRow(ctx, `SELECT pg_backend_pid()`).Scan(&serving)
		direct = err == nil && serving == int64(own.PgConn().PID())
		return err
	})
	return direct
}

// newPool sends statements in the given mode, unless the URL names one.
func newPool(url string, mode pgx.QueryExecMode) (db *pool, name string, err error) {
	config, err := pgx.ParseConfig(url)
	// A raw @ / ? or # in the password leaves the rest of it in another
	// part. That and pgx's own error could both put the password in the log.
	if err != nil || hasStrayAt(url) {
		return nil, "", errors.New("the URL is not of the form postgres://user:password@host:port/database; " +
			"percent-encode any special characters in it, and any other @ as %40")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 4*time.Second)
	if !strings.Contains(url, "default_query_exec_mode") {
		config.DefaultQueryExecMode = mode
	}
	size, err := strconv.Atoi(cmp.Or(config.RuntimeParams["pool_max_conns"], strconv.Itoa(postgresConnections)))
	if delete(config.RuntimeParams, "pool_max_conns"); err != nil || size < 2 {
		return nil, "", errors.New("pool_max_conns must be 2 or more, since a migration takes two")
	}
	db = &pool{DB: stdlib.OpenDB(*config), size: size}
	db.resize(size)
	db.SetConnMaxIdleTime(time.Minute) // so that a small server has room for pg_dump
	return db, fmt.Sprintf("%s:%d/%s", config.Host, config.Port, config.Database), nil
}

// hasStrayAt reports whether url has an @ other than the one before its host.
func hasStrayAt(url string) bool {
	_, rest, _ := strings.Cut(url, "://")
	user, host, found := strings.Cut(rest, "@")
	return found && (strings.ContainsAny(user, "/?#") || strings.Contains(host, "@"))
}

// openPostgres brings the schema at url up to date.
func openPostgres(ctx context.Context, url string, log *slog.Logger) (*Store, error) {
	connections, name, err := postgresPool(url)
	if err != nil {
		return nil, err
	}
	db := connections.DB
	version, err := postgresVersion(ctx, db)
	// Halfway through another instance's first migration, it can look foreign.
	if err == nil && version < latestVersion() || errors.Is(err, errForeign) {
		version, err = migratePostgres(ctx, db)
	}
	if err != nil {
		return nil, errors.Join(curePostgres(err), db.Close())
	}
	log.Info("opened the PostgreSQL database", "database", name, "new", version == 0)
	if isDirect(ctx, db) {
		// Prepared statements spare the server planning each one afresh.
		_ = db.Close()
		if connections, _, err = newPool(url, pgx.QueryExecModeCacheStatement); err != nil {
			return nil, err
		}
	}
	return &Store{readers: connections.DB, writer: connections.DB, pool: connections}, nil
}

// migratePostgres returns the version that it found. Instances that start
// together queue on a lock, which a transaction holds meanwhile.
func migratePostgres(ctx context.Context, db *sql.DB) (int64, error) {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return 0, err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, migrationLock); err != nil {
		return 0, err
	}
	version, err := postgresVersion(ctx, db)
	if err != nil || version == latestVersion() {
		return version, err
	}
	return version, migrate(ctx, db, goose.DialectPostgres, "postgres", latestVersion())
}

func postgresVersion(ctx context.Context, db *sql.DB) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, reachLimit)
	defer cancel()
	q := session{ctx: ctx, db: db}
	tables, err := postgresTables(q)
	if err != nil {
		return 0, err
	}
	return schemaVersion(q, tables)
}

// postgresCode returns the SQLSTATE of err, if the server sent it.
func postgresCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// curePostgres adds what to do about an error at start-up.
func curePostgres(err error) error {
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	switch {
	case unreachable, errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w; check that the server is up, and the user, password and database name", err)
	case postgresCode(err) == codeNotAllowed:
		return fmt.Errorf("%w; make this user the owner of the database", err)
	case postgresCode(err) == codeReadOnly:
		return fmt.Errorf("%w; name the primary server, and a database that is not read-only", err)
	}
	return err
}

func postgresTables(q session) ([]string, error) {
	return column[string](q, `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`)
}

// transact makes one change on PostgreSQL.
func (s *Store) transact(ctx context.Context, change func(session) error) error {
	tx, err := s.pool.begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback() // does nothing after a commit
	// An instance that loses power in the middle of a save would otherwise
	// keep its rows locked, and the sweep behind them, for hours.
	if _, err := tx.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = '10s'`); err != nil {
		return err
	}
	if err := change(s.session(ctx, tx)); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return fmt.Errorf("%w: %w", ErrUnsure, err)
	}
	return nil
}

// lock makes transactions that read and then write a user's rows take turns,
// until the end of this one. Several users must be locked in order of ID.
// SQLite has one writer, and needs nothing.
func (q session) lock(user games.UserID) error {
	if q.sqlite {
		return nil
	}
	return q.exec(`SELECT pg_advisory_xact_lock($1)`, user)
}
