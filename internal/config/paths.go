package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

const defaultDatabase = "recess.db"

var postgresURL = regexp.MustCompile(`^postgres(ql)?://`)

// newFileName matches the name under which a SQLite file may be made. Any text could name a file, so without it a
// host name, a placeholder or a password would start an empty database, and be logged as its path.
var newFileName = regexp.MustCompile(`(?i)^[^:=$<{]+\.(db|sqlite3?)$`)

func (c *Config) setDatabaseURL(value string) bool {
	c.DatabaseURL = value
	if info, err := os.Stat(value); err == nil {
		return !info.IsDir()
	}
	return postgresURL.MatchString(value) || newFileName.MatchString(filepath.Base(value)) && exists(filepath.Dir(value))
}

var (
	switchedOff = regexp.MustCompile(`(?i)^(off|false|no|none|0)$`)
	// notAFolder matches what would make a valid folder's name, but was meant as an address, a variable or a switch.
	notAFolder = regexp.MustCompile(`(?i)://|^[~$%<{]|^(on|true|yes|1)$`)
)

// setBackupDir must run after setDatabaseURL.
func (c *Config) setBackupDir(value string) bool {
	c.BackupsOff = switchedOff.MatchString(value)
	if value == "" || c.BackupsOff {
		return true
	}
	c.BackupDir = value
	return (exists(value) || !notAFolder.MatchString(value)) && !postgresURL.MatchString(c.DatabaseURL)
}

// requireNoStrayURL refuses to start a new file by default, where the host has a PostgreSQL URL under another name.
func (s Settings) requireNoStrayURL() error {
	if s.Get("DATABASE_URL") != "" || exists(defaultDatabase) {
		return nil
	}
	for _, l := range slices.AppendSeq(slices.Clone(s.file), maps.Values(s.environment)) {
		if postgresURL.MatchString(l.value) {
			return fmt.Errorf("%s holds a postgres:// URL, but Recess reads only DATABASE_URL; "+
				"set DATABASE_URL to that URL, or to %s for a new SQLite file", printable(l.name), defaultDatabase)
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
