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
	"recess/internal/database"
	"recess/internal/retry"
)

// waitFor returns the policy of a start that waits out temporary errors, and logs what it is waiting for.
func waitFor(what string, isTemporary func(error) bool, log *slog.Logger) retry.Policy {
	return retry.Policy{
		While: isTemporary, First: 500 * time.Millisecond, Longest: 30 * time.Second, AtLeast: bot.RetryAfter,
		Waiting: func(err error, pause time.Duration) {
			log.Warn("waiting for "+what, "next_try_in", pause.Round(100*time.Millisecond), "error", err)
		},
	}
}

// isTemporaryDiscordError reports whether a call to Discord that failed with err could succeed later.
func isTemporaryDiscordError(err error) bool {
	permanent := errors.Is(err, bot.ErrTokenRefused) ||
		errors.Is(err, bot.ErrNotDiscord) ||
		errors.Is(err, bot.ErrNotInServer) ||
		errors.Is(err, bot.ErrCommandsRefused)
	return !permanent
}

// connect waits until Discord answers, and checks that Discord will send interactions by the transport that cfg
// chooses.
func connect(
	ctx context.Context, cfg config.Config, log *slog.Logger, registry prometheus.Registerer,
) (*bot.Bot, error) {
	var b *bot.Bot
	err := waitFor("Discord", isTemporaryDiscordError, log).Do(ctx, func() (err error) {
		b, err = connectOnce(ctx, cfg, log, registry)
		return err
	})
	if err != nil {
		return nil, err
	}
	err = checkTransport(b, cfg)
	if errors.Is(err, errEndpointNotSaved) {
		// Start anyway. Discord tests the URL before saving it, so the bot must be running by then.
		log.Warn(err.Error())
		return b, nil
	}
	return b, err
}

// connectOnce tries once to reach Discord. If the cause may be a setting or the network, the error says what to
// check.
func connectOnce(
	ctx context.Context, cfg config.Config, log *slog.Logger, registry prometheus.Registerer,
) (*bot.Bot, error) {
	b, err := bot.Connect(ctx, bot.Options{
		Token:   cfg.Token,
		APIURL:  cfg.APIURL,
		Version: buildVersion(),
		Log:     log,
		Metrics: registry,
	})
	switch {
	case err == nil:
		return b, nil
	case errors.Is(err, bot.ErrTokenRefused), bot.RetryAfter(err) > 0:
		return nil, err
	case errors.Is(err, bot.ErrNotDiscord):
		return nil, fmt.Errorf("DISCORD_API_URL: %w; unset it, or give the whole base, up to /api/v10", err)
	}
	return nil, fmt.Errorf("%w; if it lasts, check the network, https://discordstatus.com, "+
		"and DISCORD_API_URL if you set it", err)
}

// withTokenAdvice adds how to get a new token to an error that says the token was refused. It returns any other
// error unchanged.
func withTokenAdvice(err error) error {
	if errors.Is(err, bot.ErrTokenRefused) {
		return fmt.Errorf("DISCORD_TOKEN: %w; get a new one at https://discord.com/developers/applications, "+
			"under Bot, Reset Token (it is not the client secret or the public key)", err)
	}
	return err
}

var (
	errEndpointNotServed = errors.New("the application has an Interactions Endpoint URL, " +
		"so no click would arrive over the gateway; " +
		"clear it in the Developer Portal, under General Information, or set INTERACTIONS_ADDR to serve it")
	errEndpointNotSaved = errors.New("no click will arrive until you save this bot's public /interactions address " +
		"as the Interactions Endpoint URL in the Developer Portal, under General Information")
)

// checkTransport returns an error if Discord sends interactions by one transport and cfg listens on the other.
func checkTransport(b *bot.Bot, cfg config.Config) error {
	switch {
	case b.EndpointURL != "" && cfg.InteractionsAddr == "":
		return errEndpointNotServed
	case b.EndpointURL == "" && cfg.InteractionsAddr != "":
		return errEndpointNotSaved
	}
	return nil
}

// openDatabase opens the database, and waits until it accepts a write.
func openDatabase(ctx context.Context, cfg config.Config, log *slog.Logger) (*database.DB, error) {
	var db *database.DB
	err := waitFor("the database", database.MayPass, log).Do(ctx, func() (err error) {
		db, err = database.Open(ctx, locationOf(cfg), log)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("DATABASE_URL: %w", err)
	}
	return db, nil
}
