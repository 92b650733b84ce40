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
	_ "time/tzdata" // DAILY_TIMEZONE must work on a host with no zone files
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
// missing token is not among them: see [Config.RequireToken].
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
	setting("TURN_TIMEOUT", "10m", "a duration of 1s or more, with its unit, such as 90s or 10m", func(v string) bool {
		c.TurnTimeout, _ = time.ParseDuration(v)
		return c.TurnTimeout >= time.Second
	})
	address("INTERACTIONS_ADDR", &c.InteractionsAddr)
	address("METRICS_ADDR", &c.MetricsAddr)
	setting("DAILY_TIMEZONE", "UTC", "a time zone's name, such as Asia/Seoul or UTC", func(v string) bool {
		c.DailyZone, _ = time.LoadLocation(v)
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

// RequireToken reports a missing token, which only the bot itself needs.
func (c Config) RequireToken() error {
	if c.Token == "" {
		return errors.New("DISCORD_TOKEN is not set: put DISCORD_TOKEN=… in a file named .env in this folder, " +
			"or in the environment; " + tokenCure + ". To play without Discord, run: recess try")
	}
	return nil
}
