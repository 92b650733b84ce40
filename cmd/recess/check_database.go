package main

import (
	"fmt"

	"recess/internal/store"
)

// reportDatabase prints the lines of `recess check` that are about the database. They need valid settings.
func (c *checkup) reportDatabase(possible bool) {
	c.reportIf(possible, "Database", c.database)
}

func (c *checkup) database() (string, error) {
	found, err := store.Inspect(c.ctx, c.cfg.DatabaseURL)
	if err != nil {
		return "", fmt.Errorf("DATABASE_URL: %w", err)
	}
	return found, nil
}
