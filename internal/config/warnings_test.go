package config

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// given loads an environment in a new folder that has these files, as names and contents in turn.
func given(t *testing.T, environment string, files ...string) Settings {
	t.Helper()
	t.Chdir(t.TempDir())
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(file[0], []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(strings.Split(environment, "\n"), ".env")
}

func TestWhatHasNoEffectIsNamed(t *testing.T) {
	const unknown = " is not a setting, and is ignored"
	for _, c := range []struct{ environment, dotenv, want string }{
		{"HOME=/\nTZ=UTC", clean + "LOG_LEVEL=\nhttps_proxy=proxy:3128\nNO_PROXY=a,b", ""},
		{"", "# mine\r\n\r\nDB_HOST=s3cr3t\r\ntz=UTC", ".env, line 3: DB_HOST" + unknown + "\n.env, line 4: tz" + unknown},
		{"", "Postgres_Connection_String=", ".env, line 1: Postgres_Connection_String" + unknown},
		{"", "LOG_LEVEL_FILE=", ".env, line 1: LOG_LEVEL_FILE" + unknown},
		{"", "DB_URL=s3cr3t", ".env, line 1: DB_URL" + unknown},
		{"TOKEN=a", "TOKEN=a", ".env, line 1: TOKEN" + unknown},
		{"", "MTIz.s3cr3t.abc=\nbXkgs3cr3tIHBhc3M==",
			".env, line 1: the name there" + unknown + "\n.env, line 2: the name there" + unknown},

		{"", "DATABASE_URL=a.db\nDATABASE_URL=b.db", ".env, line 1: DATABASE_URL is ignored, since line 2 sets DATABASE_URL"},
		{"", "DATABASE_URL=a.db\nDATABASE_URL=", ".env, line 1: DATABASE_URL is ignored, since line 2 empties it"},
		{"", "DATABASE_URL=\nDATABASE_URL=a.db\nDATABASE_URL=a.db", ""},
		{"LOG_LEVEL=warn", "LOG_LEVEL=debug", ".env, line 1: LOG_LEVEL is ignored, since the environment sets LOG_LEVEL"},
		{`LOG_LEVEL="warn"`, "LOG_LEVEL=warn", ""},
		{"", "DISCORD_TOKEN_FILE=a\nDISCORD_TOKEN=b", ".env, line 1: DISCORD_TOKEN_FILE is ignored, since line 2 sets DISCORD_TOKEN"},
		{"DISCORD_TOKEN_FILE=a\nDISCORD_TOKEN=b", "", "DISCORD_TOKEN_FILE is ignored, since the environment sets DISCORD_TOKEN"},

		{"https_proxy=a:1", "HTTPS_PROXY=b:1", ".env, line 1: HTTPS_PROXY is ignored, since the environment sets https_proxy"},
		{"", "HTTP_PROXY=a:1", ".env, line 1: HTTP_PROXY is not used for Discord, which takes HTTPS_PROXY"},
		{"", "HTTPS_PROXY=http://u:s3cr3t%@a:1", "HTTPS_PROXY is not of the form http://user:password@host:port, " +
			"and so will not work; percent-encode any special characters in the password"},
	} {
		if got := strings.Join(given(t, c.environment, ".env", c.dotenv).Warnings(), "\n"); got != c.want {
			t.Errorf("%q and %q:\n got %s\nwant %s", c.environment, c.dotenv, got, c.want)
		}
	}
}

func TestProxySettingsAreExportedInEitherCase(t *testing.T) {
	for _, name := range proxyNames {
		t.Setenv(name, "")
	}
	settings := given(t, `no_proxy="mine"`, ".env", "https_proxy=secure:1\nHTTP_PROXY=plain:1\nNO_PROXY=other")
	if err := settings.ExportProxy(); err != nil {
		t.Fatal(err)
	}
	if got := os.ExpandEnv("$HTTPS_PROXY $HTTP_PROXY $NO_PROXY"); got != "secure:1 plain:1 mine" {
		t.Errorf("got %s", got)
	}
}
