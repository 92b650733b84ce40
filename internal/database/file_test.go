package database

import (
	"errors"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"recess/internal/database/databasetest"
)

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	contents, err := os.ReadFile(from)
	check(t, errors.Join(err, os.WriteFile(to, contents, 0o600)))
}

func TestTheFileAloneHasAllButTheLastSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path, alone := databasetest.SQLite(t), databasetest.SQLite(t)
		b := open(t, path)
		for rows := 1; rows <= 2; rows++ {
			b.add()
			time.Sleep(5 * time.Second)
			copyFile(t, path, alone)
			survivor := open(t, alone)
			if got := survivor.rows(); got != rows {
				t.Errorf("it has %d rows of %d", got, rows)
			}
			check(t, survivor.Close())
		}
	})
}

func TestNothingIsSavedToAFileThatHasBeenTakenAway(t *testing.T) {
	for name, mishap := range map[string]struct {
		happen func(t *testing.T, path, backup, early string)
		rows   int // that the next start finds
	}{
		"deleted":     {func(t *testing.T, path, _, _ string) { check(t, os.Remove(path)) }, 0},
		"log deleted": {func(t *testing.T, path, _, _ string) { check(t, os.Remove(path+"-wal")) }, 3},
		"replaced":    {func(t *testing.T, path, backup, _ string) { check(t, os.Rename(backup, path)) }, 1},
		"emptied":     {func(t *testing.T, path, _, _ string) { check(t, os.Truncate(path, 0)) }, 0},

		"overwritten by a backup":   {func(t *testing.T, path, backup, _ string) { copyFile(t, backup, path) }, 1},
		"overwritten by an old one": {func(t *testing.T, path, _, early string) { copyFile(t, early, path) }, 1},
		"overwritten by a busier one": {func(t *testing.T, path, _, early string) {
			db := sqlitePool(early, writerOptions, 1)
			_, err := db.Exec(`PRAGMA user_version = 1000`)
			check(t, errors.Join(err, db.Close()))
			copyFile(t, early, path)
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				path, backup, early := databasetest.SQLite(t), databasetest.SQLite(t), databasetest.SQLite(t)
				b := open(t, path)
				b.add()
				time.Sleep(5 * time.Second)
				check(t, Backup(t.Context(), path, backup))
				copyFile(t, path, early)
				b.add()
				time.Sleep(5 * time.Second)
				b.add()

				mishap.happen(t, path, backup, early)
				saving, health := b.try(), b.Check(t.Context())
				if !errors.Is(saving, ErrReplaced) || !errors.Is(health, ErrReplaced) {
					t.Fatalf("a save gives %v, and the health check %v", saving, health)
				}
				_ = b.Close() // SQLite may have something to say of its file
				next := open(t, path)
				sound, err := Value[string](next.Read(t.Context()), `PRAGMA integrity_check`)
				if sound != "ok" || next.rows() != mishap.rows {
					t.Errorf("the next start finds %d rows, and the file is %q, %v", next.rows(), sound, err)
				}
			})
		})
	}
}

func TestNeitherAFailedReadNorAnotherRecessIsTakenForAReplacement(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := databasetest.SQLite(t)
		b, other := open(t, path), open(t, path)
		other.add()
		time.Sleep(5 * time.Second)
		b.add()

		synctest.Wait()
		sound := b.file.handle
		b.file.handle = nil // on which every read fails
		if err := b.try(); err == nil || errors.Is(err, ErrReplaced) {
			t.Errorf("got %v", err)
		}
		b.file.handle = sound
		if b.add(); b.rows() != 3 {
			t.Errorf("%d rows", b.rows())
		}
	})
}
