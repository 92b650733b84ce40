package config

import (
	"fmt"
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
	var entries []string
	for name, value := range environment {
		entries = append(entries, name+"="+value)
	}
	settings := Load(entries, path)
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
	"clean":           clean,
	"BOM":             "\ufeff" + clean,
	"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":              strings.ReplaceAll(clean, "\n", "\r"),
	"UTF-16 LE":       utf16(unicode.LittleEndian, unicode.UseBOM),
	"UTF-16 BE":       utf16(unicode.BigEndian, unicode.UseBOM),
	"a CP949 comment": "# \xba\xbf\nDISCORD_TOKEN=" + token + "\nTURN_TIMEOUT=5m",
	"quotes":          `DISCORD_TOKEN="` + token + "\" # mine\nTURN_TIMEOUT='5m'",
	"curly quotes":    "DISCORD_TOKEN=“" + token + "”\nTURN_TIMEOUT=‘5m’",
	"export and set":  "export DISCORD_TOKEN=" + token + "\nSET TURN_TIMEOUT=5m",
	"PowerShell":      `$env:DISCORD_TOKEN = "` + token + "\"\nturn_timeout: 5m",
	"Bot in front":    "DISCORD_TOKEN=Bot " + token + "\nTURN_TIMEOUT=5m # short # for now",
	"invisible":       "DISCORD_TOKEN=\u200b" + token + "\u00a0\n\n  TURN_TIMEOUT = 5m  \nLOG_LEVEL= # default",
}

func TestADotenvAsPeopleSaveItWorksLikeACleanOne(t *testing.T) {
	for name, dotenv := range asPeopleSaveIt {
		if c, err := load(t, dotenv, nil); err != nil || c.Token != token || c.TurnTimeout != 5*time.Minute {
			t.Errorf("%s: got %q, %v, %v", name, c.Token, c.TurnTimeout, err)
		}
	}
}

func TestUTF16WithNoByteOrderMarkIsRefusedWithAdvice(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		_, err := load(t, utf16(order, unicode.IgnoreBOM), nil)
		// The whole text is compared, since a search for the token would miss it among the zero bytes.
		const want = ".env: it is not text, or is UTF-16 with no byte order mark; save it as UTF-8"
		if err == nil || filepath.Base(err.Error()) != want {
			t.Errorf("got %q", err)
		}
	}
}

