package database

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
)

// A released migration is never edited: add the next one, for both databases.
// Give it an Up section alone, because [applySQLiteMigrations] runs the whole file.
//
//go:embed migrations
var migrations embed.FS

// latestVersion is the schema that this build works with. Migrations are numbered from 1.
func latestVersion() int64 {
	files, _ := migrations.ReadDir("migrations/sqlite") // cannot fail, because the folder is embedded
	return int64(len(files))
}

var errForeign = errors.New("this database belongs to another program; name another")

func hasVersionTable(tables []string) bool { return slices.Contains(tables, goose.DefaultTablename) }

// schemaVersion returns the version of the database that has the given tables. It refuses a database
// that a newer Recess has written, and one that another program migrates with the same library.
func schemaVersion(q Session, tables []string) (int64, error) {
	if !hasVersionTable(tables) {
		return 0, nil
	}
	version, err := Value[int64](q, `SELECT coalesce(max(version_id), 0) FROM `+goose.DefaultTablename)
	if version > latestVersion() {
		return 0, fmt.Errorf("a newer version of Recess wrote this database (schema %d, where this one knows %d); "+
			"upgrade Recess, or restore a backup from before", version, latestVersion())
	}
	if version > 0 && (!slices.Contains(tables, "matches") || !slices.Contains(tables, "health_checks")) {
		return 0, errForeign
	}
	return version, err
}

// migrate applies the migrations in one database's folder, up to the version to.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, folder string, to int64) error {
	files, err := fs.Sub(migrations, "migrations/"+folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := provider.UpTo(ctx, to); err != nil {
		return fmt.Errorf("upgrading the schema: %w", err)
	}
	return nil
}
