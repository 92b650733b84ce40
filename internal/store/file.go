package store

import (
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

// flushEvery is how often commits are moved from SQLite's write-ahead log into the file
// itself. It bounds what is lost with the log: in a power cut, or if only the file was mounted.
const flushEvery = 3 * time.Second

// ErrReplaced means that the SQLite file is no longer the one that was opened. No write is taken after that.
var ErrReplaced = errors.New("the database file was deleted, moved or replaced while in use")

// A watchedFile keeps a SQLite file up to date with its log, and notices when it is taken away.
// SQLite itself would go on writing to a file that nobody will ever open again. Only the writer uses it.
type watchedFile struct {
	path   string
	writer *sql.DB
	// mover is a connection of its own for the slow half of a flush, so that no move waits for the disk.
	mover *sql.DB
	log   *slog.Logger
	// handle stays open as long as the database, since closing any handle drops the process's locks on a file.
	handle *os.File

	opened, openedLog os.FileInfo
	// stamp is the user_version that has reached the file. It rises with every flush, so
	// another copy that is written over the file shows by having a different one.
	stamp   uint32
	flushed int64 // how many rows had been changed then
	gone    bool

	// moving runs that half, which alone sets stamp and flushed, and holds mu to do so.
	moving sync.WaitGroup
	mu     sync.Mutex
	busy   bool
}

// watch makes the first flush, and notes which files it has reached.
func (f *watchedFile) watch() (err error) {
	f.flushed = -1
	if err := f.flush(); err != nil {
		return err
	}
	f.moving.Wait()
	if f.opened, err = f.handle.Stat(); err == nil {
		f.openedLog, err = os.Stat(f.path + "-wal")
	}
	return err
}

// flush starts one, unless the last is still going or no row has changed. If a long reader is in the way, the next tries again.
func (f *watchedFile) flush() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	var (
		changes int64
		stamp   uint32
	)
	err := f.writer.QueryRow(`SELECT total_changes(), user_version + 1 FROM pragma_user_version`).Scan(&changes, &stamp)
	if err != nil || f.busy || changes == f.flushed {
		return err
	}
	// A pragma takes no parameter. It is prepared apart, so that the connection does not keep it.
	restamp, err := f.writer.Prepare(fmt.Sprint(`PRAGMA user_version = `, stamp))
	if err != nil {
		return err
	}
	defer restamp.Close()
	if _, err := restamp.Exec(); err != nil {
		return err
	}
	f.busy = true
	f.moving.Go(func() {
		var inTheWay, logged, moved int64
		err := f.mover.QueryRow(`PRAGMA wal_checkpoint(PASSIVE)`).Scan(&inTheWay, &logged, &moved)
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.busy = false; err == nil && inTheWay == 0 && moved == logged {
			f.stamp, f.flushed = stamp, changes
		}
	})
	return nil
}

// close is for after the last write. It leaves the writer's connection open, but no other of its own.
func (f *watchedFile) close() error {
	f.moving.Wait()
	_ = f.check() // which keeps the log from being folded into another file
	return f.mover.Close()
}

// check fails with ErrReplaced once the file or its log is not the one that was opened.
func (f *watchedFile) check() error {
	if f.gone {
		return ErrReplaced
	}
	if f.opened == nil {
		return nil
	}
	switch overwritten, err := f.isOverwritten(); {
	case err != nil:
		return err // which may pass, and proves nothing
	case overwritten:
		// The log is of the old contents. It must never be applied to the new, here or at the next start.
		f.moving.Wait()
		_ = os.Truncate(f.path+"-wal", 0)
	case !isAt(f.path, f.opened) || !isAt(f.path+"-wal", f.openedLog):
		// The log belongs with the old file, wherever that is now, and must not be left to a new one.
		f.moving.Wait()
		_, _ = f.writer.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	default:
		return nil
	}
	f.gone = true
	f.log.Error(ErrReplaced.Error()+", so no more moves are taken; stop the bot and start it again, "+
		"after recess restore if the file at this path is not the one that you want", "path", f.path)
	return ErrReplaced
}

func isAt(path string, opened os.FileInfo) bool {
	found, err := os.Stat(path)
	return err == nil && os.SameFile(found, opened) || err != nil && !os.IsNotExist(err)
}

// isOverwritten reads the header of the file itself, whose layout is part of SQLite's file format.
func (f *watchedFile) isOverwritten() (bool, error) {
	const (
		journalAt, withLog = 18, 2
		userVersionAt      = 60
	)
	f.mu.Lock()
	defer f.mu.Unlock()
	var header [64]byte
	if _, err := f.handle.ReadAt(header[:], 0); errors.Is(err, io.EOF) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	found := binary.BigEndian.Uint32(header[userVersionAt:])
	if header[journalAt] != withLog || found <= f.stamp {
		return header[journalAt] != withLog || found < f.stamp, nil
	}
	// A flush may be under way, or another Recess may have made one, but then SQLite knows of that stamp.
	var known uint32
	err := f.writer.QueryRow(`PRAGMA user_version`).Scan(&known)
	return found > known, err
}
