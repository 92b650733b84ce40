package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"recess/internal/config"
	"recess/internal/fakediscord"
	"recess/internal/locale"
	"recess/internal/playground"
	"recess/internal/retry"
)

const tryAddr = "127.0.0.1:8172"

// try runs the bot against a stand-in for Discord, and serves a page to play it on.
func try(ctx context.Context, in invocation) error {
	flags := flag.NewFlagSet("try", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	addr := flags.String("addr", tryAddr, "")
	if flags.Parse(in.operands) != nil || flags.NArg() > 0 {
		return errUsage
	}
	listener, err := listen("--addr", cmp.Or(*addr, tryAddr))
	if err != nil {
		return err
	}
	defer listener.Close()
	dir, err := os.MkdirTemp("", "recess-try-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	discord, err := fakediscord.Start(fakediscord.Options{UserInstall: true, Busy: true})
	if err != nil {
		return err
	}
	defer discord.Close()

	// Of the user's settings, only those that cannot reach outside are taken.
	own := map[string]string{
		"DISCORD_TOKEN": fakediscord.Token, "DISCORD_API_URL": discord.URL, "DATABASE_URL": filepath.Join(dir, "try.db"),
		"TURN_TIMEOUT": in.settings.Get("TURN_TIMEOUT"), "DAILY_TIMEZONE": in.settings.Get("DAILY_TIMEZONE"), "LOG_LEVEL": "warn",
		"BACKUP_DIR": "off",
	}
	cfg, err := config.Parse(func(name string) string { return own[name] })
	if err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return run(ctx, cfg, newLog(cfg, in.stderr)) })
	group.Go(func() error {
		for !discord.Connected() {
			if retry.Sleep(ctx, 5*time.Millisecond) != nil {
				return nil
			}
		}
		fmt.Fprintf(in.stdout, "Play Recess at http://%s\nThis is a local preview, not Discord. Ctrl+C ends it and its games.\n"+
			"To try it from a phone on your network, add --addr 0.0.0.0:8172; anyone there can then play as anyone.\n", listener.Addr())
		host, _, _ := net.SplitHostPort(*addr)
		return serveUntil(ctx, listener, playground.New(discord, host, languages(), "/tictactoe @ben", "/baseball guess:172"))
	})
	return group.Wait()
}

func languages() (all []playground.Language) {
	for _, language := range locale.Languages() {
		all = append(all, playground.Language{Locale: string(language), Name: language.Name()})
	}
	return all
}
