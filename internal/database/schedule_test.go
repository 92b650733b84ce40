package database

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

const day = 24 * time.Hour

// A host has a real database and a folder for its backups, in fake time.
type host struct {
	t        *testing.T
	database string
	folder   Folder
	log      strings.Builder
	registry *prometheus.Registry
	// afterCopy, if it is set, runs when a copy has been written. Its error is the copy's.
	afterCopy func(path string) error
}

func atHost(t *testing.T, test func(*host)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		h := &host{t: t, database: filepath.Join(dir, "recess.db")}
		h.folder = NewFolder(filepath.Join(dir, "not yet", "[backups]"), h.database)
		test(h)
	})
}

func (h *host) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// CopyInto opens the database only for the copy, since an open store ticks through every second of fake time.
func (h *host) CopyInto(ctx context.Context, path string) error {
	db, err := Open(ctx, h.database, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	defer db.Close()
	if err := db.CopyInto(ctx, path); err != nil || h.afterCopy == nil {
		return err
	}
	return h.afterCopy(path)
}

// runFor starts a schedule, and stops it after d.
func (h *host) runFor(d time.Duration) {
	h.registry = prometheus.NewRegistry()
	schedule := NewSchedule(h, h.folder, slog.New(slog.NewTextHandler(&h.log, nil)), h.registry)
	ctx, stop := context.WithCancel(h.t.Context())
	var running sync.WaitGroup
	running.Go(func() { schedule.Run(ctx) })
	time.Sleep(d)
	synctest.Wait()
	stop()
	running.Wait()
}

func (h *host) path(name string) string { return filepath.Join(h.folder.path, name) }

func (h *host) files() (names []string) {
	h.t.Helper()
	entries, err := os.ReadDir(h.folder.path)
	h.check(err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// wantDays checks that the folder has one file for each of the given days of January 2000, and no other.
func (h *host) wantDays(days string) {
	h.t.Helper()
	var got []string
	for _, name := range h.files() {
		got = append(got, strings.TrimPrefix(name, "recess-2000-01-")[:2])
	}
	if strings.Join(got, " ") != days {
		h.t.Errorf("want the days %s, got %v", days, h.files())
	}
}

func (h *host) wantMetrics(newest time.Time, failures float64) {
	h.t.Helper()
	families, err := h.registry.Gather()
	h.check(err)
	gotFailures, gotNewest := families[0].Metric[0].Counter.GetValue(), families[1].Metric[0].Gauge.GetValue()
	if gotFailures != failures || int64(gotNewest) != newest.Unix() {
		h.t.Errorf("got %v failures, and a newest copy from %v", gotFailures, time.Unix(int64(gotNewest), 0).UTC())
	}
}

func (h *host) wantInspection(line, problem string) {
	h.t.Helper()
	got, err := h.folder.Inspect(h.t.Context(), time.Now())
	asExpected := err == nil && problem == "" || err != nil && problem != "" && strings.Contains(err.Error(), problem)
	if !strings.Contains(got, line) || !asExpected {
		h.t.Errorf("got %q, %v; want %q, %q", got, err, line, problem)
	}
}

func TestACopyIsMadeAtTheStartAndEachDayAndSevenAreKept(t *testing.T) {
	atHost(t, func(h *host) {
		h.wantInspection("none yet", "")
		if _, err := os.Stat(filepath.Dir(h.folder.path)); err == nil {
			h.t.Error("the inspection has made a folder")
		}
		h.runFor(9 * day)
		h.wantDays("04 05 06 07 08 09 10")
		h.wantMetrics(time.Now(), 0)
		h.wantInspection("the newest from 2000-01-10 00:00:00 UTC", "")
		for _, path := range []string{h.folder.path, h.path(h.files()[0])} {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
				h.t.Errorf("%s is not private (%v)", path, err)
			}
		}
	})
}

func TestRestartsNeitherAddACopyNorPutOneOff(t *testing.T) {
	atHost(t, func(h *host) {
		h.runFor(6 * day)
		last := time.Now()
		for range 23 {
			h.runFor(time.Hour)
		}
		h.wantDays("01 02 03 04 05 06 07")
		h.wantMetrics(last, 0)
		h.runFor(time.Hour)
		h.wantDays("02 03 04 05 06 07 08")

		time.Sleep(20 * day)
		h.wantInspection("7 in", "over two days old")
		h.runFor(0)
		h.wantDays("03 04 05 06 07 08 28")
	})
}

func TestAFailedCopyRemovesNothingAndIsTriedAgain(t *testing.T) {
	atHost(t, func(h *host) {
		h.runFor(6 * day)
		last := time.Now()
		h.afterCopy = func(string) error { return errors.New("the disk is full") }
		h.runFor(day + 2*retryAfter)
		h.wantDays("01 02 03 04 05 06 07")
		h.wantMetrics(last, 3)
		if log := h.log.String(); !strings.Contains(log, "ERROR") || !strings.Contains(log, "the disk is full") {
			h.t.Errorf("the log is %s", log)
		}
		h.afterCopy = nil
		h.runFor(0)
		h.wantDays("02 03 04 05 06 07 08")
	})
}

func TestAFolderThatCannotBeMadeIsAFailure(t *testing.T) {
	atHost(t, func(h *host) {
		h.check(os.WriteFile(filepath.Dir(h.folder.path), nil, 0o600))
		h.runFor(0)
		h.wantMetrics(time.Unix(0, 0), 1)
		h.wantInspection("", "must be able to write to BACKUP_DIR")
	})
}

func TestWhatAKillLeavesDoesNotCountAndIsRemoved(t *testing.T) {
	atHost(t, func(h *host) {
		// A kill leaves the file where it was being written, and SQLite's journal beside it.
		var partial string
		h.afterCopy = func(path string) error {
			partial = path
			return errors.Join(os.Link(path, path+"-journal"), errors.New("killed"))
		}
		h.runFor(0)
		h.check(os.Link(partial+"-journal", partial))
		h.wantInspection("none yet", "")

		h.afterCopy = nil
		h.runFor(0)
		h.wantDays("01")
		h.wantInspection("1 in", "")
	})
}

func TestNothingIsRemovedThatTheScheduleDidNotWrite(t *testing.T) {
	atHost(t, func(h *host) {
		h.runFor(2 * day)
		first, changed, linked := h.files()[0], h.files()[1], h.files()[2]
		redated := strings.Replace(first, "2000", "1999", 1)
		h.check(os.Link(h.path(first), h.path(redated)))
		h.check(os.Link(h.path(first), h.path(first+".keep")))
		h.check(os.Link(h.path(first), h.path("other"+first)))
		h.check(os.Truncate(h.path(changed), 2048))
		moved := filepath.Join(h.t.TempDir(), linked)
		h.check(os.Rename(h.path(linked), moved))
		h.check(os.Symlink(moved, h.path(linked)))
		h.check(os.Mkdir(h.path("recess-1999-01-02T000000Z-00000000.db"), 0o700))
		h.check(os.WriteFile(h.path("recess-1999-01-03T000000Z-00000000.partial"), nil, 0o600))
		for _, byHand := range []string{"recess-1999-01-04.db", "recess-1999-01-04T000000Z-12345678.db"} {
			h.check(Backup(h.t.Context(), h.database, h.path(byHand)))
		}
		foreign := slices.DeleteFunc(h.files(), func(name string) bool { return name == first })

		h.runFor(10 * day)
		h.wantInspection("7 in", "")
		h.wantInspection(changed, "")
		for _, name := range foreign {
			h.check(os.Remove(h.path(name))) // fails if it is gone
		}
		h.wantDays("07 08 09 10 11 12 13")
	})
}

func TestACopyFromAClockThatWasAheadPutsNoneOffAndPushesNoneOut(t *testing.T) {
	atHost(t, func(h *host) {
		h.check(os.MkdirAll(h.folder.path, 0o700))
		_, err := h.folder.add(h.t.Context(), h, time.Now().Add(30*day))
		h.check(err)
		h.runFor(7 * day)
		h.wantDays("02 03 04 05 06 07 08 31")
	})
}

func TestDatabasesOfDifferentNamesCanShareAFolder(t *testing.T) {
	atHost(t, func(h *host) {
		h.check(os.MkdirAll(h.folder.path, 0o700))
		for _, name := range []string{"recess.db", "recess.test", "recess.prod"} {
			folder := NewFolder(h.folder.path, name)
			if found, err := folder.read(h.t.Context()); err != nil || len(found.backups)+len(found.suspect) > 0 {
				h.t.Errorf("%s takes another's copy for its own: %v, %v", name, found, err)
			}
			added, err := folder.add(h.t.Context(), h, time.Now())
			if h.check(err); folder.Newest(h.t.Context()) != added.path {
				h.t.Errorf("%s does not find its own copy", name)
			}
		}
	})
}
