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

	"crypto/rand"
	"net/url"

	"github.com/pressly/goose/v3"
)

func TestInstancesMigratePostgresAtTheSameMoment(t *testing.T) {
	for _, name := range []string{"PostgreSQL", "PgBouncer"} {
		t.Run(name, func(t *testing.T) {
			url := databasetest.Kinds[name](t)
			atOnce(t, 4, func() error {
				s, err := Open(t.Context(), Location{URL: url}, quiet)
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
			_, err := Open(t.Context(), Location{URL: url}, quiet)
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
	if _, err := Open(t.Context(), Location{URL: path}, quiet); err == nil || !strings.Contains(err.Error(), "another program") {
		t.Errorf("got %v", err)
	}
}

func TestAnotherProgramsMigrationsAreNotTakenForOurs(t *testing.T) {
	for name, newURL := range databasetest.Kinds {
		t.Run(name, func(t *testing.T) {
			url := newURL(t)
			b := open(t, url)
			check(t, b.Exec(t.Context(), `ALTER TABLE matches RENAME TO bookmarks`))
			if _, err := Open(t.Context(), Location{URL: url}, quiet); !errors.Is(err, errForeign) {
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
	copies, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "backups", "*.db"))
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

func TestAnotherRoleCanReadAndWriteNothing(t *testing.T) {
	address, _ := url.Parse(databasetest.Postgres(t))
	schema, role := address.Query().Get("search_path"), "test_"+strings.ToLower(rand.Text())
	admin, _, err := newPoolerSafePool(address.String())
	check(t, err)
	_, err = admin.Exec(strings.NewReplacer("web", role, "ours", schema).Replace(`CREATE ROLE web LOGIN;
		GRANT USAGE ON SCHEMA ours TO web;
		ALTER DEFAULT PRIVILEGES IN SCHEMA ours GRANT ALL ON TABLES TO web;
		ALTER DEFAULT PRIVILEGES IN SCHEMA ours GRANT ALL ON SEQUENCES TO web;
		CREATE TABLE unrelated ()`))
	check(t, err)
	t.Cleanup(func() {
		_, err := admin.Exec(`DROP OWNED BY ` + role + `; DROP ROLE ` + role)
		check(t, errors.Join(err, admin.Close()))
	})
	b := open(t, address.String())
	b.add()
	tables, err := Column[string](b.Read(t.Context()), `SELECT tablename FROM pg_tables
		WHERE schemaname = current_schema() AND NOT rowsecurity`)
	if err != nil || !slices.Equal(tables, []string{"unrelated"}) {
		t.Errorf("the tables without row security are %v, %v", tables, err)
	}

	address.User = url.User(role)
	web, _, err := newPoolerSafePool(address.String())
	check(t, err)
	defer web.Close()
	q := Session{ctx: t.Context(), db: web}
	if seen, err := Value[int](q, `SELECT (SELECT count(*) FROM muted) + (SELECT count(*) FROM goose_db_version)`); err != nil || seen > 0 {
		t.Errorf("it sees %d rows, %v", seen, err)
	}
	for _, statement := range []string{
		`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, true)`, `TRUNCATE muted`,
		`SELECT setval('goose_db_version_id_seq', 1)`,
	} {
		wantError(t, q.Exec(statement), "permission denied")
	}
	check(t, q.Exec(`TRUNCATE unrelated`))
}
