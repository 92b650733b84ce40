// Package config turns the environment and the .env file into checked settings.
//
// Its errors name the setting and never repeat a value, since any of them may
// be a token or a password that was pasted in the wrong place.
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

// Config is every setting. docs/settings.md describes them.
type Config struct {
	Token            string
	GuildID          int64
	APIURL           string
	DatabaseURL      string
	TurnTimeout      time.Duration
	InteractionsAddr string
	MetricsAddr      string
	DailyZone        *time.Location
	LogLevel         slog.Level
	LogJSON          bool
}

// A Source looks a setting up by name. An empty value counts as unset.
type Source func(name string) string

// Parse checks the settings of a source, and reports all that are wrong. A
// missing token is not among them: see [Settings.NoToken].
func Parse(source Source) (Config, error) {
	var (
		c        Config
		problems []error
	)
	setting := func(name, fallback, must string, accept func(value string) bool) {
		if !accept(cmp.Or(source(name), fallback)) {
			problems = append(problems, fmt.Errorf("%s must be %s", name, must))
		}
	}
	address := func(name string, into *string) {
		setting(name, "", "a host and port to listen on, such as 127.0.0.1:8080 or :8080", func(v string) bool {
			*into = v
			_, port, _ := net.SplitHostPort(v)
			_, err := strconv.ParseUint(port, 10, 16)
			return v == "" || err == nil
		})
	}

	setting("DISCORD_TOKEN", "", "the token alone, with no spaces or other text: "+tokenCure, func(v string) bool {
		c.Token = botPrefix.ReplaceAllString(strings.Trim(v, `"' `), "")
		return tokenShape.MatchString(c.Token)
	})
	setting("DISCORD_GUILD_ID", "0", "a server's ID: turn on Developer Mode, right-click the server and copy it", func(v string) bool {
		id, err := strconv.ParseUint(v, 10, 63)
		c.GuildID = int64(id)
		return err == nil
	})
	setting("DISCORD_API_URL", "https://discord.com/api/v10", "an http:// or https:// URL", func(v string) bool {
		c.APIURL = strings.TrimRight(v, "/")
		u, err := url.Parse(v)
		return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
	})
	setting("DATABASE_URL", "recess.db", "a SQLite file's plain path, or a postgres:// URL", func(v string) bool {
		c.DatabaseURL = v
		return postgresURL.MatchString(v) || !notAPath.MatchString(v)
	})
	setting("TURN_TIMEOUT", "10m", "a duration of 1s or more, with its unit, such as 90s, 10m or 1d", func(v string) bool {
		c.TurnTimeout = parseDuration(v)
		return c.TurnTimeout >= time.Second
	})
	address("INTERACTIONS_ADDR", &c.InteractionsAddr)
	address("METRICS_ADDR", &c.MetricsAddr)
	setting("DAILY_TIMEZONE", "UTC", "one time zone's name, city or offset, such as Asia/Seoul or UTC+9", func(v string) bool {
		if c.DailyZone, _ = zones.Load(v); c.DailyZone == nil {
			c.DailyZone, _ = zones.Parse(v)
		}
		return c.DailyZone != nil
	})
	setting("LOG_LEVEL", "info", "debug, info, warn or error", func(v string) bool {
		return c.LogLevel.UnmarshalText([]byte(v)) == nil
	})
	setting("LOG_FORMAT", "text", "text or json", func(v string) bool {
		c.LogJSON = strings.EqualFold(v, "json")
		return c.LogJSON || strings.EqualFold(v, "text")
	})
	return c, errors.Join(problems...)
}

const tokenCure = "get one at https://discord.com/developers/applications, under Bot, Reset Token"

var (
	botPrefix   = regexp.MustCompile(`(?i)^bot\s+`)
	tokenShape  = regexp.MustCompile(`^[!-~]*$`)
	postgresURL = regexp.MustCompile(`^postgres(ql)?://`)
	// Taken for a file's name, these would start an empty database and log a password.
	notAPath = regexp.MustCompile(`(?i)://|^(file|sqlite3?|postgres|postgresql):|^:memory:|^[^/\\]{2,}:.*@|\b(host|password|dbname)=`)
)

var inDays = regexp.MustCompile(`^(\d{1,4})d(.*)$`)

// parseDuration also takes whole days, as in 1d or 1d12h. It returns 0 for what it cannot read.
func parseDuration(text string) time.Duration {
	var days int
	if parts := inDays.FindStringSubmatch(text); parts != nil {
		days, _ = strconv.Atoi(parts[1])
		text = cmp.Or(parts[2], "0")
	}
	rest, err := time.ParseDuration(text)
	if err != nil {
		return 0
	}
	return time.Duration(days)*24*time.Hour + rest
}
