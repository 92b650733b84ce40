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

	"recess/games"
	"recess/internal/store"
)

const probeLimit = time.Second

// countFinishedGames has db count each game that it puts into a record. Call it before the first move.
func countFinishedGames(db *store.Store, registry *prometheus.Registry) {
	finished := prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "recess_finished_games_total", Help: "Games that this instance has put into someone's record.",
	}, []string{"kind"})
	registry.MustRegister(finished)
	// Start each kind at 0, or Prometheus would not see its first game as an increase.
	for _, game := range []games.Game{games.TicTacToe, games.Duel, games.Baseball, games.Race, games.Daily} {
		finished.WithLabelValues(string(game))
	}
	db.OnFinish = func(game games.Game) { finished.WithLabelValues(string(game)).Inc() }
}

// operationsHandler serves /metrics and /healthz.
func operationsHandler(health healthCheck, db *store.Store, registry *prometheus.Registry) http.Handler {
	running := prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "recess_running_games", Help: "Games that someone is playing, in the whole database.",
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
	mux.Handle("GET /healthz", health)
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
