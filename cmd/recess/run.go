package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"

	"recess/bot"
	"recess/commands"
	"recess/internal/config"
	"recess/internal/store"
)

const (
	// reachLimit is how long Discord has to answer each call at start-up.
	reachLimit = 8 * time.Second
	// longestSureTimeout keeps a time-out inside an interaction token's 15 minutes.
	longestSureTimeout = 14 * time.Minute
)

// run is the whole bot, until ctx ends or it cannot go on.
func run(ctx context.Context, cfg config.Config, log *slog.Logger) error {
	err := serve(ctx, cfg, log)
	switch {
	case ctx.Err() != nil:
		log.Info("stopped")
		return nil
	case errors.Is(err, bot.ErrTokenRefused):
		return fmt.Errorf("DISCORD_TOKEN: %w; get a new one at https://discord.com/developers/applications, "+
			"under Bot, Reset Token (it is not the client secret or the public key)", err)
	}
	return err
}

func serve(ctx context.Context, cfg config.Config, log *slog.Logger) error {
	log.Info("starting Recess", "version", buildVersion())
	if cfg.TurnTimeout > longestSureTimeout {
		log.Warn("TURN_TIMEOUT is over 14m, so a board that times out may close only on its next click")
	}
	registry := prometheus.NewRegistry()
	b, err := connect(ctx, cfg, log, registry)
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, cfg.DatabaseURL, log)
	if err != nil {
		return fmt.Errorf("DATABASE_URL: %w", err)
	}
	defer db.Close()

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

	games := &commands.Commands{Store: db, Bot: b, Log: log, Now: time.Now, TurnTimeout: cfg.TurnTimeout, DailyZone: cfg.DailyZone}
	handler := games.Handler()
	log.Info("invite the bot to a server with this link", "url", b.InviteURL())
	if err := register(ctx, b, handler.Commands, cfg.GuildID); err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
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
	if operations != nil {
		log.Info("serving /metrics and /healthz", "url", "http://"+operations.Addr().String())
		group.Go(func() error { return serveUntil(ctx, operations, operationsHandler(b, db, registry)) })
	}
	return group.Wait()
}

// connect reaches Discord, and checks that it will send interactions our way.
func connect(ctx context.Context, cfg config.Config, log *slog.Logger, registry prometheus.Registerer) (*bot.Bot, error) {
	ctx, cancel := context.WithTimeout(ctx, reachLimit)
	defer cancel()
	b, err := bot.Connect(ctx, bot.Options{Token: cfg.Token, APIURL: cfg.APIURL, Version: buildVersion(), Log: log, Metrics: registry})
	switch {
	case errors.Is(err, bot.ErrTokenRefused):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("cannot reach Discord: %w; check the network, and DISCORD_API_URL if you set it", err)
	case b.EndpointURL != "" && cfg.InteractionsAddr == "":
		return nil, errors.New("the application has an Interactions Endpoint URL, so no click would arrive over the gateway; " +
			"clear it in the Developer Portal, under General Information, or set INTERACTIONS_ADDR to serve it")
	case b.EndpointURL == "" && cfg.InteractionsAddr != "":
		log.Warn("no click will arrive until you save this bot's public /interactions address as the " +
			"Interactions Endpoint URL in the Developer Portal, under General Information")
	}
	return b, nil
}

func register(ctx context.Context, b *bot.Bot, list []bot.Command, server int64) error {
	// Discord limits registering tightly, which instances that start together have to wait out.
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	err := b.Register(ctx, list, server)
	switch {
	case errors.Is(err, bot.ErrNotInServer):
		return fmt.Errorf("DISCORD_GUILD_ID: %w; check the ID, and invite the bot to that server first: %s", err, b.InviteURL())
	case err != nil && !errors.Is(err, bot.ErrTokenRefused):
		return fmt.Errorf("%w; Discord may be having trouble, so start again in a while", err)
	}
	return err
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
