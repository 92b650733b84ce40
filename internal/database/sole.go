package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

var errInUse = errors.New("is in use; stop the bot, and any other program that has it open")

// openSole returns the only connection to a SQLite file. It fails with errInUse if any process has the file open,
// which includes every release of Recess. Nobody else can open it until the connection is closed.
func openSole(ctx context.Context, path string) (*sql.DB, error) {
	db := sqlitePool(path, soleOptions, 1)
	_, err := db.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`)
	if err == nil {
		return db, nil
	}
	_ = db.Close() // it has written nothing
	if isLocked(err) {
		return nil, fmt.Errorf("%s %w", path, errInUse)
	}
	return nil, err
}

// requireUnused fails if any process has the file open. A missing or damaged one passes, since a restore replaces those.
func requireUnused(ctx context.Context, path string) error {
	if !exists(path) {
		return nil
	}
	if err := requireAccess(path, os.O_RDWR); err != nil {
		return err
	}
	db, err := openSole(ctx, path)
	switch {
	case isCorrupt(err):
		return nil
	case err != nil:
		return err
	}
	return db.Close()
}

// workFolder is where a restore or a copy to PostgreSQL prepares its file. A start removes what a kill has left there.
func workFolder(path string) string { return path + ".recess-work" }

// makeWorkFolder returns a path in an empty work folder. The caller must remove that folder.
func makeWorkFolder(path string) (work string, err error) {
	if err := errors.Join(os.RemoveAll(workFolder(path)), os.Mkdir(workFolder(path), 0o700)); err != nil {
		return "", withFileAdvice(path, err)
	}
	// If root runs this and is killed, the bot's own user has to remove the folder.
	return filepath.Join(workFolder(path), "work.db"), copyOwner(workFolder(path), path)
}
