// Recess is a Discord bot for tic-tac-toe and number baseball.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"recess/internal/config"
)

const usage = `Recess is a Discord bot for tic-tac-toe and number baseball.

Usage:
  recess                    run the bot
  recess try [--addr ADDR]  play in a browser, with no Discord account (default ` + tryAddr + `)
  recess check              check the settings, the database and the application; it changes nothing
  recess health             ask the running bot whether it is well
  recess backup FILE        copy the SQLite database to FILE, while the bot runs
  recess restore [FILE]     put the backup FILE in place of the SQLite database, or list the copies
  recess copy FILE [URL]    move the SQLite database FILE into the empty PostgreSQL one at URL, or DATABASE_URL
  recess forget user ID     say what is stored about a user; with --yes, delete it
  recess forget server ID   the same for a server
  recess --version
  recess --help

Settings come from the environment, or else from .env in the current folder:
  DISCORD_TOKEN      the bot's token; the only one that is required
  DATABASE_URL       a SQLite file or a postgres:// URL (recess.db)
  BACKUP_DIR         the folder of the SQLite database's daily copies, or off (backups, beside it)
  TURN_TIMEOUT       how long a player may take over a move (10m)
  DAILY_TIMEZONE     where the daily number's midnight is (UTC)
  INTERACTIONS_ADDR  take interactions by HTTP on this address, and open no gateway
  METRICS_ADDR       serve /metrics and /healthz on this address
  DISCORD_GUILD_ID   register the commands in this server alone
  DISCORD_API_URL    the base of every REST call
  LOG_LEVEL          debug, info, warn or error (info)
  LOG_FORMAT         text or json (text)
  HTTPS_PROXY        reach Discord through this proxy
DISCORD_TOKEN_FILE and DATABASE_URL_FILE name files that hold those two values.
`

// version is set by the linker in a release.
var version string

// errUsage never repeats an argument, which may be a token or a URL with a password.
var errUsage = errors.New("that is not a command that Recess knows; see recess --help")

// A usageError is an errUsage that says more. It too never repeats an argument.
type usageError string

func (e usageError) Error() string      { return string(e) }
func (usageError) Is(target error) bool { return target == errUsage }

const (
	errCopyUsage usageError = "write recess copy FILE URL: the SQLite file, and then the postgres:// URL, " +
		"which can be left out if it is in DATABASE_URL"
	errFileUsage usageError = "write recess backup FILE or recess restore FILE, with quotes round a name that has spaces"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := execute(ctx, os.Args[1:], config.Load(os.Environ(), ".env"), os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "recess:", strings.ReplaceAll(err.Error(), "\n", "\nrecess: "))
		if errors.Is(err, errUsage) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

// An invocation is what a subcommand is given.
type invocation struct {
	operands       []string
	settings       config.Settings
	stdout, stderr io.Writer
}

// config returns the checked settings.
func (in invocation) config() (config.Config, error) {
	if in.settings.Unreadable != nil {
		return config.Config{}, in.settings.Unreadable
	}
	return config.Parse(in.settings.Get)
}

// A subcommand takes from fewest to most operands. Any other number gets its usage error.
type subcommand struct {
	run          func(context.Context, invocation) error
	fewest, most int
	usage        error
}

var subcommands = map[string]subcommand{
	"try":       {try, 0, 2, errUsage},
	"check":     {check, 0, 0, errUsage},
	"health":    {askHealth, 0, 0, errUsage},
	"backup":    {backUp, 1, 1, errFileUsage},
	"restore":   {restore, 0, 1, errFileUsage},
	"copy":      {copyDatabase, 1, 2, errCopyUsage},
	"forget":    {forget, 2, 3, errForgetUsage},
	"help":      {printUsage, 0, 0, errUsage},
	"version":   {printVersion, 0, 0, errUsage},
	"-version":  {printVersion, 0, 0, errUsage},
	"--version": {printVersion, 0, 0, errUsage},
}

func execute(ctx context.Context, args []string, settings config.Settings, stdout, stderr io.Writer) error {
	if err := settings.ExportProxy(); err != nil {
		return err
	}
	in := invocation{settings: settings, stdout: stdout, stderr: stderr}
	if len(args) == 0 {
		return runBot(ctx, in)
	}
	if slices.ContainsFunc(args, func(arg string) bool { return arg == "-h" || arg == "-help" || arg == "--help" }) {
		return printUsage(ctx, in)
	}
	command, known := subcommands[args[0]]
	if !known {
		return errUsage
	}
	in.operands = args[1:]
	if len(in.operands) < command.fewest || len(in.operands) > command.most {
		return command.usage
	}
	return command.run(ctx, in)
}

func printUsage(_ context.Context, in invocation) error {
	_, err := io.WriteString(in.stdout, usage)
	return err
}

func printVersion(_ context.Context, in invocation) error {
	_, err := fmt.Fprintln(in.stdout, "recess", buildVersion())
	return err
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return strings.Trim(info.Main.Version, "()")
	}
	return version
}

func newLog(cfg config.Config, to io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: cfg.LogLevel}
	if cfg.LogJSON {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}
