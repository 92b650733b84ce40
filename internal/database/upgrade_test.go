package database

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"recess/internal/database/databasetest"

	"github.com/pressly/goose/v3"
)

func TestAnUpgradeThatStopsPartWayLeavesTheOldSchemaAndNoCopy(t *testing.T) {
	path := filepath.Join(t.TempDir(), "recess.db")
	db := sqlitePool(path, writerOptions, 1)
	defer db.Close()
	q := Session{ctx: t.Context(), db: db}
	check(t, migrate(t.Context(), db, goose.DialectSQLite3, "sqlite", 2))
	check(t, q.Exec(`CREATE TABLE turnouts (taken)`)) // so that the sixth migration fails
	for range 2 {
		if _, err := Open(t.Context(), path, quiet); err == nil {
			t.Fatal("the upgrade went through")
		}
	}
	copies, _ := filepath.Glob(path + ".*")
	if version, _, err := sqliteVersion(q); err != nil || version != 2 || len(copies) > 0 {
		t.Fatalf("the schema is %d (%v), and the copies are %v", version, err, copies)
	}

	check(t, q.Exec(`DROP TABLE turnouts`))
	open(t, path).add()
	copies, _ = filepath.Glob(path + ".*")
	if version, _, err := sqliteVersion(q); err != nil || version != latestVersion() || len(copies) != 1 {
		t.Errorf("the schema is %d (%v), and the copies are %v", version, err, copies)
	}
}

func TestAStartRemovesThePartialCopiesOfKilledUpgradesAndNothingElse(t *testing.T) {
	for _, version := range []int64{2, latestVersion()} {
		path := filepath.Join(t.TempDir(), "recess.db")
		db := sqlitePool(path, writerOptions, 1)
		check(t, migrate(t.Context(), db, goose.DialectSQLite3, "sqlite", version))
		check(t, db.Close())
		const aside = ".v1-20261224T101500.123.bak"
		stays := []string{aside, aside + ".partial-mine", ".monday.partial-42", "2" + aside + ".partial-42"}
		goes := []string{aside + ".partial-42", aside + ".partial-42-journal"}
		for _, suffix := range slices.Concat(stays, goes) {
			check(t, os.WriteFile(path+suffix, nil, 0o600))
		}
		open(t, path)
		for _, suffix := range slices.Concat(stays, goes) {
			if _, err := os.Stat(path + suffix); (err == nil) != slices.Contains(stays, suffix) {
				t.Errorf("from schema %d, recess.db%s: %v", version, suffix, err)
			}
		}
	}
}

func TestEachConnectionThatFlushesAsksForAFullSync(t *testing.T) {
	b := open(t, databasetest.SQLite(t))
	for _, db := range []Querier{b.writer, b.file.checkpointer} {
		if on, err := Value[bool](Session{ctx: t.Context(), db: db}, `PRAGMA checkpoint_fullfsync`); err != nil || !on {
			t.Errorf("got %v, %v", on, err)
		}
	}
}
