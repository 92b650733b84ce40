package database

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/pressly/goose/v3"
	goosedb "github.com/pressly/goose/v3/database"
)

// migrateSQLite brings the schema up to date, and keeps a copy of an older database.
// It reads the version on a read-only connection, so that a file that it refuses stays untouched.
func (db *DB) migrateSQLite(ctx context.Context, path string, log *slog.Logger) error {
	version, isNew, err := sqliteVersion(db.Read(ctx))
	switch {
	case err != nil:
		return err
	case version == 0:
		err = migrate(ctx, db.writer, goose.DialectSQLite3, "sqlite", latestVersion())
	case version < latestVersion():
		err = db.upgradeSQLite(ctx, path, log)
	default:
		removePartialCopies(path, log)
	}
	if err != nil {
		return err
	}
	log.Info("opened the SQLite database", "path", path, "new", isNew)
	return nil
}

// upgradeSQLite applies every missing migration in one transaction, where goose would commit each.
// A kill then leaves the old schema whole, and never one that no release has had.
//
// The copy is made last, by a connection that still sees the old database.
// So a start that fails or is killed in a migration leaves no copy, however often it is repeated.
func (db *DB) upgradeSQLite(ctx context.Context, path string, log *slog.Logger) error {
	tx, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	// Read the version again, because another process may have upgraded the file before this one had the lock.
	version, _, err := sqliteVersion(Session{ctx: ctx, db: tx})
	if err != nil || version == latestVersion() {
		return err
	}
	removePartialCopies(path, log)
	if err := applySQLiteMigrations(ctx, tx, version); err != nil {
		return fmt.Errorf("upgrading the schema: %w", err)
	}
	aside := fmt.Sprintf("%s.v%d-%s.bak", path, version, time.Now().Format(fileNameTime))
	if err := Backup(ctx, path, aside); err != nil {
		return fmt.Errorf("copying it aside before the upgrade: %w", err)
	}
	log.Info("copied the database aside before upgrading it", "copy", aside)
	return tx.Commit()
}

// applySQLiteMigrations runs those that follow the version from, and notes each in goose's table.
func applySQLiteMigrations(ctx context.Context, tx *sql.Tx, from int64) error {
	versions, err := goosedb.NewStore(goose.DialectSQLite3, goose.DefaultTablename)
	if err != nil {
		return err
	}
	files, err := fs.Glob(migrations, "migrations/sqlite/*")
	if err != nil {
		return err
	}
	for version := from + 1; version <= latestVersion(); version++ {
		statements, err := migrations.ReadFile(files[version-1])
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
			return err
		}
		if err := versions.Insert(ctx, tx, goosedb.InsertRequest{Version: version}); err != nil {
			return err
		}
	}
	return nil
}

// removePartialCopies removes what is left of the copies that killed upgrades were making.
// Call it only when no other process can be upgrading the file. A failure costs only room, so it is just logged.
func removePartialCopies(path string, log *slog.Logger) {
	folder, name := filepath.Split(path)
	partial := regexp.MustCompile(`^` + regexp.QuoteMeta(name) + `\.v\d+-\d{8}T\d{6}\.\d{3}\.bak\.partial-\d+(-journal)?$`)
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed can still hold the database
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !partial.MatchString(entry.Name()) {
			continue
		}
		if err := os.Remove(filepath.Join(folder, entry.Name())); err != nil {
			log.Warn("could not remove an unfinished copy of the database", "error", err)
		}
	}
}
