package database

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

const (
	interval = 24 * time.Hour
	kept     = 7
	// retryAfter is the pause after a failure.
	retryAfter = time.Hour
	// lookEvery is how often the clock is read. One long timer would stand still while the machine is suspended.
	lookEvery = time.Minute

	advice = "this user must be able to write to BACKUP_DIR, and its disk must have room for eight copies"
)

// A Source is a database that can be copied.
type Source interface {
	// CopyInto writes a copy into the empty file at path, and checks it.
	CopyInto(ctx context.Context, path string) error
}

// A Schedule keeps the backups of one database.
type Schedule struct {
	source   Source
	folder   Folder
	log      *slog.Logger
	newest   prometheus.Gauge
	failures prometheus.Counter
}

// NewSchedule returns the schedule that copies source into folder, and registers its metrics.
func NewSchedule(source Source, folder Folder, log *slog.Logger, registry prometheus.Registerer) *Schedule {
	metrics := promauto.With(registry)
	return &Schedule{
		source: source,
		folder: folder,
		log:    log,
		newest: metrics.NewGauge(prometheus.GaugeOpts{
			Name: "recess_last_backup_timestamp_seconds", Help: "When the newest daily backup was made, or 0.",
		}),
		failures: metrics.NewCounter(prometheus.CounterOpts{
			Name: "recess_backup_failures_total", Help: "Failed tries to make a daily backup or to remove an old one.",
		}),
	}
}

// Run makes a copy whenever the newest is a day old or there is none, until ctx ends.
// It logs and counts a failure, and tries again later.
func (s *Schedule) Run(ctx context.Context) {
	var due time.Time
	for ticks := time.Tick(lookEvery); ctx.Err() == nil; {
		now := time.Now().UTC().Truncate(time.Second) // as a name has it, and by the wall clock
		clockSetBack := due.Sub(now) > 2*interval
		if !now.Before(due) || clockSetBack {
			var err error
			due, err = s.update(ctx, now)
			if err != nil && ctx.Err() == nil {
				due = now.Add(retryAfter)
				s.failures.Inc()
				s.log.Error("the daily backup failed; "+advice, "next_try_in", retryAfter, "error", err)
			}
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

// update makes a copy if one is due, and only then removes old ones. It returns when the next is due.
func (s *Schedule) update(ctx context.Context, now time.Time) (due time.Time, err error) {
	if err := os.MkdirAll(s.folder.path, 0o700); err != nil {
		return due, err
	}
	found, err := s.folder.read(ctx)
	if err != nil {
		return due, err
	}
	for _, path := range found.suspect {
		s.log.Warn("a file is named like a daily backup, but "+suspectAdvice, "path", path)
	}
	partialErr := remove(found.partial...) // first, to make room, but a failure must not prevent the copy

	backups := found.asOf(now)
	newest := newestOf(backups)
	s.noteNewest(newest)
	if now.Sub(newest) >= interval {
		added, err := s.folder.add(ctx, s.source, now)
		if err != nil {
			return due, err
		}
		s.log.Info("backed up the database", "copy", added.path)
		backups = append(backups, added)
		newest = now
		s.noteNewest(newest)
	}

	var old []string
	for _, b := range backups[:max(len(backups)-kept, 0)] {
		old = append(old, b.path)
	}
	return newest.Add(interval), errors.Join(partialErr, remove(old...))
}

func (s *Schedule) noteNewest(made time.Time) { s.newest.Set(float64(max(made.Unix(), 0))) }

// asOf returns the backups, without those that are dated a day or more after now. Either that date or the
// clock is wrong, so such a copy is left alone: it does not put the next one off, or push a good one out.
func (c contents) asOf(now time.Time) []backup {
	return slices.DeleteFunc(slices.Clone(c.backups), func(b backup) bool { return b.made.Sub(now) >= interval })
}

// newestOf returns when the last of backups was made, or the zero time if there is none.
func newestOf(backups []backup) time.Time {
	if len(backups) == 0 {
		return time.Time{}
	}
	return backups[len(backups)-1].made
}

func remove(paths ...string) (failures error) {
	for _, path := range paths {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			failures = errors.Join(failures, err)
		}
	}
	return failures
}
