package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"recess/internal/config"
	"recess/internal/database"
	"recess/internal/store"
)

func backUp(ctx context.Context, in invocation) error {
	cfg, err := in.config()
	if err != nil {
		return err
	}
	to := in.operands[0]
	if err := database.Backup(ctx, cfg.DatabaseURL, to); err != nil {
		return fmt.Errorf("backing up DATABASE_URL: %w", err)
	}
	_, err = fmt.Fprintln(in.stdout, "Backed up to", to)
	return err
}

func restore(ctx context.Context, in invocation) error {
	cfg, err := in.config()
	if err != nil {
		return err
	}
	var closed int
	done, err := database.Restore(ctx, in.operands[0], cfg.DatabaseURL, time.Now(), func(db *database.DB) (err error) {
		closed, err = store.New(db).CloseRunning(ctx, time.Now())
		return err
	})
	if done.Kept != "" {
		fmt.Fprintln(in.stdout, "The database that was there is kept as", done.Kept)
	}
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	fmt.Fprintf(in.stdout, "Restored %s. Games that were running in the backup, and are now closed with no result: %d.\n", done.Path, closed)
	if done.Kept == "" {
		fmt.Fprintln(in.stdout, "There was no database at that path, so see that it is the bot's. If the bot is running, restart it.")
	}
	_, err = fmt.Fprintln(in.stdout, "Anyone who was forgotten after the backup was made is back.")
	return err
}

// lostDatabase returns a warning if the SQLite file is missing though it has daily backups, and otherwise nothing.
func lostDatabase(ctx context.Context, cfg config.Config) string {
	if _, err := os.Stat(cfg.DatabaseURL); cfg.BackupDir == "" || !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	newest := database.NewFolder(cfg.BackupDir, cfg.DatabaseURL).Newest(ctx)
	if newest == "" {
		return ""
	}
	if strings.Contains(newest, " ") {
		newest = `"` + newest + `"` // and not %q, which would double the backslashes of a Windows path
	}
	return "the database file is missing, so a start makes an empty one, whose backups replace the old ones within a week; " +
		"to get the games back, stop the bot and run: recess restore " + newest
}

func copyDatabase(ctx context.Context, in invocation) error {
	file, url := in.operands[0], in.operands[1]
	if database.IsPostgres(file) {
		return errCopyUsage
	}
	err := database.Copy(ctx, file, url, newLog(config.Config{}, in.stderr), func(table string, done, total int) {
		fmt.Fprintf(in.stdout, "%s: %d of %d rows\n", table, done, total)
	})
	if err != nil {
		return fmt.Errorf("nothing was copied: %w", err)
	}
	next := "Set DATABASE_URL to the PostgreSQL URL, and start the bot."
	if database.InUse(ctx, file) {
		next = "But the file is in use, so this copy will lack whatever is played or deleted from now on. " +
			"To move, stop the bot and copy again, into an empty database."
	}
	_, err = fmt.Fprintln(in.stdout, "Copied.", next)
	return err
}
