package database

import (
	"bytes"
	"errors"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"recess/internal/database/databasetest"
)

func holdsAna(t *testing.T, path string) bool {
	content, err := os.ReadFile(path)
	check(t, err)
	return bytes.Contains(content, bytesOf(ana))
}

// forget stores ana, and deletes her again. The deletion leaves her bytes behind, as a row that has moved can.
func (b bench) forget() {
	check(b.t, b.Exec(b.t.Context(), `INSERT INTO participants VALUES (1, 0, $1, 0)`, ana))
	_, err := b.writer.Exec(`PRAGMA secure_delete = off`)
	check(b.t, err)
	check(b.t, b.Write(b.t.Context(), func(q Session) error {
		return errors.Join(q.Exec(`DELETE FROM participants`), q.NoteLeftovers())
	}))
	check(b.t, b.EmptyLog())
}

func TestADeletionLeavesTheLogOnceNoReaderHoldsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := databasetest.SQLite(t)
		b := open(t, path)
		b.add()
		reading, err := b.readers.Begin()
		check(t, err)
		_, err = reading.Exec(`SELECT count(*) FROM muted`)
		check(t, err)
		b.forget()
		if !holdsAna(t, path+"-wal") {
			t.Fatal("the reader did not hold the log")
		}
		check(t, reading.Rollback())
		time.Sleep(2 * flushEvery)
		if holdsAna(t, path+"-wal") {
			t.Error("it is still in the log")
		}
	})
}

func TestADeletionLeavesTheFreeSpaceEachDayAndAtACleanStop(t *testing.T) {
	for name, clean := range map[string]func(bench){
		"a stop": func(b bench) { check(t, b.Close()) },
		"the upkeep": func(b bench) {
			NewUpkeep(b.DB, copiesOf(t, Location{URL: b.file.path}), false, nil).round(t.Context(), noon)
		},
	} {
		path := databasetest.SQLite(t)
		b := open(t, path)
		b.forget()
		if !holdsAna(t, path) {
			t.Fatal("nothing was left to clear")
		}
		clean(b)
		if holdsAna(t, path) || sizeOf(path+"-wal") > 0 && holdsAna(t, path+"-wal") {
			t.Errorf("it is still there after %s", name)
		}
	}
}
