package store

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

// Inspect says in a line what Open would find at url, with no secret in it. It
// changes nothing, and works while the database is in use.
func Inspect(ctx context.Context, url string) (string, error) {
	inspect := inspectSQLite
	if isPostgres(url) {
		inspect = inspectPostgres
	}
	name, version, err := inspect(ctx, url)
	switch {
	case err != nil:
		return "", err
	case version == 0:
		return name + ", which the first start sets up", nil
	case version < latestVersion():
		const format = "%s, at schema %d, which the next start upgrades to %d"
		return fmt.Sprintf(format, name, version, latestVersion()), nil
	default:
		return fmt.Sprintf("%s, at schema %d", name, version), nil
	}
}

func inspectSQLite(ctx context.Context, path string) (name string, version int64, err error) {
	path, err = filepath.Abs(path)
	if err != nil {
		return "", 0, err
	}
	name = "SQLite, " + path
	// Create a file in the folder, to see whether SQLite could create its write-ahead log there.
	trial, err := os.CreateTemp(filepath.Dir(path), ".recess-check-")
	if err != nil {
		return "", 0, withFileAdvice(path, err)
	}
	_ = trial.Close() // nothing was written to it
	if err := os.Remove(trial.Name()); err != nil {
		return "", 0, err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return name, 0, nil
	}
	if err != nil {
		return "", 0, withFileAdvice(path, err)
	}
	defer file.Close()

	options := readerOptions
	if _, err := os.Stat(path + "-wal"); err != nil {
		// With no log, nothing has the database open. An ordinary reader would leave an empty log behind.
		options += "&immutable=1"
	}
	db := sqlitePool(path, options, 1)
	defer db.Close()
	version, _, err = sqliteVersion(session{ctx: ctx, db: db})
	if err != nil {
		return "", 0, fmt.Errorf("%s: %w", path, withSQLiteAdvice(err))
	}
	return name, version, nil
}

func inspectPostgres(ctx context.Context, url string) (name string, version int64, err error) {
	db, name, err := newPoolerSafePool(url)
	if err != nil {
		return "", 0, err
	}
	defer db.Close()
	version, err = postgresVersion(ctx, db.DB)
	if err != nil {
		return "", 0, withPostgresAdvice(err)
	}
	// Work out which error a write would get, without writing.
	code, err := value[string](session{ctx: ctx, db: db}, `SELECT CASE
		WHEN current_setting('transaction_read_only') = 'on' THEN $1
		WHEN NOT coalesce(has_schema_privilege(current_schema(), 'CREATE'), false) THEN $2
		ELSE '' END`, codeReadOnly, codeNoPrivilege)
	if err == nil && code != "" {
		err = &pgconn.PgError{Severity: "ERROR", Code: code, Message: "this user could not write"}
	}
	return "PostgreSQL, " + name, version, withPostgresAdvice(err)
}
