package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"github.com/pressly/goose/v3"
	goosedb "github.com/pressly/goose/v3/database"
)

// prepareSchema sets a new SQLite file up, or upgrades an older one.
// It reads the version on a read-only connection, so that a file that it refuses stays untouched.
func prepareSchema(ctx context.Context, copies Copies, log *slog.Logger) error {
	reader := openReadOnly(copies.database)
	version, err := sqliteVersion(Session{ctx: ctx, db: reader})
	switch err := errors.Join(err, reader.Close()); {
	case err != nil, version == latestVersion():
		return err
	case version > 0:
		return upgrade(ctx, copies, log)
	}
	writer := sqlitePool(copies.database, writerOptions, 1)
	defer writer.Close()
	return migrateSQLite(ctx, writer, func() error { return nil })
}

// upgrade needs sole use of the file, since an older release that is running could not work with the new schema.
// It keeps a copy from before. A start that fails or is killed leaves none, however often it is repeated.
func upgrade(ctx context.Context, copies Copies, log *slog.Logger) error {
	sole, err := openSole(ctx, copies.database)
	if err != nil {
		return err
	}
	defer sole.Close()
	q := Session{ctx: ctx, db: sole}
	own, err := identify(q)
	if err != nil {
		return err
	}
	before, err := copies.draft(q, own, time.Now())
	if err != nil {
		return fmt.Errorf("copying it before the upgrade: %w", err)
	}
	defer before.discard()
	return migrateSQLite(ctx, sole, func() error {
		path, err := before.keep()
		if err == nil {
			log.Info("copied the database before upgrading it", "copy", path)
		}
		return err
	})
}

// migrateSQLite applies every missing migration in one transaction, where goose would commit each.
// A kill then leaves the old schema whole, and never one that no release has had.
func migrateSQLite(ctx context.Context, db *sql.DB, beforeCommit func() error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	// Another process may have come first, so the version is read under the lock.
	version, err := sqliteVersion(Session{ctx: ctx, db: tx})
	if err != nil {
		return err
	}
	if err := applySQLiteMigrations(ctx, tx, version); err != nil {
		return fmt.Errorf("upgrading the schema: %w", err)
	}
	if _, err := identify(Session{ctx: ctx, db: tx}); err != nil {
		return err
	}
	if err := beforeCommit(); err != nil {
		return err
	}
	return tx.Commit()
}

// migrateFile upgrades a working copy that nothing else has open.
func migrateFile(ctx context.Context, path string) error {
	db := sqlitePool(path, writerOptions, 1)
	return errors.Join(migrateSQLite(ctx, db, func() error { return nil }), db.Close())
}

// applySQLiteMigrations runs those that follow the version from, and notes each in goose's table.
func applySQLiteMigrations(ctx context.Context, tx *sql.Tx, from int64) error {
	versions, err := goosedb.NewStore(goose.DialectSQLite3, goose.DefaultTablename)
	if err != nil {
		return err
	}
	tables, err := Value[int](Session{ctx: ctx, db: tx}, `SELECT count(*) FROM sqlite_schema`)
	if err != nil {
		return err
	}
	if tables == 0 {
		if err := versions.CreateVersionTable(ctx, tx); err != nil {
			return err
		}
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
