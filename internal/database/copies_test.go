package database

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"recess/internal/database/databasetest"
)

const day = 24 * time.Hour

// A host has a real database and its upkeep, and a clock that the test moves.
type host struct {
	bench
	t        *testing.T
	at       Location
	upkeep   *Upkeep
	registry *prometheus.Registry
	now      time.Time
}

func newHost(t *testing.T, backupDir string) *host {
	h := &host{t: t, registry: prometheus.NewRegistry(), now: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)}
	h.at = Location{URL: filepath.Join(t.TempDir(), "recess.db"), BackupDir: backupDir}
	h.bench = open(t, h.at.URL)
	h.upkeep = NewUpkeep(h.DB, copiesOf(t, h.at), true, h.registry)
	return h
}

// runFor makes a round now, as a start does, and each one that falls due within d.
func (h *host) runFor(d time.Duration) {
	end := h.now.Add(d)
	for due := h.now; !due.After(end); {
		due = h.upkeep.round(h.t.Context(), due)
	}
	h.now = end
}

func (h *host) path(name string) string { return filepath.Join(h.upkeep.copies.folder, name) }
func (h *host) files() []string         { return slices.Sorted(maps.Keys(filesIn(h.upkeep.copies.folder))) }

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
	check(h.t, err)
	gotFailures, gotNewest := families[0].Metric[0].Counter.GetValue(), families[1].Metric[0].Gauge.GetValue()
	if gotFailures != failures || int64(gotNewest) != newest.Unix() {
		h.t.Errorf("got %v failures, and a newest copy from %v", gotFailures, time.Unix(int64(gotNewest), 0).UTC())
	}
}

func (h *host) wantInspection(words string) {
	h.t.Helper()
	if got := fmt.Sprint(h.upkeep.copies.Inspect(h.now)); !strings.Contains(got, words) {
		h.t.Errorf("got %q, want %q", got, words)
	}
}

func TestACopyIsMadeEachDayBesideTheFileAndKeptForAWeek(t *testing.T) {
	h := newHost(t, "")
	h.wantInspection("no daily copy yet in " + filepath.Join(filepath.Dir(h.at.URL), "backups"))
	if exists(h.path("")) {
		t.Error("the inspection has made a folder")
	}
	h.runFor(9 * day)
	h.wantDays("04 05 06 07 08 09 10")
	h.wantMetrics(h.now, 0)
	h.wantInspection("the newest from 2000-01-10 00:00:00 UTC")
	for _, path := range []string{h.path(""), h.path(h.files()[0])} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private (%v)", path, err)
		}
	}
}

func TestTheUpkeepRunsAtOnceAndAgainAfterADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHost(t, "")
		ctx, stop := context.WithTimeout(t.Context(), day+2*lookEvery)
		defer stop()
		h.upkeep.Run(ctx)
		h.wantDays("01 02")
	})
}

func TestRestartsNeitherAddACopyNorPutOneOff(t *testing.T) {
	h := newHost(t, filepath.Join(t.TempDir(), "not yet", "[backups]"))
	h.runFor(6 * day)
	last := h.now
	for range 23 {
		h.runFor(time.Hour)
	}
	h.wantDays("01 02 03 04 05 06 07")
	h.wantMetrics(last, 0)
	h.runFor(time.Hour)
	h.wantDays("02 03 04 05 06 07 08")

	h.now = h.now.Add(20 * day)
	h.wantInspection("over two days old")
	h.runFor(0)
	h.wantDays("28")
}

func TestTheNewestGoodCopyStaysUntilThereIsANewerOne(t *testing.T) {
	h := newHost(t, "")
	h.runFor(2 * day)
	check(t, os.Truncate(h.path(h.files()[2]), 2048))
	h.wantInspection(h.files()[2] + " is damaged")
	h.upkeep.makesCopies = false
	h.runFor(20 * day)
	h.wantDays("02 03")
	h.upkeep.makesCopies = true
	h.runFor(0)
	h.wantDays("23")
}

func TestAFailedCopyIsCountedAndTriedAgainEachHour(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a file")
	check(t, os.WriteFile(file, nil, 0o600))
	h := newHost(t, filepath.Join(file, "backups"))
	h.runFor(2 * retryAfter)
	h.wantMetrics(time.Unix(0, 0), 3)
	h.wantInspection("BACKUP_DIR")
}

func TestAFileThatHasTakenTheDatabasesPlaceIsNotCopied(t *testing.T) {
	h, other := newHost(t, ""), databasetest.SQLite(t)
	check(t, errors.Join(Backup(t.Context(), h.at.URL, other), os.Rename(other, h.at.URL)))
	h.runFor(0)
	h.wantDays("")
}

