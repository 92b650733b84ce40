package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"recess/internal/config"
	"recess/internal/store"
)

func backUp(ctx context.Context, cfg config.Config, to string, stdout io.Writer) error {
	if err := store.Backup(ctx, cfg.DatabaseURL, to); err != nil {
		return fmt.Errorf("backing up DATABASE_URL: %w", err)
	}
	_, err := fmt.Fprintln(stdout, "Backed up to", to)
	return err
}

func restore(ctx context.Context, cfg config.Config, from string, stdout io.Writer) error {
	done, err := store.Restore(ctx, from, cfg.DatabaseURL, time.Now())
	if done.Kept != "" {
		fmt.Fprintln(stdout, "The database that was there is kept as", done.Kept)
	}
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	_, err = fmt.Fprintf(stdout, "Restored %s. Games that were running in the backup, and are now closed with no result: %d.\n", done.Path, done.Closed)
	return err
}

func copyDatabase(ctx context.Context, file, url string, stdout, stderr io.Writer) error {
	err := store.Copy(ctx, file, url, newLog(config.Config{}, stderr), func(table string, done, total int) {
		fmt.Fprintf(stdout, "%s: %d of %d rows\n", table, done, total)
	})
	if err != nil {
		return fmt.Errorf("nothing was copied: %w", err)
	}
	_, err = fmt.Fprintln(stdout, "Copied. Set DATABASE_URL to the PostgreSQL URL, and start the bot.")
	return err
}
