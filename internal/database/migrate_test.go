package database

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"recess/internal/database/databasetest"

	"github.com/pressly/goose/v3"
)

func TestInstancesMigratePostgresAtTheSameMoment(t *testing.T) {
	for _, name := range []string{"PostgreSQL", "PgBouncer"} {
		t.Run(name, func(t *testing.T) {
			url := databasetest.Kinds[name](t)
			atOnce(t, 4, func() error {
				s, err := Open(t.Context(), url, quiet)
				if err != nil {
					return err
				}
				defer s.Close()
				return s.Check(t.Context())
			})
		})
	}
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	for name, newURL := range databasetest.Kinds {
		t.Run(name, func(t *testing.T) {
			url := newURL(t)
			b := open(t, url)
			check(t, b.Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, true)`))
			check(t, b.Close())
			before, _ := os.ReadFile(url)
			_, err := Open(t.Context(), url, quiet)
			after, _ := os.ReadFile(url)
			if err == nil || !strings.Contains(err.Error(), "newer version") || !bytes.Equal(before, after) {
				t.Errorf("got %v; the file is unchanged: %v", err, bytes.Equal(before, after))
			}
		})
	}
}

func TestAnotherProgramsFileIsRefused(t *testing.T) {
	path := databasetest.SQLite(t)
	db := sqlitePool(path, "", 1)
	_, err := db.Exec(`CREATE TABLE bookmarks (url TEXT)`)
	check(t, err)
	check(t, db.Close())
	if _, err := Open(t.Context(), path, quiet); err == nil || !strings.Contains(err.Error(), "another program") {
		t.Errorf("got %v", err)
	}
}

func TestAnotherProgramsMigrationsAreNotTakenForOurs(t *testing.T) {
	for name, newURL := range databasetest.Kinds {
		t.Run(name, func(t *testing.T) {
			url := newURL(t)
			b := open(t, url)
			check(t, b.Exec(t.Context(), `ALTER TABLE matches RENAME TO bookmarks`))
			if _, err := Open(t.Context(), url, quiet); !errors.Is(err, errForeign) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAnOlderDatabaseIsCopiedAsideAndThenMigrated(t *testing.T) {
	path := filepath.Join(t.TempDir(), "recess.db")
	db := sqlitePool(path, writerOptions, 1)
	check(t, migrate(t.Context(), db, goose.DialectSQLite3, "sqlite", 1))
	_, err := db.Exec(`INSERT INTO matches (id, version, game, server_id, channel_id, language, touched_at, deadline,
		message_id, token, token_at, state) VALUES (1, 1, 'tictactoe', 1, 1, 'en', 0, 1, 0, '', 0, '{"begun":true}')`)
	check(t, err)
	check(t, db.Close())

	b := open(t, path)
	check(t, b.Exec(t.Context(), `UPDATE matches SET ended_at = 1, due_at = NULL`))
	open(t, path)
	copies, _ := filepath.Glob(path + ".v1-*.bak")
	if len(copies) != 1 {
		t.Fatalf("copies: %v", copies)
	}
	aside := sqlitePool(copies[0], readerOptions, 1)
	defer aside.Close()
	q := Session{ctx: t.Context(), db: aside}
	version, err := Value[int](q, `SELECT max(version_id) FROM `+goose.DefaultTablename)
	check(t, err)
	if running, err := Value[bool](q, `SELECT ended_at IS NULL FROM matches`); err != nil || !running || version != 1 {
		t.Errorf("the copy has version %d, %v", version, err)
	}
}

func TestBothSchemasHaveTheSameColumnsAndCopyTakesEveryTable(t *testing.T) {
	lite, postgres := open(t, databasetest.SQLite(t)), open(t, databasetest.Postgres(t))
	tables, err := postgresTables(postgres.Read(t.Context()))
	check(t, err)
	slices.Sort(tables)
	want := slices.Sorted(slices.Values(append(DataTables, "health_checks", goose.DefaultTablename)))
	if !slices.Equal(tables, want) {
		t.Errorf("the tables are %v, but Copy knows %v", tables, want)
	}
	columns := func(db *sql.DB, table string) []string {
		rows, err := db.Query(`SELECT * FROM ` + table)
		check(t, err)
		defer rows.Close()
		names, err := rows.Columns()
		check(t, errors.Join(err, rows.Err()))
		return names
	}
	for _, table := range DataTables {
		if a, b := columns(lite.readers, table), columns(postgres.pool.DB, table); !slices.Equal(a, b) {
			t.Errorf("%s: %v in SQLite, %v in PostgreSQL", table, a, b)
		}
	}
}
