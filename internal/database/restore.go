package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"
)

// Restored is what [Restore] has done.
type Restored struct {
	Path string
	Kept string // where the file that it replaced is now, if there was one
}

// An Adapter changes a restored database before it takes its place. It is given all that can be opened of what is
// being replaced: that file itself, if hasFile, and then its copies, the newest first.
// Any of them may be damaged or have an older schema, and they can only be read.
type Adapter func(restored *DB, others []*DB, hasFile bool) error

// Restore puts a copy of the backup from in place of a SQLite database, which nothing may have open.
// The new file has the owner of the old one, or else of its folder.
func Restore(ctx context.Context, from string, at Location, now time.Time, adapt Adapter) (Restored, error) {
	copies, err := CopiesOf(at)
	if err != nil {
		return Restored{}, err
	}
	path := copies.database
	if err := cmp.Or(requireOwnFolder(path), requireUnused(ctx, path)); err != nil {
		return Restored{}, err
	}
	// Build the new file beside the old one, so that a rename can put it in place.
	ready, err := makeWorkFolder(path)
	if err != nil {
		return Restored{}, err
	}
	defer os.RemoveAll(workFolder(path))
	if err := takeBackup(ctx, from, ready, path); err != nil {
		return Restored{}, fmt.Errorf("%s: %w", from, err)
	}
	if err := copies.adapt(ctx, ready, now, adapt); err != nil {
		return Restored{}, err
	}
	if err := errors.Join(copyOwner(ready, path), copyMode(ready, path)); err != nil {
		return Restored{}, err
	}
	kept, err := copies.keepReplaced(now)
	if err != nil {
		return Restored{}, fmt.Errorf("keeping the file that is there: %w", err)
	}
	// Check again, because the bot may have been started meanwhile.
	if err := requireUnused(ctx, path); err != nil {
		return Restored{}, err
	}
	// The old file's log would corrupt the new one.
	if err := errors.Join(os.RemoveAll(path+"-wal"), os.RemoveAll(path+"-shm")); err != nil {
		return Restored{}, err
	}
	return Restored{Path: path, Kept: kept}, os.Rename(ready, path)
}

// takeBackup copies a backup to the new file to, checks it and upgrades it. The backup itself is only read.
func takeBackup(ctx context.Context, from, to, path string) error {
	if info, err := os.Stat(from); err == nil && info.IsDir() {
		return errors.New("it is a folder; name one of the files in it")
	}
	if err := requireAccess(from, os.O_RDONLY); err != nil {
		return err
	}
	if (Copy{Path: from}).IsDamaged() {
		return errors.New("it is damaged: it does not match the checksum in its name")
	}
	if err := copyWithLog(from, to, path); err != nil {
		return err
	}
	if err := verifyFile(ctx, to); err != nil {
		return fmt.Errorf("it cannot be read as a backup: %w", err)
	}
	return migrateFile(ctx, to)
}

// copyWithLog is copyBytes for a database, and for its write-ahead log if it has one.
func copyWithLog(from, to, path string) error {
	err := copyBytes(from, to, path)
	if err == nil && sizeOf(from+"-wal") > 0 {
		return copyBytes(from+"-wal", to+"-wal", path)
	}
	return err
}

// adapt calls an Adapter on the file at ready. That file also takes over the identity of the copies.
func (c Copies) adapt(ctx context.Context, ready string, now time.Time, adapt Adapter) error {
	// The folder may hold another bot's copies too. If the file is lost, the backup says whose are meant.
	own := cmp.Or(identityOf(c.database), identityOf(ready))
	copies := c.list(own, now)
	own = cmp.Or(own, identityOf(newestGood(copies).Path))
	restored, err := Open(ctx, Location{URL: ready}, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	if own != 0 {
		err = restored.Write(ctx, own.writeTo)
	}

	var (
		others  []*DB
		hasFile bool
	)
	for _, other := range append([]Copy{{Path: c.database, whole: true}}, copies...) {
		if !other.whole || sizeOf(other.Path) == 0 || other.IsDamaged() {
			continue
		}
		db := &DB{log: slog.New(slog.DiscardHandler), readers: openReadOnly(other.Path)}
		defer db.readers.Close()
		if requireGames(db.Read(ctx)) == nil {
			others, hasFile = append(others, db), hasFile || other.Path == c.database
		}
	}
	// A backup that was made by copying the file may have stale rows in its free space.
	err = errors.Join(err, adapt(restored, others, hasFile), restored.Write(ctx, Session.NoteLeftovers))
	return errors.Join(err, restored.Close())
}

// keepReplaced puts the database file among the copies as it is, damaged or not. It returns "" if there is none.
func (c Copies) keepReplaced(now time.Time) (string, error) {
	if sizeOf(c.database) == 0 {
		return "", nil
	}
	replaced, err := c.draftWith(identityOf(c.database), now, "-replaced.db", func(to string) error {
		return copyBytes(c.database, to, c.database)
	})
	if err != nil {
		return "", err
	}
	defer replaced.discard()
	kept, err := replaced.keep()
	if err == nil && sizeOf(c.database+"-wal") > 0 { // only a damaged file still has one
		err = copyBytes(c.database+"-wal", kept+"-wal", c.database)
	}
	return kept, err
}

// copyMode gives file the group permissions of the database at path, if there is one.
// Other users get no permission, even if the old file gave them some.
func copyMode(file, path string) error {
	const ownerReadWrite, groupReadWrite = 0o600, 0o060
	old, err := os.Stat(path)
	if err != nil {
		return nil // there is no old file
	}
	return os.Chmod(file, ownerReadWrite|old.Mode().Perm()&groupReadWrite)
}
