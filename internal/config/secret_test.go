package config

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestASecretsFileAsPeopleSaveItWorksLikeACleanOne(t *testing.T) {
	const url = "postgres://u:pa$5#word@h/db?sslmode=require"
	for _, form := range []string{
		"VALUE", "VALUE\n", "\ufeffVALUE \r\n\r\n", `"VALUE"`, "“VALUE”\u200b", "# mine\nVALUE\n", "export NAME='VALUE'\n",
	} {
		fill := func(name, value string) string {
			return strings.NewReplacer("NAME", name, "VALUE", value).Replace(form)
		}
		fromPowerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(fill("DATABASE_URL", url))
		settings := given(t, "DISCORD_TOKEN_FILE=token",
			".env", "DATABASE_URL_FILE=url", "token", fill("DISCORD_TOKEN", token), "url", fromPowerShell)
		c, err := Parse(settings.Get)
		if err != nil || settings.Unreadable != nil || c.Token != token || c.DatabaseURL != url || settings.Warnings() != nil {
			t.Errorf("%q: got %q, %q, %v, %v, %q", form, c.Token, c.DatabaseURL, err, settings.Unreadable, settings.Warnings())
		}
	}
}

func TestAFileThatTheEnvironmentNamesWinsOverDotenv(t *testing.T) {
	settings := given(t, "DISCORD_TOKEN_FILE=token", ".env", "DISCORD_TOKEN=old", "token", token)
	described := settings.Describe()
	if settings.Get("DISCORD_TOKEN") != token || !strings.HasPrefix(described, "from the environment: DISCORD_TOKEN_FILE;") {
		t.Errorf("got %q, %s", settings.Get("DISCORD_TOKEN"), described)
	}
}

func TestASecretsFileThatCannotBeUsedIsAnErrorThatQuotesNothing(t *testing.T) {
	for path, cause := range map[string]string{
		"postgres://u:s3cr3t@h/db": "", ".": "", "empty": "it is empty", "blank": "it is empty",
		"two": "more than one line", "recess.db": "not text", "large": "over 64 KiB",
	} {
		err := given(t, "DATABASE_URL_FILE="+path, "empty", "\n", "blank", `DATABASE_URL=""`, "two", "s3cr3t\ns3cr3t",
			"recess.db", "SQLite format 3\x00", "large", strings.Repeat("s3cr3t", maxFileBytes)).Unreadable
		if err == nil || !strings.HasPrefix(err.Error(), "DATABASE_URL_FILE must be") ||
			!strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
