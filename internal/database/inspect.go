package database

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// MayPass reports whether an error from Open could go away by itself: the
// server is not up yet or has no room, or another program has the file locked.
func MayPass(err error) bool {
	if code := postgresCode(err); code != "" {
		// The classes of connection failures, lack of resources, and a server that is starting or stopping.
		return strings.HasPrefix(code, "08") || strings.HasPrefix(code, "53") || strings.HasPrefix(code, "57P")
	}
	_, unreachable := errors.AsType[*net.OpError](err)
	_, unresolved := errors.AsType[*net.DNSError](err)
	return unreachable || unresolved || isLocked(err) || pgconn.Timeout(err) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// An Inspection is what [Open] would find in a database. It holds no secret.
type Inspection struct {
	// Warning names other roles that have access to the tables on PostgreSQL, with the cure. It is empty if none has.
	Warning string

	name    string
	version int64 // 0 if Recess has not set the database up
}

// IsCurrent reports whether the database has the schema that this build works with.
func (i Inspection) IsCurrent() bool { return i.version == latestVersion() }

// String says in a line which database it is, and what a start would do to it.
func (i Inspection) String() string {
	switch {
	case i.version == 0:
		return i.name + ", which the first start sets up"
	case !i.IsCurrent():
		return fmt.Sprintf("%s, at schema %d, which the next start upgrades to %d", i.name, i.version, latestVersion())
	}
	return fmt.Sprintf("%s, at schema %d", i.name, i.version)
}

// Inspect looks at the database at url, and calls read if its schema is current.
// It changes nothing, and works while the database is in use.
func Inspect(ctx context.Context, url string, read func(Session) error) (Inspection, error) {
	return inspect(ctx, url, func(q Session, found *Inspection) (err error) {
		if !q.SQLite {
			found.Warning, err = q.grantsWarning(found.version > 0)
		}
		if err == nil && found.IsCurrent() {
			err = read(q)
		}
		return err
	})
}

// An inspectFunc adds to an Inspection that has its name and version, while the database is open.
type inspectFunc func(Session, *Inspection) error

// inspect finds the name and version of the database at url, and checks that it could
// be written. It then calls look, unless the database is a file that does not exist.
func inspect(ctx context.Context, url string, look inspectFunc) (Inspection, error) {
	if IsPostgres(url) {
		return inspectPostgres(ctx, url, look)
	}
	return inspectSQLite(ctx, url, look)
}

func inspectSQLite(ctx context.Context, path string, look inspectFunc) (found Inspection, err error) {
	path, err = filepath.Abs(path)
	if err != nil {
		return found, err
	}
	found.name = "SQLite, " + path
	// Create a file in the folder, to see whether SQLite could create its write-ahead log there.
	trial, err := os.CreateTemp(filepath.Dir(path), ".recess-check-")
	if err != nil {
		return found, withFileAdvice(path, err)
	}
	_ = trial.Close() // nothing was written to it
	if err := os.Remove(trial.Name()); err != nil {
		return found, err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return found, nil
	}
	if err != nil {
		return found, withFileAdvice(path, err)
	}
	defer file.Close()

	options := readerOptions
	if _, err := os.Stat(resolveSymlinks(path) + "-wal"); err != nil {
		// With no log, nothing has the database open. An ordinary reader would leave an empty log behind.
		options += "&immutable=1"
	}
	db := sqlitePool(path, options, 1)
	defer db.Close()
	q := Session{ctx: ctx, db: db, SQLite: true}
	found.version, _, err = sqliteVersion(q)
	if err == nil {
		err = look(q, &found)
	}
	if err != nil {
		return found, fmt.Errorf("%s: %w", path, withSQLiteAdvice(err))
	}
	return found, nil
}

func inspectPostgres(ctx context.Context, url string, look inspectFunc) (found Inspection, err error) {
	db, name, err := newPoolerSafePool(url)
	if err != nil {
		return found, err
	}
	defer db.Close()
	found.name = "PostgreSQL, " + name
	found.version, err = postgresVersion(ctx, db.DB)
	if err != nil {
		return found, withPostgresAdvice(err)
	}
	// Work out which error a write would get, without writing.
	q := Session{ctx: ctx, db: db}
	code, err := Value[string](q, `SELECT CASE
		WHEN current_setting('transaction_read_only') = 'on' THEN $1
		WHEN NOT coalesce(has_schema_privilege(current_schema(), 'CREATE'), false) THEN $2
		ELSE '' END`, codeReadOnly, codeNoPrivilege)
	if err == nil && code != "" {
		err = &pgconn.PgError{Severity: "ERROR", Code: code, Message: "this user could not write"}
	}
	if err == nil {
		err = look(q, &found)
	}
	return found, withPostgresAdvice(err)
}
