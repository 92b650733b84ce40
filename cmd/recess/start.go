package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"recess/bot"
	"recess/internal/config"
	"recess/internal/store"
)

const (
	firstPause = 500 * time.Millisecond
	maxPause   = 30 * time.Second
)

// outlast calls try until it succeeds, ctx ends, or it fails in a way that
// cannot pass. Before each pause it logs what it is waiting for, and how long.
func outlast(ctx context.Context, log *slog.Logger, what string, mayPass func(error) bool, try func() error) error {
	for pause := firstPause; ; pause = min(2*pause, maxPause) {
		err := try()
		if err == nil || ctx.Err() != nil || !mayPass(err) {
			return err
		}
		wait := max(pause, bot.RetryAfter(err))
		log.Warn("waiting for "+what, "next_try_in", wait.Round(100*time.Millisecond), "error", err)
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// discordMayMend reports whether trying again could get past an error from Discord.
func discordMayMend(err error) bool {
	return !errors.Is(err, bot.ErrTokenRefused) && !errors.Is(err, bot.ErrNotDiscord) &&
		!errors.Is(err, bot.ErrNotInServer) && !errors.Is(err, bot.ErrCommandsRefused)
}

// dial tries once to reach Discord. Its error names the cure.
func dial(ctx context.Context, cfg config.Config, log *slog.Logger, registry prometheus.Registerer) (*bot.Bot, error) {
	b, err := bot.Connect(ctx, bot.Options{Token: cfg.Token, APIURL: cfg.APIURL, Version: buildVersion(), Log: log, Metrics: registry})
	switch {
	case err == nil, errors.Is(err, bot.ErrTokenRefused), bot.RetryAfter(err) > 0:
		return b, err
	case errors.Is(err, bot.ErrNotDiscord):
		return nil, fmt.Errorf("DISCORD_API_URL: %w; unset it, or give the whole base, up to /api/v10", err)
	}
	return nil, fmt.Errorf("%w; if it lasts, check the network, https://discordstatus.com, and DISCORD_API_URL if you set it", err)
}

// cureToken adds the cure to a refusal of the token, wherever that was met.
func cureToken(err error) error {
	if errors.Is(err, bot.ErrTokenRefused) {
		return fmt.Errorf("DISCORD_TOKEN: %w; get a new one at https://discord.com/developers/applications, "+
			"under Bot, Reset Token (it is not the client secret or the public key)", err)
	}
	return err
}

var (
	errEndpointUnserved = errors.New("the application has an Interactions Endpoint URL, so no click would arrive over the gateway; " +
		"clear it in the Developer Portal, under General Information, or set INTERACTIONS_ADDR to serve it")
	errEndpointUnsaved = errors.New("no click will arrive until you save this bot's public /interactions address as the " +
		"Interactions Endpoint URL in the Developer Portal, under General Information")
)

// checkTransport reports whether Discord will send interactions the way that cfg listens.
func checkTransport(b *bot.Bot, cfg config.Config) error {
	switch {
	case b.EndpointURL != "" && cfg.InteractionsAddr == "":
		return errEndpointUnserved
	case b.EndpointURL == "" && cfg.InteractionsAddr != "":
		return errEndpointUnsaved
	}
	return nil
}

// connect waits until Discord answers, and checks that it will send interactions our way.
func connect(ctx context.Context, cfg config.Config, log *slog.Logger, registry prometheus.Registerer) (b *bot.Bot, err error) {
	err = outlast(ctx, log, "Discord", discordMayMend, func() (err error) {
		b, err = dial(ctx, cfg, log, registry)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err = checkTransport(b, cfg); errors.Is(err, errEndpointUnsaved) {
		log.Warn(err.Error()) // Discord saves the URL only while the bot is there to answer
		return b, nil
	}
	return b, err
}

// openStore waits until the database takes a write.
func openStore(ctx context.Context, cfg config.Config, log *slog.Logger) (db *store.Store, err error) {
	err = outlast(ctx, log, "the database", store.MayPass, func() (err error) {
		db, err = store.Open(ctx, cfg.DatabaseURL, log)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("DATABASE_URL: %w", err)
	}
	return db, nil
}