func TestDescribeSaysWhereEachSettingComesFrom(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile(".env", []byte(clean), 0o600); err != nil {
		t.Fatal(err)
	}
	got := Load([]string{"TURN_TIMEOUT=1h", "LOG_LEVEL=warn"}, ".env").Describe()
	const want = "from the environment: TURN_TIMEOUT, LOG_LEVEL; from .env: DISCORD_TOKEN; not set: DISCORD_GUILD_ID, "
	if !strings.HasPrefix(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestValuesAreTakenAsTheyStand(t *testing.T) {
	for _, value := range []string{
		`pa$5word$HOME${X}`, `C:\new\data`, `D:\my backups\`, `games#1`, `C:\Users\O’Neil\x`, "내\u3000게임", "a\u00a0“b”c",
	} {
		for _, form := range []string{`%s`, `"%s"`, `'%s'`, `“%s”`, `‘%s’ # it's "mine"`, `%s # a # b`} {
			line := "BACKUP_DIR=" + fmt.Sprintf(form, value)
			for place, settings := range map[string]Settings{".env": given(t, "", ".env", line), "the environment": given(t, line)} {
				if got := settings.Get("BACKUP_DIR"); got != value || settings.Unreadable != nil {
					t.Errorf("%s in %s: got %s, %v", line, place, got, settings.Unreadable)
				}
			}
		}
	}
}

func TestDefaultsAndPrecedence(t *testing.T) {
	environment := map[string]string{"DISCORD_TOKEN": "environment", "LOG_LEVEL": ""}
	c, err := load(t, "DISCORD_TOKEN=file\nLOG_LEVEL=debug\nLOG_FORMAT=", environment)
	want := Config{
		Token: "environment", APIURL: "https://discord.com/api/v10", DatabaseURL: "recess.db",
		TurnTimeout: 10 * time.Minute, DailyZone: time.UTC, LogLevel: slog.LevelDebug,
	}
	if err != nil || c != want {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestQuotesInTheEnvironmentChangeNoSetting(t *testing.T) {
	plain := map[string]string{
		"DISCORD_TOKEN": token, "DISCORD_GUILD_ID": "7", "DISCORD_API_URL": "http://127.0.0.1:1",
		"DATABASE_URL": "games.db", "TURN_TIMEOUT": "1d12h", "INTERACTIONS_ADDR": ":1", "METRICS_ADDR": ":2",
		"DAILY_TIMEZONE": "seoul", "LOG_LEVEL": "warn", "LOG_FORMAT": "json", "BACKUP_DIR": "backups",
	}
	want, err := load(t, "", plain)
	if len(plain) != len(definitions) {
		t.Fatal("a setting is missing from this test")
	}
	if err != nil || want.TurnTimeout != 36*time.Hour || want.DailyZone.String() != "Asia/Seoul" {
		t.Fatalf("got %+v, %v", want, err)
	}
	for _, form := range []string{`"%s"`, `'%s'`, `“%s”`, `"%s" # mine`, `%s # mine`} {
		quoted := map[string]string{}
		for name, value := range plain {
			quoted[name] = fmt.Sprintf(form, value)
		}
		if got, err := load(t, "", quoted); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", form, got, err)
		}
	}
}

func TestAMissingTokenComesWithTheLinesThatNothingReads(t *testing.T) {
	got := given(t, "HOME=/", ".env", "LOG_LEVEL=warn\nBOT_TOKEN="+token).NoToken().Error()
	if !strings.HasSuffix(got, "\n.env, line 2: BOT_TOKEN is not a setting, and is ignored") || strings.Contains(got, token) {
		t.Errorf("got %q", got)
	}
}

func TestTheExampleFileLoads(t *testing.T) {
	example, err := os.ReadFile("../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	if c, err := load(t, string(example), nil); err != nil || c.Token != "" {
		t.Errorf("want only the token missing; got %v", err)
	}
}

func TestErrorsNameTheCauseAndNeverTheValue(t *testing.T) {
	for dotenv, cause := range map[string]string{
		token:                                            "line 1",
		"A=1\nDISCORD-TOKEN=" + token:                    "line 2",
		"DISCORD_TOKEN=\"" + token + "\nA=\"\"":          "line 1 has a quote",
		"DISCORD_TOKEN=my " + token:                      "DISCORD_TOKEN must be",
		"DISCORD_TOKEN=/run/secrets/s3cr3t":              "goes in DISCORD_TOKEN_FILE",
		"DATABASE_URL=//me:s3cr3t@h/db":                  "DATABASE_URL must be",
		"BACKUP_DIR=s3://key:s3cr3t@bucket":              "BACKUP_DIR must be",
		"BACKUP_DIR=${s3cr3t}":                           "BACKUP_DIR must be",
		"BACKUP_DIR=~/s3cr3t":                            "BACKUP_DIR must be",
		"BACKUP_DIR=True":                                "BACKUP_DIR must be",
		"DISCORD_GUILD_ID=" + token:                      "DISCORD_GUILD_ID must be",
		"DISCORD_API_URL=" + token:                       "DISCORD_API_URL must be",
		"DATABASE_URL=host=h password=s3cr3t":            "DATABASE_URL must be",
		"DATABASE_URL=u1:s3/cr3t:s3cr3t@h/db":            "DATABASE_URL must be",
		"DATABASE_URL=sqlite:///s3cr3t.db":               "DATABASE_URL must be",
		"TURN_TIMEOUT=1day":                              "TURN_TIMEOUT must be",
		"TURN_TIMEOUT=999ms":                             "TURN_TIMEOUT must be",
		"INTERACTIONS_ADDR=8080":                         "INTERACTIONS_ADDR must be",
		"METRICS_ADDR=:70000":                            "METRICS_ADDR must be",
		"DAILY_TIMEZONE=CST":                             "DAILY_TIMEZONE must be",
		"DAILY_TIMEZONE=" + strings.Repeat("a ", 30_000): "DAILY_TIMEZONE must be",
		"LOG_LEVEL=loud\nLOG_FORMAT=xml":                 "error\nLOG_FORMAT must be",
		strings.Repeat("#", maxFileBytes+1):              "over 64 KiB",
	} {
		_, err := load(t, dotenv, nil)
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "s3cr3t") {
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
		var lines dotenv
		text, err := decodeText(raw)
		if err == nil {
			lines, err = parseDotenv(text)
		}
		if err == nil {
			_, err = Parse(func(name string) string { return lines.last(name).value })
		}
		if err != nil && strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("the error quotes the file: %v", err)
		}
	})
}
