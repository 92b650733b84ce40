package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"recess/bot"
	"recess/internal/database"
)

// A healthCheck serves /healthz. It fails with what is wrong.
type healthCheck func() error

// healthOf checks that clicks can be answered, and saved.
func healthOf(b *bot.Bot, db *database.DB) healthCheck {
	return func() error {
		ctx, cancel := context.WithTimeout(context.Background(), probeLimit)
		defer cancel()
		if !b.IsUp() {
			return errors.New("not connected to Discord")
		}
		switch err := db.Check(ctx); {
		case errors.Is(err, database.ErrReplaced):
			return database.ErrReplaced
		case errors.Is(err, database.ErrCorrupt):
			return fmt.Errorf("%w; stop the bot and run recess restore", err)
		case err != nil:
			return errors.New("the database takes no writes") // its own error may name a host
		}
		return nil
	}
}

// sparing returns a check for a public port. It keeps an answer for a second, so that no visitor can keep the database busy.
func (check healthCheck) sparing() healthCheck {
	var (
		mu     sync.Mutex
		answer error
		at     time.Time
	)
	return func() error {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(at) > time.Second {
			answer = check()
			at = time.Now()
		}
		return answer
	}
}

func (check healthCheck) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	if err := check(); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	_, _ = io.WriteString(w, "ok\n") // the prober may have gone
}

// askHealth is `recess health`. It asks the bot that runs with the same settings, for an image that has no curl.
func askHealth(ctx context.Context, in invocation) error {
	cfg, err := in.config()
	if err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(cmp.Or(cfg.MetricsAddr, cfg.InteractionsAddr))
	if err != nil {
		return errors.New("the bot has no address to be asked at; set METRICS_ADDR=127.0.0.1:9090 for both it and this command")
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	ctx, cancel := context.WithTimeout(ctx, 3*probeLimit)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return err
	}
	resp, err := new(http.Transport).RoundTrip(req) // past any proxy
	if err != nil {
		return fmt.Errorf("the bot does not answer: %w", err)
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(resp.Body, 200))
	if err != nil || resp.StatusCode != http.StatusOK {
		return fmt.Errorf("unhealthy: %s", bytes.TrimSpace(answer))
	}
	_, err = in.stdout.Write(answer)
	return err
}
