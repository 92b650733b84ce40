package database

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

const (
	copyInterval = 24 * time.Hour
	// retryAfter is the pause after a failure.
	retryAfter = time.Hour
	// lookEvery is how often the clock is read. One long timer would stand still while the machine is suspended.
	lookEvery = time.Minute
)

// An Upkeep does the daily work on a SQLite database: it checks the file, copies it, removes
// the copies that have expired, and clears the file's free space after a deletion.
//
// The schedule is read from the names of the copies, so a restart neither adds a copy nor puts one off.
type Upkeep struct {
	db          *DB
	copies      Copies
	makesCopies bool
	newest      prometheus.Gauge
	failures    prometheus.Counter
}

// NewUpkeep returns that of db. If it makes copies, it registers their metrics.
func NewUpkeep(db *DB, copies Copies, makesCopies bool, registry prometheus.Registerer) *Upkeep {
	if !makesCopies {
		registry = nil // or an alert would take the lack of copies for a failure
	}
	metrics := promauto.With(registry)
	return &Upkeep{
		db: db, copies: copies, makesCopies: makesCopies,
		newest: metrics.NewGauge(prometheus.GaugeOpts{
			Name: "recess_last_backup_timestamp_seconds", Help: "When the newest daily backup was made, or 0.",
		}),
		failures: metrics.NewCounter(prometheus.CounterOpts{
			Name: "recess_backup_failures_total", Help: "Failed tries to make a daily backup or to remove an old one.",
		}),
	}
}

// Run does the work at once, and then each day, until ctx ends.
func (u *Upkeep) Run(ctx context.Context) {
	var due time.Time
	for ticks := time.Tick(lookEvery); ctx.Err() == nil; {
		now := time.Now().UTC().Truncate(time.Second) // as a name has it, and by the wall clock
		clockSetBack := due.Sub(now) > 2*copyInterval
		if !now.Before(due) || clockSetBack {
			due = u.round(ctx, now)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

// round returns when the next is due. It logs a failure, and then that is soon.
func (u *Upkeep) round(ctx context.Context, now time.Time) time.Time {
	due, err := u.renewCopies(ctx, now)
	if err != nil && ctx.Err() == nil {
		advice := folderAdvice
		if isCorrupt(err) || errors.Is(err, ErrReplaced) {
			advice = restoreAdvice
		}
		u.failures.Inc()
		u.db.log.Error("the daily backup failed; "+advice, "next_try_in", retryAfter, "error", err)
		due = now.Add(retryAfter)
	}
	if err := u.db.scrub(ctx); err != nil && ctx.Err() == nil {
		u.db.log.Error("could not clear deleted data from the file's free space", "next_try_in", retryAfter, "error", err)
		due = now.Add(retryAfter)
	}
	return due
}

// renewCopies makes a copy if one is due, and else only checks the file. It returns when the next is due.
func (u *Upkeep) renewCopies(ctx context.Context, now time.Time) (time.Time, error) {
	// Any other failure to write is no reason to go without a copy.
	limited, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	if err := u.db.checkWrite(limited); errors.Is(err, ErrReplaced) {
		return time.Time{}, err
	}
	// A connection of its own holds up no other read, and can be interrupted.
	reader := sqlitePool(u.copies.database, readerOptions, 1)
	defer reader.Close()
	q := Session{ctx: ctx, db: reader, of: u.db}
	own, err := readIdentity(q)
	if err != nil {
		return time.Time{}, err
	}

	list := u.copies.list(own, now)
	good := newestGood(list)
	var copyErr error
	next := now.Add(copyInterval)
	switch {
	case !u.makesCopies:
		copyErr = Verify(q)
	case now.Sub(good.Made) < copyInterval:
		next, copyErr = good.Made.Add(copyInterval), Verify(q)
	default:
		good, copyErr = u.copy(q, own, now, good)
	}
	u.newest.Set(float64(max(good.Made.Unix(), 0)))
	if u.db.corrupt.Load() {
		return next, cmp.Or(copyErr, ErrCorrupt) // no copy goes while the host may need any of them
	}
	return next, errors.Join(copyErr, expire(list, good, now))
}

// copy returns the new copy or, with an error, the last one.
func (u *Upkeep) copy(q Session, own identity, now time.Time, last Copy) (Copy, error) {
	written, err := u.copies.draft(q, own, now)
	if err != nil {
		return last, err
	}
	defer written.discard()
	path, err := written.keep()
	if err != nil {
		return last, err
	}
	u.db.log.Info("backed up the database", "copy", path)
	return Copy{Path: path, Made: now}, nil
}
