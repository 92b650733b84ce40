package main

import (
	"fmt"
	"time"

	"recess/internal/database"
	"recess/internal/store"
)

// activityDays is how far back `recess check` counts. Finished games are kept for no longer.
const activityDays = 30

// reportDatabase prints the lines of `recess check` that are about the database. They need valid settings.
func (c *checkup) reportDatabase(possible bool) {
	var (
		found    database.Inspection
		played   store.Activity
		readable bool
	)
	c.reportIf(possible, "Database", func() (_ string, err error) {
		found, err = database.Inspect(c.ctx, locationOf(c.cfg), func(q database.Session, found database.Inspection) (err error) {
			if q.SQLite {
				err = database.Verify(q)
			}
			if err != nil || !found.IsCurrent() {
				return err
			}
			played, err = store.ActivitySince(q, time.Now().AddDate(0, 0, -activityDays))
			return err
		})
		if err != nil {
			return "", fmt.Errorf("DATABASE_URL: %w", err)
		}
		readable = true
		return found.String(), nil
	})
	c.reportIf(possible, "Backups", c.backups)
	c.reportIf(readable, fmt.Sprintf("Last %d days", activityDays), func() (string, error) {
		if !found.IsCurrent() {
			return "not counted until the bot has started", nil
		}
		return fmt.Sprintf("%s, %s, %s",
			counted(played.Servers, "server"), counted(played.Players, "player"), counted(played.Games, "game")), nil
	})
}

func (c *checkup) backups() (string, error) {
	switch {
	case database.IsPostgres(c.cfg.DatabaseURL):
		return "Recess makes none of PostgreSQL; use pg_dump or your provider's", nil
	case c.cfg.BackupsOff:
		return "off, by BACKUP_DIR", nil
	}
	copies, err := database.CopiesOf(locationOf(c.cfg))
	if err != nil {
		return "", err
	}
	return copies.Inspect(time.Now())
}

// counted puts a number before a noun whose plural ends in s.
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
