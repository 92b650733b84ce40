package tabletest

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"recess/internal/fakediscord"
)

// Settings that many tests use.
const (
	ByHTTP = "INTERACTIONS_ADDR=127.0.0.1:0"
	// ShortTurn is for tests that wait a turn out. Fake time is not free, since the sweep ticks through it.
	ShortTurn = "TURN_TIMEOUT=20s"
	// Turn is the length of a ShortTurn.
	Turn = 20 * time.Second
)

// A host is where a table's bot runs, in the test's own process.
type host struct {
	network fakediscord.Network
	ahead   atomic.Int64 // how far Pass has moved its clock
	started *Instance    // by Start
	running atomic.Int32 // how many instances are
}

// At runs play at a table with a running bot, under testing/synctest: sleeping
// takes no real time. It runs in parallel with other tests.
func At(t *testing.T, play func(*Table), settings ...string) {
	t.Helper()
	t.Parallel()
	InFakeTime(t, fakediscord.Options{Busy: true}, func(tb *Table) {
		tb.Start()
		play(tb)
	}, settings...)
}

// InFakeTime is At for a test that starts the bot itself, and does not run in parallel.
func InFakeTime(t *testing.T, options fakediscord.Options, play func(*Table), settings ...string) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, time.June, 1, 12, 0, 0, 0, time.UTC))) // Discord's IDs start in 2015
		t.Cleanup(func() { time.Sleep(time.Minute) })                                // for goroutines that are waiting out a limit
		own := new(host)
		options.Network, options.UserInstall = &own.network, true
		if slices.Contains(settings, ByHTTP) {
			options.EndpointURL = "https://recess.example/interactions"
		}
		tb := Empty(t, options, settings...)
		tb.host = own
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
	started := tb.Launch()
	tb.host.started = started
	if started.Endpoint != "" {
		tb.SetEndpoints(started.Endpoint)
	}
	tb.Eventually("the bot is ready", started.Ready)
}

// Stop stops the bot, as SIGTERM would.
func (tb *Table) Stop() { tb.host.started.Stop() }

// Kill stops the bot with no warning.
func (tb *Table) Kill() { tb.host.started.Kill() }

// Restart stops the bot and starts it again.
func (tb *Table) Restart() {
	tb.T.Helper()
	tb.Stop()
	tb.Start()
}

// Now is the time on the bot's clock.
func (tb *Table) Now() time.Time { return time.Now().Add(time.Duration(tb.host.ahead.Load())) }

// Pass makes the bot's clock jump, and ages the tokens to match. It is for hours
// and days, which would be slow to sleep through. It does not use up the time
// that players are owed after a start. If the bot is stopped, the time is an outage.
func (tb *Table) Pass(d time.Duration) {
	synctest.Wait() // or a reply that is on its way would seem to have taken all that time
	if tb.host.running.Load() > 0 {
		tb.Execute(fmt.Sprintf(`UPDATE uptimes SET ended = ended + %d WHERE ended = (SELECT max(ended) FROM uptimes)`, d.Milliseconds()))
	}
	tb.host.ahead.Add(int64(d))
	tb.Skip(d)
}

func (tb *Table) check(err error) {
	tb.T.Helper()
	if err != nil {
		tb.T.Fatal(err)
	}
}
