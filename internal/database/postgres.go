package database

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
)

const (
	// migrationLock is the key of the advisory lock that a migration holds.
	// The only other keys are users' and servers' IDs, and the results of hashedID.
	migrationLock int64 = -0x726563657373

	// These are SQLSTATE codes.
	codeNoPrivilege        = "42501"
	codeTooManyConnections = "53300"
	codeReadOnly           = "25006"
)

// newPoolerSafePool returns a pool that works behind a PgBouncer in transaction mode. It keeps
// nothing on a connection from one transaction to the next: no setting, lock or prepared statement.
func newPoolerSafePool(url string) (db *pool, name string, err error) {
	return newPool(url, pgx.QueryExecModeCacheDescribe)
}

// isDirect reports whether db is connected to PostgreSQL itself, and not to a pooler.
// A pooler gives its clients a made-up process ID, which differs from that of the server's process.
// If the check fails, isDirect reports false, because what works behind a pooler works everywhere.
func isDirect(ctx context.Context, db *sql.DB) (direct bool) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.Raw(func(raw any) error {
		var serverPID int64
		pgxConn := raw.(*stdlib.Conn).Conn()
		err := pgxConn.QueryRow(ctx, `SELECT pg_backend_pid()`).Scan(&serverPID)
		direct = err == nil && serverPID == int64(pgxConn.PgConn().PID())
		return err
	})
	return direct
}

// newPool returns a pool that sends statements in the given mode, unless the URL names another.
// The name that it returns is for the log, and holds no password.
func newPool(url string, mode pgx.QueryExecMode) (db *pool, name string, err error) {
	config, err := parsePostgresURL(url)
	if err != nil {
		return nil, "", err
	}
	config.BuildContextWatcherHandler = newGracefulWatcher
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 4*time.Second)
	if !strings.Contains(url, "default_query_exec_mode") {
		config.DefaultQueryExecMode = mode
	}
	size, err := strconv.Atoi(cmp.Or(config.RuntimeParams["pool_max_conns"], strconv.Itoa(postgresConnections)))
	delete(config.RuntimeParams, "pool_max_conns") // PostgreSQL would refuse it as an unknown setting
	if err != nil || size < 2 {
		return nil, "", errors.New("pool_max_conns must be 2 or more, since a migration takes two")
	}
	db = &pool{DB: stdlib.OpenDB(*config), size: size}
	db.resize(size)
	db.SetConnMaxIdleTime(time.Minute) // so that a small server has room for pg_dump
	return db, fmt.Sprintf("%s:%d/%s", config.Host, config.Port, config.Database), nil
}

// openPostgres connects to the database, and brings its schema up to date.
func openPostgres(ctx context.Context, at Location, log *slog.Logger) (*DB, error) {
	connections, name, err := newPoolerSafePool(at.URL)
	if err != nil {
		return nil, err
	}
	db := connections.DB
	version, err := postgresVersion(ctx, db)
	outdated := err == nil && version < latestVersion()
	// Halfway through another instance's first migration, the database can look like another program's.
	// migratePostgres waits for that instance, and then looks again.
	if outdated || errors.Is(err, errForeign) {
		version, err = migratePostgres(ctx, db)
	}
	if err != nil {
		closeErr := db.Close()
		return nil, errors.Join(withPostgresAdvice(err), closeErr)
	}
	log.Info("opened the PostgreSQL database", "database", name, "new", version == 0)
	direct := isDirect(ctx, db)
	if direct {
		// Reconnect with prepared statements, so that the server does not plan each statement again.
		_ = db.Close()
		connections, _, err = newPool(at.URL, pgx.QueryExecModeCacheStatement)
		if err != nil {
			return nil, err
		}
	}
	return &DB{log: log, pool: connections}, nil
}

// migratePostgres brings the schema up to date, and returns the version that it had before.
// It holds an advisory lock meanwhile, so that instances that start together migrate one at a time.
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
	if err := migrate(ctx, db, goose.DialectPostgres, "postgres", latestVersion()); err != nil {
		return version, err
	}
	return version, revokeUnguarded(Session{ctx: ctx, db: db})
}

// revokeUnguarded takes from other roles every right to write, since row security
// does not keep them from emptying a table. It touches no table but Recess's own.
func revokeUnguarded(q Session) error {
	statements, err := Column[string](q, `SELECT DISTINCT format('REVOKE %s ON %s FROM %s CASCADE',
			privilege_type, pg_class.oid::regclass, coalesce(quote_ident(rolname), 'PUBLIC'))
		FROM pg_class CROSS JOIN aclexplode(relacl) LEFT JOIN pg_roles ON pg_roles.oid = grantee
		WHERE relname = ANY ($1) AND pg_table_is_visible(pg_class.oid) AND grantee <> relowner
			AND privilege_type <> 'SELECT'`,
		append([]string{"health_checks", goose.DefaultTablename, goose.DefaultTablename + "_id_seq"}, DataTables...))
	for _, statement := range statements {
		err = errors.Join(err, q.Exec(statement))
	}
	return err
}

var errNotOwner = errors.New("the tables are closed to all but their owner; connect as the owner of the database")

func postgresVersion(ctx context.Context, db *sql.DB) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	q := Session{ctx: ctx, db: db}
	tables, err := postgresTables(q)
	if err != nil {
		return 0, err
	}
	if hasVersionTable(tables) {
		// Row security would show another user an empty database, and no error.
		shutOut, err := Value[bool](q, `SELECT row_security_active($1)`, goose.DefaultTablename)
		if err != nil || shutOut {
			return 0, cmp.Or(err, errNotOwner)
		}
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

// withPostgresAdvice adds what to do about an error at start-up.
func withPostgresAdvice(err error) error {
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	switch {
	case unreachable, errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w; check that the server is up, and the user, password, database name and sslmode", err)
	case postgresCode(err) == codeNoPrivilege:
		return fmt.Errorf("%w; make this user the owner of the database", err)
	case postgresCode(err) == codeReadOnly:
		return fmt.Errorf("%w; name the primary server, and a database that is not read-only", err)
	}
	return err
}

func postgresTables(q Session) ([]string, error) {
	return Column[string](q, `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`)
}

// writePostgres runs change in a transaction, and commits it unless change fails.
func (db *DB) writePostgres(ctx context.Context, change func(Session) error) error {
	tx, err := db.pool.begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback() // does nothing after a commit
	// Have the server end this transaction if it idles. An instance that loses
	// power in the middle of a save would otherwise keep its rows locked for hours.
	if _, err := tx.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = '10s'`); err != nil {
		return err
	}
	if err := change(db.session(ctx, tx)); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return fmt.Errorf("%w: %w", ErrUnsure, err)
	}
	return nil
}
