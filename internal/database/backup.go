package database

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Backup writes a checked copy of the SQLite database at url, which may be in use, to the new file to.
func Backup(ctx context.Context, url, to string) error {
	path, err := realPath(url)
	if err != nil {
		return err
	}
	if err := requireAccess(path, os.O_RDONLY); err != nil {
		return err
	}
	if exists(to) {
		return fmt.Errorf("%s is there already; name a new file", to)
	}
	source := sqlitePool(path, readerOptions, 1)
	defer source.Close()
	// Write under another name, so that an interrupted backup cannot be mistaken for a whole one.
	partial := to + ".partial-" + rand.Text()[:8]
	defer os.Remove(partial)
	switch err := writeCopy(Session{ctx: ctx, db: source}, path, partial); {
	case isCorrupt(err):
		return fmt.Errorf("%w; %s", err, restoreAdvice)
	case err != nil:
		return err
	}
	return os.Rename(partial, to)
}

// writeCopy is the one way in which a database is copied. It writes the rows of q's database, which is at
// path, to the new private file to, and checks both. It reads one snapshot, so it holds up no move.
// The copy is on the disk when it returns. After an error the caller must remove it.
func writeCopy(q Session, path, to string) error {
	to, err := filepath.Abs(to)
	if err != nil {
		return err
	}
	// A copy of a damaged file can be sound, and lack rows.
	if err := cmp.Or(Verify(q), requireGames(q)); err != nil {
		return err
	}
	size, err := Value[int64](q, `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`)
	if err != nil {
		return err
	}
	err = createPrivate(to, path, size, func(*os.File) error { return q.Exec(`VACUUM INTO $1`, to) })
	if err != nil {
		return err
	}
	if err := verifyFile(q.ctx, to); err != nil {
		// It is not wrapped, or damage to the copy would pass for damage to the database, and a restore be advised.
		return errors.New("the new copy cannot be read back: " + err.Error())
	}
	return nil
}

// copyBytes copies a file as it is, to the new private file to. Its owner is that of the database at path.
func copyBytes(from, to, path string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return createPrivate(to, path, sizeOf(from), func(file *os.File) error {
		_, err := io.Copy(file, source)
		return err
	})
}

// createPrivate makes a file of about that size, if the disk has room, and syncs what fill has written to it.
// Only the owner of the database at path can read it.
func createPrivate(name, path string, size int64, fill func(*os.File) error) error {
	if err := requireRoom(filepath.Dir(name), size); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), copyOwner(name, path), file.Sync(), file.Close())
}
