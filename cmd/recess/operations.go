package main

import (
	"context"
	"errors"
	"math"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"recess/bot"
	"recess/internal/store"
)

const probeLimit = time.Second

// operationsHandler serves /metrics and /healthz.
func operationsHandler(b *bot.Bot, db *store.Store, registry *prometheus.Registry) http.Handler {
	running := prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "recess_running_games", Help: "Games that have not ended, in the whole database.",
	}, func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), probeLimit)
		defer cancel()
		n, err := db.Running(ctx)
		if err != nil {
			return math.NaN()
		}
		return float64(n)
	})
	registry.MustRegister(running, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true}))
	mux.Handle("GET /healthz", healthOf(b, db))
	return mux
}

// serveUntil serves until ctx ends, and then drops its connections.
func serveUntil(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 5 * time.Second, IdleTimeout: 2 * time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