func TestWhatAKillLeavesDoesNotCountAndIsRemoved(t *testing.T) {
	h := newHost(t, "")
	own, err := readIdentity(h.Read(t.Context()))
	check(t, err)
	killed, err := h.upkeep.copies.draft(h.Read(t.Context()), own, h.now.Add(-time.Minute))
	check(t, errors.Join(err, os.Link(killed.partial, killed.partial+"-journal")))
	h.wantInspection("no daily copy yet")
	h.runFor(0)
	h.wantDays("01")
}

func TestOnlyWhatRecessMadeByItselfExpires(t *testing.T) {
	h := newHost(t, "")
	h.runFor(0)
	first := h.files()[0]
	stay := []string{
		h.path(first + ".keep"), h.path("other" + first), h.path("recess-1999-01-04.db"),
		h.at.URL + ".bak", h.at.URL + ".monday.bak", h.at.URL + "2.v1-19991224T101500.123.bak",
	}
	expire := []string{
		h.at.URL + ".v6-19991231T101500.123.bak", h.at.URL + ".v6-19991231T101500.123.bak.partial-42",
		h.at.URL + ".replaced-19991231T101500.123.bak", h.at.URL + ".replaced-19991231T101500.123.bak-wal",
		h.path("recess-1999-12-31T000000Z-00000000-replaced.db"),
	}
	all := slices.Concat(stay, expire)
	for _, path := range all {
		check(t, os.Link(h.path(first), path))
	}
	h.runFor(5 * day)
	if left := slices.DeleteFunc(slices.Clone(all), exists); len(left) > 0 {
		t.Errorf("these went within their week: %v", left)
	}
	h.runFor(2 * day)
	for _, path := range all {
		if exists(path) != slices.Contains(stay, path) {
			t.Errorf("%s is there: %v", path, exists(path))
		}
	}
}

func TestACopyFromAClockThatWasAheadPutsNoneOffAndPushesNoneOut(t *testing.T) {
	h := newHost(t, "")
	h.upkeep.round(t.Context(), h.now.Add(30*day))
	h.runFor(7 * day)
	h.wantDays("02 03 04 05 06 07 08 31")
}

func TestTwoDatabasesOfOneNameEachKeepTheirOwnCopiesInOneFolder(t *testing.T) {
	shared := t.TempDir()
	one, other := newHost(t, shared), newHost(t, shared)
	one.runFor(day)
	other.runFor(9 * day)
	one.wantDays("01 02 04 05 06 07 08 09 10")
	one.wantInspection("2 in")
}

func TestALostFileIsNotGivenTheIdentityOfAnotherBotsCopies(t *testing.T) {
	shared := t.TempDir()
	one, other := newHost(t, shared), newHost(t, shared)
	one.runFor(0)
	own := one.path(one.files()[0])
	other.runFor(day)
	check(t, errors.Join(one.Close(), os.Remove(one.at.URL)))
	_, err := Restore(t.Context(), own, one.at, other.now, func(_ *DB, others []*DB, _ bool) error {
		if len(others) != 1 {
			t.Errorf("it goes by %d copies, and has only one", len(others))
		}
		return nil
	})
	check(t, err)
	if got, want := identityOf(one.at.URL), identityOf(own); got != want {
		t.Errorf("its identity is %d, and was %d", got, want)
	}
}

func TestAFileWithNoHeaderStillHasItsCopies(t *testing.T) {
	h := newHost(t, "")
	h.runFor(day)
	check(t, errors.Join(h.Close(), os.WriteFile(h.at.URL, bytes.Repeat([]byte("garbage "), 500), 0o600)))
	if list := h.upkeep.copies.List(h.now); len(list) != 2 {
		t.Errorf("its copies are %v", list)
	}
}

func TestALostFileStopsTheStartUntilItIsRestoredOrItsCopiesAreMoved(t *testing.T) {
	for name, lose := range map[string]func(string) error{"deleted": os.Remove, "emptied": func(path string) error { return os.Truncate(path, 0) }} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, "")
			h.add()
			h.runFor(day)
			good, damaged := h.path(h.files()[0]), h.path(h.files()[1])
			content, _ := os.ReadFile(damaged)
			content[len(content)-1000] ^= 1
			check(t, errors.Join(h.Close(), lose(h.at.URL), os.WriteFile(damaged, content, 0o600)))
			for range 2 {
				_, err := Open(t.Context(), h.at, quiet)
				wantError(t, err, "recess restore "+good)
			}
			_, err := Restore(t.Context(), damaged, h.at, h.now, asItIs)
			wantError(t, err, "damaged")
			_, err = Restore(t.Context(), good, h.at, h.now, asItIs)
			check(t, err)
			restored := open(t, h.at.URL)
			if restored.rows() != 1 {
				t.Error("the row is not back")
			}

			check(t, errors.Join(restored.Close(), lose(h.at.URL), os.Rename(h.path(""), h.path("")+".old")))
			open(t, h.at.URL).add()
		})
	}
}
