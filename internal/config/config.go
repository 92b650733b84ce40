// Package config turns the environment and the .env file into checked settings.
//
// [Load] collects the values as they were given, and [Parse] checks them. Errors name the setting and never repeat
// its value, because any value may be a token or a password that was pasted in the wrong place.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"recess/internal/zones"
)

// Config holds every setting. docs/configuration.md describes them.
type Config struct {
	Token            string
	GuildID          int64
	APIURL           string
	DatabaseURL      string
	BackupDir        string // or empty, for the default
	BackupsOff       bool
	TurnTimeout      time.Duration
	InteractionsAddr string
	MetricsAddr      string
	DailyZone        *time.Location
	LogLevel         slog.Level
	LogJSON          bool
}

// A Source looks a setting up by name. An empty value counts as unset.
type Source func(name string) string

// A definition describes one setting.
type definition struct {
	name         string
	defaultValue string
	mustBe       string // completes the error "NAME must be …"
	// set stores a value in the Config, and reports whether the value is valid.
	set func(c *Config, value string) bool
}

const (
	tokenAdvice    = "get one at https://discord.com/developers/applications, under Bot, Reset Token"
	addressAdvice  = "a host and port to listen on, such as 127.0.0.1:8080 or :8080"
	databaseAdvice = "a postgres:// URL, or the path of a SQLite file. A new file must have a plain name " +
		"that ends in .db, .sqlite or .sqlite3, in a folder that exists"
)

// definitions lists every setting, in the order in which they are reported.
var definitions = []definition{
	{
		name:   "DISCORD_TOKEN",
		mustBe: "the token alone, with no spaces or other text: " + tokenAdvice + ". A file's path goes in DISCORD_TOKEN_FILE",
		set:    (*Config).setToken,
	},
	{
		name:         "DISCORD_GUILD_ID",
		defaultValue: "0",
		mustBe:       "a server's ID: turn on Developer Mode, right-click the server and copy it",
		set:          (*Config).setGuildID,
	},
	{
		name:         "DISCORD_API_URL",
		defaultValue: "https://discord.com/api/v10",
		mustBe:       "an http:// or https:// URL",
		set:          (*Config).setAPIURL,
	},
	{
		name:         "DATABASE_URL",
		defaultValue: defaultDatabase,
		mustBe:       databaseAdvice,
		set:          (*Config).setDatabaseURL,
	},
	{
		name: "BACKUP_DIR",
		mustBe: "unset, off, or a folder's plain path on this machine, with no ~ or variable in it. It must be " +
			"unset on PostgreSQL: Recess can copy only a SQLite file, so use pg_dump or your provider's backups",
		set: (*Config).setBackupDir,
	},
	{
		name:         "TURN_TIMEOUT",
		defaultValue: "10m",
		mustBe:       "a duration of 1s or more, with its unit, such as 90s, 10m or 1d",
		set:          (*Config).setTurnTimeout,
	},
	{name: "INTERACTIONS_ADDR", mustBe: addressAdvice, set: (*Config).setInteractionsAddr},
	{name: "METRICS_ADDR", mustBe: addressAdvice, set: (*Config).setMetricsAddr},
	{
		name:         "DAILY_TIMEZONE",
		defaultValue: "UTC",
		mustBe:       "one time zone's name, city, country or offset, such as Asia/Seoul or UTC+9",
		set:          (*Config).setDailyZone,
	},
	{name: "LOG_LEVEL", defaultValue: "info", mustBe: "debug, info, warn or error", set: (*Config).setLogLevel},
	{name: "LOG_FORMAT", defaultValue: "text", mustBe: "text or json", set: (*Config).setLogFormat},
}

// maxValueBytes is the longest path that Linux takes. No other setting comes near it.
const maxValueBytes = 4096

// Parse checks the settings of a source, and reports all that are wrong in one error. A missing token is not
// wrong here, because some commands need none: see [Settings.NoToken].
func Parse(source Source) (Config, error) {
	var c Config
	var problems []error
	for _, setting := range definitions {
		value := cmp.Or(source(setting.name), setting.defaultValue)
		valid := len(value) <= maxValueBytes && setting.set(&c, value)
		if !valid {
			problems = append(problems, fmt.Errorf("%s must be %s", setting.name, setting.mustBe))
		}
	}
	return c, errors.Join(problems...)
}

var (
	botPrefix = regexp.MustCompile(`(?i)^bot\s+`)
	// fromFolder matches a start that only a path has: /, ./, ../, or one of Windows' such as C:\.
	fromFolder   = regexp.MustCompile(`^(\.{0,2}|[A-Za-z]:)[/\\]`)
	visibleASCII = regexp.MustCompile(`^[!-~]*$`)
)

func (c *Config) setToken(value string) bool {
	value = strings.Trim(value, `"' `)
	c.Token = botPrefix.ReplaceAllString(value, "")
	return visibleASCII.MatchString(c.Token) && !fromFolder.MatchString(c.Token)
}

func (c *Config) setGuildID(value string) bool {
	id, err := strconv.ParseUint(value, 10, 63)
	c.GuildID = int64(id)
	return err == nil
}

func (c *Config) setAPIURL(value string) bool {
	c.APIURL = strings.TrimRight(value, "/")
	u, err := url.Parse(value)
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

func (c *Config) setTurnTimeout(value string) bool {
	c.TurnTimeout = parseDuration(value)
	return c.TurnTimeout >= time.Second
}

func (c *Config) setInteractionsAddr(value string) bool {
	c.InteractionsAddr = value
	return value == "" || hasPort(value)
}

func (c *Config) setMetricsAddr(value string) bool {
	c.MetricsAddr = value
	return value == "" || hasPort(value)
}

// setDailyZone tries the value as a zone's exact name first, and then as a place or an offset.
func (c *Config) setDailyZone(value string) bool {
	c.DailyZone, _ = zones.Load(value)
	if c.DailyZone == nil {
		c.DailyZone, _ = zones.Parse(value)
	}
	return c.DailyZone != nil
}

func (c *Config) setLogLevel(value string) bool {
	err := c.LogLevel.UnmarshalText([]byte(value))
	return err == nil
}

func (c *Config) setLogFormat(value string) bool {
	c.LogJSON = strings.EqualFold(value, "json")
	return c.LogJSON || strings.EqualFold(value, "text")
}

// hasPort reports whether address has the form host:port or :port, with a valid port number.
func hasPort(address string) bool {
	_, port, err := net.SplitHostPort(address)
	if err != nil {
		return false
	}
	_, err = strconv.ParseUint(port, 10, 16)
	return err == nil
}

var leadingDays = regexp.MustCompile(`^(\d{1,4})d(.*)$`)

// parseDuration is [time.ParseDuration] with whole days added, as in 1d or 1d12h. It returns 0 for text that it
// cannot read.
func parseDuration(text string) time.Duration {
	var days int
	if parts := leadingDays.FindStringSubmatch(text); parts != nil {
		days, _ = strconv.Atoi(parts[1]) // the pattern admits only digits
		text = cmp.Or(parts[2], "0")
	}
	rest, err := time.ParseDuration(text)
	if err != nil {
		return 0
	}
	return time.Duration(days)*24*time.Hour + rest
}
