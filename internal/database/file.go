package database

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"
)

// flushEvery is how often commits are copied from SQLite's write-ahead log into the database file.
// Each commit is on the disk already. The flush keeps that slow copy out of the way of moves, and marks the file.
const flushEvery = 3 * time.Second

// ErrReplaced means that the SQLite file is no longer the one that was opened. No write is taken after that.
var ErrReplaced = errors.New("the database file was deleted, moved or replaced while in use")

// A watchedFile flushes the write-ahead log into a SQLite file, and detects that the file has been
// deleted, moved or overwritten. SQLite itself would go on writing to a file that nobody will open again.
//
// To detect an overwrite, each flush raises a counter in the file's header, SQLite's user_version.
// That counter is the file's generation. Another copy of the database has a different one.
//
// Only the writer goroutine calls the methods of a watchedFile while that goroutine runs.
type watchedFile struct {
	path   string
	writer *sql.DB
	// checkpointer is a second connection for the slow part of a flush, so that no move waits for the disk.
	checkpointer *sql.DB
	log          *slog.Logger
	// handle stays open as long as the database does. Closing any handle drops all of the process's locks on a file.
	handle *os.File

	// fileInfo and walInfo identify the file and the write-ahead log that were opened.
	fileInfo, walInfo os.FileInfo
	replaced          bool

	flushes sync.WaitGroup // waits for finishFlush

	mu             sync.Mutex // guards the fields below, which finishFlush sets
	flushing       bool
	generation     uint32 // written by the last complete flush
	flushedChanges int64  // the writer's total_changes() at the last complete flush
}

// startWatching makes the first flush, and records the identity of the file and of its write-ahead log.
func (f *watchedFile) startWatching() error {
	f.flushedChanges = -1 // so that the flush is not skipped
	err := f.startFlush()
	if err != nil {
		return err
	}
	f.flushes.Wait()
	f.fileInfo, err = f.handle.Stat()
	if err != nil {
		return err
	}
	f.walInfo, err = os.Stat(f.path + "-wal")
	return err
}

// stopWatching waits for a flush that is under way, and closes the checkpointer. Call it after the last write.
func (f *watchedFile) stopWatching() error {
	f.flushes.Wait()
	// If the file has been replaced, check empties the log. Closing the writer would copy it into the wrong file.
	_ = f.check()
	return f.checkpointer.Close()
}

// startFlush raises the file's generation, and starts a checkpoint in the background.
// It does nothing if the last flush is still running, or if no row has changed since that flush.
func (f *watchedFile) startFlush() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	var (
		changes    int64
		generation uint32
	)
	row := f.writer.QueryRow(`SELECT total_changes(), user_version + 1 FROM pragma_user_version`)
	if err := row.Scan(&changes, &generation); err != nil {
		return err
	}
	if f.flushing || changes == f.flushedChanges {
		return nil
	}
	// A pragma takes no parameter, so this text differs each time. Prepare keeps it out of the statement cache.
	setGeneration, err := f.writer.Prepare(fmt.Sprint(`PRAGMA user_version = `, generation))
	if err != nil {
		return err
	}
	defer setGeneration.Close()
	if _, err := setGeneration.Exec(); err != nil {
		return err
	}
	f.flushing = true
	f.flushes.Go(func() { f.finishFlush(generation, changes) })
	return nil
}

// finishFlush runs the checkpoint of a flush. If that fails, or a long read blocks it, the next flush tries again.
func (f *watchedFile) finishFlush(generation uint32, changes int64) {
	complete, err := checkpoint(context.Background(), f.checkpointer, "PASSIVE")
	f.mu.Lock()
	defer f.mu.Unlock()
	f.flushing = false
	if err == nil && complete {
		f.generation = generation
		f.flushedChanges = changes
	}
}

// check fails with ErrReplaced once the file or its write-ahead log is not the one that was opened.
// Any other error means that the file could not be read this time, and a later check may pass.
func (f *watchedFile) check() error {
	if f.replaced {
		return ErrReplaced
	}
	if f.fileInfo == nil {
		return nil // startWatching has not succeeded
	}
	overwritten, err := f.isOverwritten()
	if err != nil {
		return err
	}
	if overwritten {
		// Discard the log. It belongs to the old contents, and would corrupt the new ones, now or at the next start.
		f.flushes.Wait()
		_ = os.Truncate(f.path+"-wal", 0)
		return f.markReplaced()
	}
	if isMoved(f.path, f.fileInfo) || isMoved(f.path+"-wal", f.walInfo) {
		// Empty the log into the old file, wherever that is now. A new file at this path must not find it.
		f.flushes.Wait()
		_, _ = checkpoint(context.Background(), f.writer, "TRUNCATE")
		return f.markReplaced()
	}
	return nil
}

// markReplaced makes every later check fail, logs why, and returns ErrReplaced.
func (f *watchedFile) markReplaced() error {
	f.replaced = true
	f.log.Error(ErrReplaced.Error()+", so no more moves are taken; stop the bot and start it again, "+
		"after recess restore if the file at this path is not the one that you want", "path", f.path)
	return ErrReplaced
}

// isMoved reports whether path is known to lead to no file, or to another file than the one that was opened.
func isMoved(path string, opened os.FileInfo) bool {
	found, err := os.Stat(path)
	if err != nil {
		return os.IsNotExist(err)
	}
	return !os.SameFile(found, opened)
}

// isOverwritten reports whether other contents have been written over the file.
// It reads the header from the file itself, because SQLite would answer from its cache or its log.
func (f *watchedFile) isOverwritten() (bool, error) {
	// These are fixed by SQLite's file format.
	const (
		writeVersionOffset = 18
		writeVersionWAL    = 2
		userVersionOffset  = 60
	)
	f.mu.Lock()
	defer f.mu.Unlock()
	var header [64]byte
	_, err := f.handle.ReadAt(header[:], 0)
	if errors.Is(err, io.EOF) {
		return true, nil // the file has been emptied
	}
	if err != nil {
		return false, err
	}
	if header[writeVersionOffset] != writeVersionWAL {
		return true, nil // a backup, for instance, has no write-ahead log
	}
	found := binary.BigEndian.Uint32(header[userVersionOffset:])
	if found <= f.generation {
		return found < f.generation, nil
	}
	// A later generation may come from a flush that is under way, or from another Recess on this file.
	// In both cases SQLite knows of that generation too.
	var known uint32
	err = f.writer.QueryRow(`PRAGMA user_version`).Scan(&known)
	return found > known, err
}
