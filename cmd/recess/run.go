package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"runtime/debug"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"

	"recess/commands"
	"recess/internal/config"
	"recess/internal/database"
	"recess/internal/store"
)

// runBot is `recess` with no subcommand.
func runBot(ctx context.Context, in invocation) error {
	cfg, err := in.config()
	if err != nil {
		return err
	}
	if cfg.Token == "" {
		return in.settings.NoToken()
	}
	log := newLog(cfg, in.stderr)
	for _, warning := range in.settings.Warnings() {
		log.Warn(warning)
	}
	return run(ctx, cfg, log)
}

// run is the whole bot, until ctx ends or it cannot go on.
func run(ctx context.Context, cfg config.Config, log *slog.Logger) error {
	err := serve(ctx, cfg, log)
	if ctx.Err() != nil {
		log.Info("stopped")
		return nil
	}
	return withTokenAdvice(err)
}

func serve(ctx context.Context, cfg config.Config, log *slog.Logger) error {
	log.Info("starting Recess", "version", buildVersion())
	registry := prometheus.NewRegistry()
	b, err := connect(ctx, cfg, log, registry)
	if err != nil {
		return err
	}
	db, err := openDatabase(ctx, cfg, log)
	if err != nil {
		return err
	}
	defer func() {
		if err := db.Close(); err != nil {
			log.Warn("could not close the database cleanly", "error", err)
		}
	}()
	stored := store.New(db)
	countFinishedGames(stored, registry)

	interactions, err := listen("INTERACTIONS_ADDR", cfg.InteractionsAddr)
	if err != nil {
		return err
	} else if interactions != nil {
		defer interactions.Close()
	}
	operations, err := listen("METRICS_ADDR", cfg.MetricsAddr)
	if err != nil {
		return err
	} else if operations != nil {
		defer operations.Close()
	}

	games := &commands.Commands{Store: stored, Bot: b, Log: log, Now: time.Now, TurnTimeout: cfg.TurnTimeout, DailyZone: cfg.DailyZone}
	handler := games.Handler()
	handler.Health = healthOf(b, db).sparing()
	log.Info("invite the bot to a server with this link", "url", b.InviteURL())
	if b.UserInstall && cfg.GuildID == 0 {
		log.Info("or add it to your own account with this one, to play in any DM", "url", b.UserInstallURL())
	}

	group, ctx := errgroup.WithContext(ctx)
	registered := make(chan struct{})
	group.Go(func() error {
		defer close(registered)
		defer debug.FreeOSMemory() // the commands in every language leave megabytes behind
		return registrar{b, handler.Commands, cfg.GuildID, log}.run(ctx)
	})
	select {
	case <-registered:
	case <-time.After(registerWait):
	}

	sweeping, stopSweeping := context.WithCancel(context.WithoutCancel(ctx))
	defer stopSweeping()
	group.Go(func() error {
		defer stopSweeping() // only now, so that it notes the last replies
		if interactions != nil {
			return b.ListenHTTP(ctx, interactions, handler)
		}
		return b.ListenGateway(ctx, handler)
	})
	group.Go(func() error {
		games.Sweep(sweeping)
		return nil
	})
	if copies, err := database.CopiesOf(locationOf(cfg)); err == nil { // PostgreSQL has none
		upkeep := database.NewUpkeep(db, copies, !cfg.BackupsOff, registry)
		group.Go(func() error {
			upkeep.Run(ctx)
			return nil
		})
	}
	if operations != nil {
		log.Info("serving /metrics and /healthz", "url", "http://"+operations.Addr().String())
		group.Go(func() error { return serveUntil(ctx, operations, operationsHandler(healthOf(b, db), stored, registry)) })
	}
	return group.Wait()
}

// listen returns no listener for an empty address.
func listen(setting, addr string) (net.Listener, error) {
	if addr == "" {
		return nil, nil
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; if the port is in use, stop the program that has it or choose another", setting, err)
	}
	return listener, nil
}
