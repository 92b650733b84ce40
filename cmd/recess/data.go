package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"recess/internal/config"
	"recess/internal/database"
	"recess/internal/store"
)

func locationOf(cfg config.Config) database.Location {
	return database.Location{URL: cfg.DatabaseURL, BackupDir: cfg.BackupDir}
}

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
	if len(in.operands) == 0 {
		return listCopies(cfg, in.stdout)
	}
	var report strings.Builder
	done, err := database.Restore(ctx, in.operands[0], locationOf(cfg), time.Now(), func(restored *database.DB, others []*database.DB, hasFile bool) error {
		return adapt(ctx, store.New(restored), others, hasFile, &report)
	})
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	fmt.Fprintf(in.stdout, "Restored %s.\n%s", done.Path, &report)
	if done.Kept == "" {
		_, err = fmt.Fprintln(in.stdout, "No file was replaced. If you expected one, check the folder and DATABASE_URL. Then start the bot afresh.")
		return err
	}
	howLong := "for a week"
	if cfg.BackupsOff {
		howLong = "until you delete it" // a copy expires only once there is a newer one
	}
	_, err = fmt.Fprintln(in.stdout, "The database that was there is kept", howLong, "as", done.Kept)
	return err
}

// adapt closes a backup's running games, and makes the deletions and blocks that came after it. See [database.Adapter].
func adapt(ctx context.Context, restored *store.Store, others []*database.DB, hasFile bool, report io.Writer) error {
	closed, err := restored.CloseRunning(ctx, time.Now())
	if err != nil {
		return err
	}
	final, isOfLatest := store.ReadFinal(ctx, others)
	deletions, err := restored.Uphold(ctx, final, time.Now())
	fmt.Fprintf(report, "Games that were running in the backup, and are now closed with no result: %d.\n", closed)
	fmt.Fprintf(report, "Deletions that came after the backup, and have been made again: %d.\n", deletions)
	if !hasFile || !isOfLatest {
		fmt.Fprintln(report, "The old database is missing or unreadable, so anyone who was forgotten or blocked "+
			"since its newest copy may be back. Repeat those that you know of.")
	}
	return err
}

func listCopies(cfg config.Config, stdout io.Writer) error {
	copies, err := database.CopiesOf(locationOf(cfg))
	if err != nil {
		return err
	}
	list := copies.List(time.Now())
	if len(list) == 0 {
		return errors.New("this database has no copies; to restore a backup of your own, write recess restore FILE")
	}
	fmt.Fprintln(stdout, "To go back to a copy, stop the bot and run one of these. The newest is first.")
	for _, found := range list {
		if found.IsDamaged() {
			fmt.Fprintf(stdout, "  (%s is damaged)\n", found.Path)
		} else {
			fmt.Fprintln(stdout, "  recess restore", database.Quote(found.Path))
		}
	}
	return nil
}

// copyDatabase takes the URL from DATABASE_URL unless it is given one, since others can see a command line.
func copyDatabase(ctx context.Context, in invocation) error {
	file, url := in.operands[0], in.settings.Get("DATABASE_URL")
	if len(in.operands) > 1 {
		url = in.operands[1]
	} else if in.settings.Unreadable != nil {
		return in.settings.Unreadable
	}
	if database.IsPostgres(file) || !database.IsPostgres(url) {
		return errCopyUsage
	}
	err := database.CopyToPostgres(ctx, file, url, func(table string, done, total int) {
		fmt.Fprintf(in.stdout, "%s: %d of %d rows\n", table, done, total)
	})
	if err != nil {
		return fmt.Errorf("nothing was copied: %w", err)
	}
	_, err = fmt.Fprintln(in.stdout, "Copied. Start the bot with that URL as DATABASE_URL. "+
		"Once it works, delete the SQLite file and its copies, which no deletion will reach.")
	return err
}
