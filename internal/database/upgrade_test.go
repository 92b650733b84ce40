package database

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"recess/internal/database/databasetest"
)

func TestAnUpgradeThatStopsPartWayLeavesTheOldSchemaAndNoCopy(t *testing.T) {
	at := Location{URL: databasetest.SQLite(t)}
	change := func(statement string) int64 {
		db := sqlitePool(at.URL, writerOptions, 1)
		defer db.Close()
		q := Session{ctx: t.Context(), db: db}
		version, err := sqliteVersion(q)
		check(t, errors.Join(err, q.Exec(statement)))
		return version
	}
	check(t, atSchema(t, at.URL, 2).Close())
	change(`CREATE TABLE turnouts (taken)`) // so that the sixth migration fails
	for range 2 {
		_, err := Open(t.Context(), at, quiet)
		wantError(t, err, "upgrading the schema")
	}
	folder := copiesOf(t, at).folder
	if version := change(`DROP TABLE turnouts`); version != 2 || len(filesIn(folder)) > 0 {
		t.Fatalf("the schema is %d, and the copies are %v", version, filesIn(folder))
	}
	open(t, at.URL).add()
	if len(filesIn(folder)) != 1 {
		t.Errorf("the copies are %v", filesIn(folder))
	}
}

func TestWhateverRewritesOrMovesTheFileNeedsSoleUseOfIt(t *testing.T) {
	at, backup := Location{URL: databasetest.SQLite(t)}, databasetest.SQLite(t)
	earlier := atSchema(t, at.URL, 8)
	check(t, Backup(t.Context(), at.URL, backup))
	_, err := Open(t.Context(), at, quiet)
	if !errors.Is(err, errInUse) || !MayPass(err) {
		t.Errorf("an upgrade gives %v, and should wait", err)
	}
	_, err = Restore(t.Context(), backup, at, noon, asItIs)
	wantError(t, err, "in use")
	if version, err := sqliteVersion(Session{ctx: t.Context(), db: earlier}); err != nil || version != 8 {
		t.Errorf("the earlier release finds schema %d, %v", version, err)
	}
	check(t, earlier.Close())
	open(t, at.URL).add()
}

func TestACopyToPostgresNeedsSoleUseAndLeavesItsSourceAsItWas(t *testing.T) {
	path, url := databasetest.SQLite(t), databasetest.Postgres(t)
	earlier := atSchema(t, path, 8)
	check(t, addRow(Session{ctx: t.Context(), db: earlier}))
	silently := func(string, int, int) {}
	wantError(t, CopyToPostgres(t.Context(), path, url, silently), "in use")
	check(t, earlier.Close())
	before, _ := os.ReadFile(path)
	check(t, CopyToPostgres(t.Context(), path, url, silently))
	after, _ := os.ReadFile(path)
	beside, _ := os.ReadDir(filepath.Dir(path))
	if !bytes.Equal(before, after) || len(beside) != 1 || open(t, url).rows() != 1 {
		t.Errorf("the source is unchanged: %v, and its folder has %v", bytes.Equal(before, after), beside)
	}
}

func TestEachCommitIsSynced(t *testing.T) {
	const full = 2
	q := Session{ctx: t.Context(), db: open(t, databasetest.SQLite(t)).writer}
	for pragma, want := range map[string]int{"synchronous": full, "fullfsync": 1} {
		if got, err := Value[int](q, `PRAGMA `+pragma); err != nil || got != want {
			t.Errorf("%s is %d, %v", pragma, got, err)
		}
	}
}
