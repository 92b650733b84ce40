package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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
	return unreachable || unresolved || isLocked(err) || errors.Is(err, errInUse) || pgconn.Timeout(err) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

// An Inspection is what [Open] would find in a database. It holds no secret.
type Inspection struct {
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

// Inspect finds the name and version of a database, and checks that it could be opened and written.
// If it has been set up, it then calls read. It changes nothing, and works while the database is in use.
func Inspect(ctx context.Context, at Location, read func(Session, Inspection) error) (Inspection, error) {
	if IsPostgres(at.URL) {
		return inspectPostgres(ctx, at.URL, read)
	}
	return inspectSQLite(ctx, at, read)
}

func inspectSQLite(ctx context.Context, at Location, read func(Session, Inspection) error) (found Inspection, err error) {
	copies, err := CopiesOf(at)
	if err != nil {
		return found, err
	}
	path := copies.database
	found.name = "SQLite, " + path
	if err := cmp.Or(copies.requireNotLost(), requireOwnFolder(path)); err != nil {
		return found, err
	}
	// Create a file in the folder, to see whether SQLite could create its write-ahead log there.
	trial, err := os.CreateTemp(filepath.Dir(path), ".recess-check-")
	if err != nil {
		return found, withFileAdvice(path, err)
	}
	if err := errors.Join(trial.Close(), os.Remove(trial.Name())); err != nil || !exists(path) {
		return found, err
	}
	if err := requireAccess(path, os.O_RDWR); err != nil {
		return found, err
	}
	db := openReadOnly(path)
	defer db.Close()
	q := Session{ctx: ctx, db: db, SQLite: true}
	found.version, err = sqliteVersion(q)
	if err == nil && found.version > 0 {
		err = read(q, found)
	}
	if err != nil {
		return found, fmt.Errorf("%s: %w", path, withSQLiteAdvice(err))
	}
	return found, nil
}

func inspectPostgres(ctx context.Context, url string, read func(Session, Inspection) error) (found Inspection, err error) {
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
	if err == nil && found.version > 0 {
		err = read(q, found)
	}
	return found, withPostgresAdvice(err)
}
