package config

import (
	"os"
	"strings"
	"testing"
)

func TestADatabaseURLThatIsNoPathIsRefusedUnlessItsFileExists(t *testing.T) {
	for _, value := range []string{
		"${DATABASE_URL}", "${{Postgres.DATABASE_URL}}", "$DATABASE_URL", "$(cat url)", "`cat url`", "%DATABASE_URL%", "%DB_1%",
		"{{ url }}", "<paste it here>", "[YOUR-URL]", "# none yet",
		"Server=db;User Id=me;Pwd=s3cr3t", "Data Source=games.db", "db.example.com:5432", "jdbc:sqlite:games.db",
		"games.db?mode=rwc", "./games.db?mode=rwc", "./${NAME}.db",
		strings.Repeat("M", 26) + ".s3cr3t." + strings.Repeat("x", 38),
	} {
		_, err := Parse(given(t, "DATABASE_URL="+value).Get)
		if err == nil || err.Error() != "DATABASE_URL must be "+databaseAdvice {
			t.Errorf("%s: got %v", value, err)
		}
		settings := given(t, "DATABASE_URL="+value, value, "")
		if c, err := Parse(settings.Get); err != nil || c.DatabaseURL != value || len(settings.Warnings()) != 1 {
			t.Errorf("%s, which exists: got %v, %q", value, err, settings.Warnings())
		}
	}
}

func TestAnUnusualPathIsStillAPath(t *testing.T) {
	for _, value := range []string{
		"recess", "data/my games (2).db", "게임.sqlite", "me@home.db", "100%.db", "[old] games.db",
		"/mnt/env=prod/recess.db", "./12:30.db", `C:\$data\recess.db`, "D:/recess.db", `\\nas\share\recess.db`,
	} {
		if c, err := Parse(given(t, "DATABASE_URL="+value).Get); err != nil || c.DatabaseURL != value {
			t.Errorf("%s: got %v", value, err)
		}
	}
}

func TestAFolderThatExistsMayHaveAnyName(t *testing.T) {
	settings := given(t, "DATABASE_URL={prod}/recess.db\nBACKUP_DIR={prod}")
	if _, err := Parse(settings.Get); err == nil {
		t.Error("a placeholder was taken for a folder")
	}
	if err := os.Mkdir("{prod}", 0o700); err != nil {
		t.Fatal(err)
	}
	if _, err := Parse(settings.Get); err != nil || settings.Warnings() != nil {
		t.Errorf("got %v, %q", err, settings.Warnings())
	}
}

func TestOnlyAFileThatAReleaseCouldHaveMadeExcusesItsName(t *testing.T) {
	if _, err := Parse(given(t, "DATABASE_URL=sqlite:games.db", "sqlite:games.db", "").Get); err == nil {
		t.Error("an address was taken for a file")
	}
	settings := given(t, "DATABASE_URL=${DATA}")
	if err := os.Mkdir("${DATA}", 0o700); err != nil {
		t.Fatal(err)
	}
	if _, err := Parse(settings.Get); err == nil {
		t.Error("a folder was taken for a file")
	}
}
