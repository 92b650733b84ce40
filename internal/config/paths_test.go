package config

import (
	"strings"
	"testing"
)

func TestAFileIsMadeOnlyUnderADatabasesNameAndOneThatExistsAlwaysOpens(t *testing.T) {
	for _, value := range []string{
		"undefined", "db.example.com", "s3cr3t", "${DATABASE_URL}", "%DATABASE_URL%", "<paste it here>", "${NAME}.db",
		"Server=db;User Id=me;Pwd=s3cr3t", "Data Source=games.db", "sqlite:games.db", "games.db?mode=rwc",
	} {
		_, err := Parse(given(t, "DATABASE_URL="+value).Get)
		if err == nil || err.Error() != "DATABASE_URL must be "+databaseAdvice {
			t.Errorf("%s: got %v", value, err)
		}
		if c, err := Parse(given(t, "DATABASE_URL="+value, value, "").Get); err != nil || c.DatabaseURL != value {
			t.Errorf("%s, which exists: got %v", value, err)
		}
	}
	for _, value := range []string{"my games (2).db", "게임.sqlite", "./me@home.SQLITE3", "100%.db"} {
		if c, err := Parse(given(t, "DATABASE_URL="+value).Get); err != nil || c.DatabaseURL != value {
			t.Errorf("%s: got %v", value, err)
		}
	}
}

func TestAPathThatExistsIsTakenAsItIsWritten(t *testing.T) {
	for _, name := range []string{"disk #2", "disk # 2", "'games.db'"} {
		line := "DATABASE_URL=" + name
		for _, settings := range []Settings{given(t, line, name, ""), given(t, "", ".env", line, name, "")} {
			if got := settings.Get("DATABASE_URL"); got != name {
				t.Errorf("got %q, want %q", got, name)
			}
		}
	}
}

func TestAPathIsNeverCutAtAHashThatMayBePartOfIt(t *testing.T) {
	for _, line := range []string{"BACKUP_DIR=disk #2", "DATABASE_URL=postgres://u:s3 #cr3t@h/db", "DISCORD_TOKEN_FILE=a #1"} {
		for _, settings := range []Settings{given(t, line), given(t, "", ".env", line)} {
			if err := settings.Unreadable; err == nil || !strings.Contains(err.Error(), "has a #") {
				t.Errorf("%s: got %v", line, err)
			}
		}
	}
}

func TestAPostgresURLUnderAnotherNameStartsNoFile(t *testing.T) {
	const stray = "POSTGRES_URL=postgres://u:s3cr3t@h/db"
	for _, settings := range []Settings{given(t, stray), given(t, "", ".env", stray)} {
		if err := settings.Unreadable; err == nil || !strings.HasPrefix(err.Error(), "POSTGRES_URL holds") || strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("got %v", err)
		}
	}
	for _, settings := range []Settings{given(t, stray, "recess.db", ""), given(t, stray+"\nDATABASE_URL=recess.db")} {
		if settings.Unreadable != nil {
			t.Errorf("got %v", settings.Unreadable)
		}
	}
}
