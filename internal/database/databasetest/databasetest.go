// Package databasetest is for tests: it gives each an empty database of its own.
package databasetest

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver
)

// Kinds has the function for each kind of database, by name.
var Kinds = map[string]func(testing.TB) string{"SQLite": SQLite, "PostgreSQL": Postgres, "PgBouncer": PgBouncer}

// SQLite returns the path of a file that does not exist yet.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "odd ?#% name.db") }

// Postgres returns the URL of a new schema, or skips the test.
func Postgres(t testing.TB) string {
	t.Helper()
	address, schema := create(t, "TEST_DATABASE_URL", "SCHEMA", "CASCADE")
	options := address.Query()
	options.Set("search_path", schema)
	address.RawQuery = options.Encode()
	return address.String()
}

// PgBouncer returns the URL of a new database behind a PgBouncer in transaction mode, or skips
// the test. A schema would not do, since PgBouncer passes no search_path on.
func PgBouncer(t testing.TB) string {
	t.Helper()
	address, name := create(t, "TEST_PGBOUNCER_URL", "DATABASE", "WITH (FORCE)")
	address.Path = name
	return address.String()
}

// create makes an object on the server that a variable names, and drops it when the test ends.
func create(t testing.TB, variable, kind, dropOptions string) (server *url.URL, name string) {
	t.Helper()
	server, err := url.Parse(os.Getenv(variable))
	if err != nil || server.Host == "" {
		t.Skipf("set %s to a scratch server to run this", variable)
	}
	name = "test_" + strings.ToLower(rand.Text())
	admin, err := sql.Open("pgx", server.String())
	if err == nil {
		_, err = admin.Exec(`CREATE ` + kind + ` ` + name)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_, err := admin.Exec(`DROP ` + kind + ` ` + name + ` ` + dropOptions)
		if err := errors.Join(err, admin.Close()); err != nil {
			t.Errorf("%s was left behind: %v", name, err)
		}
	})
	return server, name
}
