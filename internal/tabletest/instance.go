package tabletest

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"recess/bot"
	"recess/commands"
	"recess/internal/config"
	"recess/internal/database"
	"recess/internal/store"
)

// An Instance is one run of the bot. Several can share a table's database.
type Instance struct {
	Endpoint string // where it takes interactions, if it does so by HTTP

	table   *Table
	bot     *bot.Bot
	db      *database.DB
	store   *store.Store
	link    *link
	cancel  context.CancelFunc
	running sync.WaitGroup
	ending  sync.Once
}

// Launch starts an instance with the table's settings. It neither waits for it nor tells Discord its endpoint.
func (tb *Table) Launch() *Instance {
	tb.T.Helper()
	cfg, err := config.Parse(func(name string) string { return tb.Settings[name] })
	tb.check(err)
	ctx, cancel := context.WithCancel(context.Background())
	tb.T.Cleanup(cancel)
	in := &Instance{table: tb, link: newLink(&tb.host.network), cancel: cancel}

	log := slog.New(slog.NewTextHandler(lifeLog{in.link, tb.Log}, &slog.HandlerOptions{Level: cfg.LogLevel}))
	in.bot, err = bot.Connect(ctx, bot.Options{
		Token: cfg.Token, APIURL: cfg.APIURL, Log: log, Metrics: prometheus.NewRegistry(), Dialer: in.link,
	})
	tb.check(err)
	in.db, err = database.Open(ctx, database.Location{URL: cfg.DatabaseURL}, log)
	tb.check(err)
	in.store = store.New(in.db)
	games := &commands.Commands{
		Store: in.store, Bot: in.bot, Log: log, Now: tb.Now, TurnTimeout: cfg.TurnTimeout, DailyZone: cfg.DailyZone,
	}
	if tb.Random != nil {
		games.Random = tb.Random
	}
	handler := games.Handler()
	tb.check(in.bot.Register(ctx, handler.Commands, 0))

	listen := func() error { return in.bot.ListenGateway(ctx, handler) }
	if cfg.InteractionsAddr != "" {
		listener := in.link.listen()
		in.Endpoint = "http://" + listener.Addr().String() + "/interactions"
		listen = func() error { return in.bot.ListenHTTP(ctx, listener, handler) }
	}
	tb.host.running.Add(1)
	context.AfterFunc(ctx, func() { tb.host.running.Add(-1) })
	sweeping, stopSweeping := context.WithCancel(context.Background())
	in.running.Go(func() { games.Sweep(sweeping) })
	in.running.Go(func() {
		defer stopSweeping()
		if err := listen(); err != nil {
			tb.T.Errorf("the bot ended with: %v", err)
		}
	})
	tb.T.Cleanup(func() {
		in.Stop()
		in.running.Wait()
	})
	return in
}

// Ready reports whether the instance takes interactions.
func (in *Instance) Ready() bool {
	return in.bot.IsUp()
}

// Stop ends the instance as SIGTERM would, and waits for it.
func (in *Instance) Stop() {
	in.ending.Do(func() {
		// discordgo sleeps as it closes, with a lock that a heartbeat in the same instant would wait for.
		// Fake time stands still while anything waits for a lock, so this keeps the two apart.
		time.Sleep(time.Microsecond)
		in.cancel()
		in.running.Wait()
		in.table.check(in.db.Close())
		in.table.ForgetGateway()
	})
}

// Kill ends the instance as a power cut would. Its goroutines take a while to
// notice, but nothing that they do reaches Discord, the database or the log.
func (in *Instance) Kill() {
	in.ending.Do(func() {
		in.link.cut()
		_ = in.db.Close() // what a dead process would have said of it is of no account
		in.cancel()
		in.table.ForgetGateway()
	})
}

// KillAsItSpeaks is Kill at the moment that the instance next sends anything, as
// between a save and its reply. If it stays silent for limit, it is killed then.
func (in *Instance) KillAsItSpeaks(limit time.Duration) {
	in.link.cutAtWrite.Store(true)
	select {
	case <-in.link.down.Done():
	case <-time.After(limit):
	}
	in.Kill()
}

// A lifeLog drops what an instance logs after it has been killed.
type lifeLog struct {
	link *link
	to   io.Writer
}

func (l lifeLog) Write(p []byte) (int, error) {
	if l.link.down.Err() != nil {
		return len(p), nil
	}
	return l.to.Write(p)
}
