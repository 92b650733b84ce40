package table

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"recess/bot"
	"recess/commands"
	"recess/internal/config"
	"recess/internal/fakediscord"
	"recess/internal/store"
)

// Settings that many tests use.
const (
	ByHTTP = "INTERACTIONS_ADDR=127.0.0.1:0"
	// ShortTurn is for tests that wait a turn out. Fake time is not free, since the sweep ticks through it.
	ShortTurn = "TURN_TIMEOUT=20s"
	// Turn is the length of a ShortTurn.
	Turn = 20 * time.Second
)

// An instance is the bot at a table, in the test's own process.
type instance struct {
	network fakediscord.Network
	ahead   atomic.Int64 // how far Pass has moved its clock
	stop    func()
}

// At runs play at a table with a running bot, under testing/synctest: sleeping
// takes no real time. It runs in parallel with other tests.
func At(t *testing.T, play func(*Table), settings ...string) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, time.June, 1, 12, 0, 0, 0, time.UTC))) // Discord's IDs start in 2015
		t.Cleanup(func() { time.Sleep(time.Minute) })                                // for goroutines that are waiting out a limit
		own := new(instance)
		tb := Empty(t, fakediscord.Options{Network: &own.network, UserInstall: true}, settings...)
		tb.bot = own
		tb.Start()
		play(tb)
	})
}

// Everywhere is At on both transports and both databases.
func Everywhere(t *testing.T, play func(*Table), settings ...string) {
	t.Helper()
	t.Parallel()
	for transport, way := range map[string][]string{"gateway": nil, "HTTP": {ByHTTP}} {
		t.Run(transport+" on SQLite", func(t *testing.T) { At(t, play, slices.Concat(settings, way)...) })
		t.Run(transport+" on PostgreSQL", func(t *testing.T) {
			At(t, play, slices.Concat(settings, way, []string{"DATABASE_URL=" + EmptyPostgres(t).String()})...)
		})
	}
}

// Start starts the bot with the table's settings, and waits until it takes interactions.
func (tb *Table) Start() {
	tb.T.Helper()
	cfg, err := config.Parse(func(name string) string { return tb.Settings[name] })
	tb.check(err)
	ctx, cancel := context.WithCancel(context.Background())
	tb.T.Cleanup(cancel)
	log := slog.New(slog.NewTextHandler(tb.Log, &slog.HandlerOptions{Level: cfg.LogLevel}))
	b, err := bot.Connect(ctx, bot.Options{Token: cfg.Token, APIURL: cfg.APIURL, Log: log, Metrics: prometheus.NewRegistry(), Dialer: &tb.bot.network})
	tb.check(err)
	db, err := store.Open(ctx, cfg.DatabaseURL, log)
	tb.check(err)
	games := &commands.Commands{Store: db, Bot: b, Log: log, Now: tb.Now, TurnTimeout: cfg.TurnTimeout, DailyZone: cfg.DailyZone}
	handler := games.Handler()
	tb.check(b.Register(ctx, handler.Commands, 0))

	listen := func() error { return b.ListenGateway(ctx, handler) }
	if cfg.InteractionsAddr != "" {
		listener := tb.bot.network.Listen()
		tb.SetEndpoints("http://" + listener.Addr().String() + "/interactions")
		listen = func() error { return b.ListenHTTP(ctx, listener, handler) }
	}
	var running sync.WaitGroup
	sweeping, stopSweeping := context.WithCancel(context.Background())
	running.Go(func() { games.Sweep(sweeping) })
	running.Go(func() {
		defer stopSweeping()
		if err := listen(); err != nil {
			tb.T.Errorf("the bot ended with: %v", err)
		}
	})
	tb.bot.stop = sync.OnceFunc(func() {
		// discordgo sleeps as it closes, with a lock that a heartbeat in the same instant would wait for.
		// Fake time stands still while anything waits for a lock, so this keeps the two apart.
		time.Sleep(time.Microsecond)
		cancel()
		running.Wait()
		tb.check(db.Close())
		tb.ForgetGateway()
	})
	tb.T.Cleanup(tb.bot.stop)
	tb.Eventually("the bot is ready", func() bool {
		up, _ := b.Status()
		return up
	})
}

// Stop stops the bot, as SIGTERM would.
func (tb *Table) Stop() { tb.bot.stop() }

// Restart stops the bot and starts it again.
func (tb *Table) Restart() {
	tb.T.Helper()
	tb.Stop()
	tb.Start()
}

// Now is the time on the bot's clock.
func (tb *Table) Now() time.Time { return time.Now().Add(time.Duration(tb.bot.ahead.Load())) }

// Pass makes the bot's clock jump, and ages the tokens to match. It is for hours
// and days, which would be slow to sleep through. It does not use up the time
// that players are owed after a start.
func (tb *Table) Pass(d time.Duration) {
	tb.bot.ahead.Add(int64(d))
	tb.AgeTokens(d)
}

func (tb *Table) check(err error) {
	tb.T.Helper()
	if err != nil {
		tb.T.Fatal(err)
	}
}
