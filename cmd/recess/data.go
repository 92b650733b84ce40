package main

import (
	"context"
	"fmt"
	"io"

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
