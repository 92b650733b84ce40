package config

import (
	"os"
	"path/filepath"
	"regexp"
)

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

// notAFolder matches what would make a valid folder's name, but was meant as an address, a variable or a switch.
var notAFolder = regexp.MustCompile(`(?i)://|^[~$%<{]|^(on|off|true|false|yes|no|none|0|1)$`)

// setBackupDir must run after setDatabaseURL.
func (c *Config) setBackupDir(value string) bool {
	c.BackupDir = value
	isFolder := exists(value) || !notAFolder.MatchString(value)
	return value == "" || isFolder && !postgresURL.MatchString(c.DatabaseURL)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
