package database

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"recess/internal/database/databasetest"

	"github.com/pressly/goose/v3"
)

func TestACommandNeitherCreatesNorUpgradesADatabase(t *testing.T) {
	refused := func(t *testing.T, url, why string) {
		t.Helper()
		for range 2 { // the second try would find what the first had done
			if _, err := OpenExisting(t.Context(), Location{URL: url}); err == nil || !strings.Contains(err.Error(), why) {
				t.Errorf("got %v, want %q", err, why)
			}
		}
	}
	t.Run("PostgreSQL", func(t *testing.T) { refused(t, databasetest.Postgres(t), "no database of Recess") })

	path := databasetest.SQLite(t)
	refused(t, path, "no database of Recess")
	if files, err := os.ReadDir(filepath.Dir(path)); err != nil || len(files) > 0 {
		t.Errorf("it has left %v, %v", files, err)
	}
	db := sqlitePool(path, writerOptions, 1)
	check(t, migrate(t.Context(), db, goose.DialectSQLite3, "sqlite", 2))
	check(t, db.Close())
	refused(t, path, "an older Recess")
}

func TestACommandThatWritesWithoutEndLetsTheBotWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := databasetest.SQLite(t)
		check(t, open(t, path).Close())
		command, err := OpenExisting(t.Context(), Location{URL: path})
		check(t, err)
		defer command.Close()
		bot := open(t, path)

		var (
			stop    atomic.Bool
			stopped = make(chan error)
		)
		go func() {
			var err error
			for i := 0; i < 1000 && err == nil && !stop.Load(); i++ {
				err = command.Write(t.Context(), func(Session) error {
					time.Sleep(7 * time.Millisecond) // as a step of an erasure takes
					return nil
				})
			}
			stopped <- err
		}()
		for range 5 {
			time.Sleep(100500 * time.Microsecond)
			began := time.Now()
			bot.add()
			if waited := time.Since(began); waited > 100*time.Millisecond {
				t.Errorf("a move waited %v", waited)
			}
		}
		stop.Store(true)
		check(t, <-stopped)
	})
}
