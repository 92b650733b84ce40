package database

import (
	"database/sql"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
	"golang.org/x/sync/errgroup"
)

var (
	quiet  = slog.New(slog.DiscardHandler)
	noon   = time.UnixMilli(1_798_200_000_000)
	lastID atomic.Int64
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A bench is a database under test. Its rows are those of the table muted, which is the plainest.
type bench struct {
	*DB
	t testing.TB
}

func open(t testing.TB, url string) bench {
	t.Helper()
	db, err := Open(t.Context(), Location{URL: url}, quiet)
	check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return bench{db, t}
}

func addRow(q Session) error { return q.Exec(`INSERT INTO muted VALUES ($1)`, lastID.Add(1)) }

func (b bench) try() error { return b.Write(b.t.Context(), addRow) }

func (b bench) add() {
	b.t.Helper()
	check(b.t, b.try())
}

func (b bench) rows() int {
	b.t.Helper()
	n, err := Value[int](b.Read(b.t.Context()), `SELECT count(*) FROM muted`)
	check(b.t, err)
	return n
}

// atOnce makes n calls at the same time, all of which must succeed.
func atOnce(t *testing.T, n int, call func() error) {
	var calls errgroup.Group
	for range n {
		calls.Go(call)
	}
	check(t, calls.Wait())
}

func asItIs(*DB, []*DB, bool) error { return nil }

// atSchema makes a SQLite file as an earlier release did, and returns that release's connection.
func atSchema(t *testing.T, path string, version int64) *sql.DB {
	db := sqlitePool(path, writerOptions, 1)
	t.Cleanup(func() { _ = db.Close() })
	check(t, migrate(t.Context(), db, goose.DialectSQLite3, "sqlite", version))
	return db
}

func copiesOf(t *testing.T, at Location) Copies {
	copies, err := CopiesOf(at)
	check(t, err)
	return copies
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}
