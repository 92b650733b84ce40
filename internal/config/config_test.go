package config

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

const token = "MTIz.s3cr3t.abc-_"

func load(t *testing.T, dotenv string, environment map[string]string) (Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path, []byte(dotenv), 0o600); err != nil {
		t.Fatal(err)
	}
	settings := Load(func(name string) string { return environment[name] }, path)
	if settings.Unreadable != nil {
		return Config{}, settings.Unreadable
	}
	return Parse(settings.Get)
}

func utf16(order unicode.Endianness, mark unicode.BOMPolicy) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(clean)
	return encoded
}

const clean = "# 봇 settings\nDISCORD_TOKEN=" + token + "\nTURN_TIMEOUT=5m\n"

var asPeopleSaveIt = map[string]string{
	"clean":            clean,
	"BOM":              "\ufeff" + clean,
	"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":               strings.ReplaceAll(clean, "\n", "\r"),
	"UTF-16 LE":        utf16(unicode.LittleEndian, unicode.UseBOM),
	"UTF-16 BE":        utf16(unicode.BigEndian, unicode.UseBOM),
	"UTF-16 LE no BOM": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
	"UTF-16 BE no BOM": utf16(unicode.BigEndian, unicode.IgnoreBOM),
	"a CP949 comment":  "# \xba\xbf\nDISCORD_TOKEN=" + token + "\nTURN_TIMEOUT=5m",
	"quotes":           `DISCORD_TOKEN="` + token + "\" # mine\nTURN_TIMEOUT='5m'",
	"curly quotes":     "DISCORD_TOKEN=“" + token + "”\nTURN_TIMEOUT=‘5m’",
	"export and set":   "export DISCORD_TOKEN=" + token + "\nSET TURN_TIMEOUT=5m",
	"PowerShell":       `$env:DISCORD_TOKEN = "` + token + "\"\nturn_timeout: 5m",
	"Bot in front":     "DISCORD_TOKEN=Bot " + token + "\nTURN_TIMEOUT=5m # short # for now",
	"invisible":        "DISCORD_TOKEN=\u200b" + token + "\u00a0\n\n  TURN_TIMEOUT = 5m  \nLOG_LEVEL= # default",
}

func TestADotenvAsPeopleSaveItWorksLikeACleanOne(t *testing.T) {
	for name, dotenv := range asPeopleSaveIt {
		if c, err := load(t, dotenv, nil); err != nil || c.Token != token || c.TurnTimeout != 5*time.Minute {
			t.Errorf("%s: got %q, %v, %v", name, c.Token, c.TurnTimeout, err)
		}
	}
}

func TestValuesAreTakenAsTheyStand(t *testing.T) {
	for _, value := range []string{`postgres://u:pa$5word$HOME${X}@h/db`, `C:\new\data\recess.db`, `games#1.db`, `my games.db`, `ana's\n$A.db`} {
		for _, quote := range []string{"", `"`} {
			if c, err := load(t, "DATABASE_URL="+quote+value+quote, nil); err != nil || c.DatabaseURL != value {
				t.Errorf("%s in %q: got %s, %v", value, quote, c.DatabaseURL, err)
			}
		}
	}
}

func TestDefaultsAndPrecedence(t *testing.T) {
	c, err := load(t, "DISCORD_TOKEN=file\nLOG_LEVEL=debug\nLOG_FORMAT=", map[string]string{"DISCORD_TOKEN": "environment", "LOG_LEVEL": ""})
	want := Config{
		Token: "environment", APIURL: "https://discord.com/api/v10", DatabaseURL: "recess.db",
		TurnTimeout: 10 * time.Minute, DailyZone: time.UTC, LogLevel: slog.LevelDebug,
	}
	if err != nil || c != want {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestTheExampleFileLoads(t *testing.T) {
	example, err := os.ReadFile("../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	if c, err := load(t, string(example), nil); err != nil || c.RequireToken() == nil {
		t.Errorf("want only the token missing; got %v", err)
	}
}

func TestErrorsNameTheCauseAndNeverTheValue(t *testing.T) {
	for dotenv, cause := range map[string]string{
		token:                                   "line 1",
		"A=1\nDISCORD-TOKEN=" + token:           "line 2",
		"DISCORD_TOKEN=\"" + token + "\nA=\"\"": "line 1 has a quote",
		"DISCORD_TOKEN=my " + token:             "DISCORD_TOKEN must be",
		"DISCORD_GUILD_ID=" + token:             "DISCORD_GUILD_ID must be",
		"DISCORD_API_URL=" + token:              "DISCORD_API_URL must be",
		"DATABASE_URL=host=h password=s3cr3t":   "DATABASE_URL must be",
		"DATABASE_URL=u1:s3/cr3t:s3cr3t@h/db":   "DATABASE_URL must be",
		"DATABASE_URL=sqlite:///s3cr3t.db":      "DATABASE_URL must be",
		"TURN_TIMEOUT=999ms":                    "TURN_TIMEOUT must be",
		"INTERACTIONS_ADDR=8080":                "INTERACTIONS_ADDR must be",
		"METRICS_ADDR=:70000":                   "METRICS_ADDR must be",
		"DAILY_TIMEZONE=Seoul":                  "DAILY_TIMEZONE must be",
		"LOG_LEVEL=loud\nLOG_FORMAT=xml":        "error\nLOG_FORMAT must be",
		strings.Repeat("#", maxDotenv+1):        "over 64 KiB",
	} {
		if _, err := load(t, dotenv, nil); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("%.40q: got %v, want %q", dotenv, err, cause)
		}
	}
}

func FuzzParseDotenv(f *testing.F) {
	for _, dotenv := range asPeopleSaveIt {
		f.Add([]byte(dotenv))
	}
	f.Add([]byte("A='" + token))
	f.Fuzz(func(t *testing.T, raw []byte) {
		settings, err := parseDotenv(raw)
		if err == nil {
			_, err = Parse(func(name string) string { return settings[name] })
		}
		if err != nil && strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("the error quotes the file: %v", err)
		}
	})
}
