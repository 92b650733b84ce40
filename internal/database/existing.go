package database

import (
	"context"
	"fmt"
	"log/slog"
	"time"
)

// SQLite's lock is not fair: a process that writes without a pause keeps any other out.
// So a command that works beside the bot stops for writePause after each writeBurst.
// That is long enough for the bot to try the lock again.
const (
	writeBurst = 2 * lockRetry
	writePause = 2 * lockRetry
)

// OpenExisting opens a database for a command that works beside the bot. Unlike [Open], it
// never creates or upgrades a database, and it leaves the watching of a SQLite file to the bot.
func OpenExisting(ctx context.Context, at Location) (*DB, error) {
	found, err := Inspect(ctx, at, func(Session, Inspection) error { return nil })
	switch {
	case err != nil:
		return nil, err
	case found.version == 0:
		return nil, fmt.Errorf("there is no database of Recess at %s; "+
			"run this in the bot's folder, with the bot's settings", found.name)
	case !found.IsCurrent():
		return nil, fmt.Errorf("an older Recess wrote the database at %s; "+
			"start this version of the bot first, which upgrades it", found.name)
	}
	log := slog.New(slog.DiscardHandler)
	if IsPostgres(at.URL) {
		return openPostgres(ctx, at, log)
	}
	path, err := realPath(at.URL)
	if err != nil {
		return nil, err
	}
	isAlone := requireUnused(ctx, path) == nil
	db, err := newSQLite(path, log)
	if err != nil {
		return nil, err
	}
	db.scrubsAtClose = isAlone // or else the bot does it
	db.writerRunning.Go(db.runPausingWriter)
	return db, nil
}

// runPausingWriter is [DB.runWriter] with a pause after each burst of writes.
func (db *DB) runPausingWriter() {
	burst := time.NewTimer(writeBurst)
	defer burst.Stop()
	for {
		select {
		case first := <-db.jobs:
			batch, err := db.commitBatch(first)
			finishJobs(batch, err)
		case <-burst.C:
			select {
			case <-time.After(writePause):
			case <-db.closed:
			}
			burst.Reset(writeBurst)
		case <-db.closed:
			return
		}
	}
}
