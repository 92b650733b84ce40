package gateway

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"recess/bot/rest"
	"recess/internal/fakediscord"
)

// A rig is a Gateway and a stand-in for Discord, on an in-memory network and in fake time.
type rig struct {
	*fakediscord.Server
	t       *testing.T
	network *fakediscord.Network
	ended   chan error // receives what Run returned
	stop    context.CancelFunc

	mu           sync.Mutex
	log          strings.Builder
	conn         net.Conn // under the latest gateway connection
	shardsUp     int
	interactions int
}

func onRig(t *testing.T, options fakediscord.Options, test func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, network: new(fakediscord.Network), ended: make(chan error, 1), stop: func() {}}
		options.Network = r.network
		var err error
		r.Server, err = fakediscord.Start(options)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(r.finish)
		test(r)
	})
}

// finish stops everything. It fails the test if the bot broke one of Discord's rules, or logged its token.
func (r *rig) finish() {
	r.stop()
	time.Sleep(time.Minute)
	r.Close()
	time.Sleep(time.Minute)
	if len(r.Violations()) > 0 || r.logged(fakediscord.Token) || r.t.Failed() {
		r.t.Errorf("violations: %q; the log, which must hold no token:\n%.3000s", r.Violations(), r.log.String())
	}
}

// run starts the Gateway, and returns when it has done all that it can without time passing.
func (r *rig) run() {
	client, err := rest.New(rest.Options{
		Token: fakediscord.Token, BaseURL: r.URL, Dial: r.network.DialContext, CountError: func(string) {},
	})
	if err != nil {
		r.t.Fatal(err)
	}
	var ctx context.Context
	ctx, r.stop = context.WithCancel(context.Background())
	g, err := Discover(ctx, Options{
		Token:         fakediscord.Token,
		REST:          client,
		Dial:          r.dial,
		Log:           slog.New(slog.NewTextHandler(r, nil)),
		OnInteraction: func([]byte, *AgeEstimator) { r.locked(func() { r.interactions++ }) },
		OnUp:          func(int, time.Time, func() time.Time) { r.locked(func() { r.shardsUp++ }) },
		OnDown:        func(int) { r.locked(func() { r.shardsUp-- }) },
		OnReconnect:   func() {},
	})
	if err != nil {
		r.t.Fatal(err)
	}
	go func() { r.ended <- g.Run(ctx) }()
	synctest.Wait()
}

func (r *rig) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

func (r *rig) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := r.network.DialContext(ctx, network, address)
	r.locked(func() { r.conn = conn })
	return conn, err
}

// failRead makes the gateway connection's read fail, while its writes still reach Discord.
func (r *rig) failRead() {
	r.locked(func() { _ = r.conn.SetReadDeadline(time.Now()) })
}

func (r *rig) Write(p []byte) (int, error) {
	r.locked(func() { r.log.Write(p) })
	return len(p), nil
}

func (r *rig) logged(text string) (found bool) {
	r.locked(func() { found = strings.Contains(r.log.String(), text) })
	return found
}

// works reports whether the one shard is up, and passes on an interaction that Discord sends now.
func (r *rig) works() (ok bool) {
	r.locked(func() { r.interactions = 0 })
	_, _ = r.Click(fakediscord.User{ID: "3"}, fakediscord.Message{}, fakediscord.Component{}) // nothing answers it
	r.locked(func() { ok = r.shardsUp == 1 && r.interactions == 1 })
	return ok
}

// want checks whether the gateway works, and how many identifies it has sent.
func (r *rig) want(works bool, identifies int) {
	r.t.Helper()
	got := r.works()
	if got != works || r.Identifies() != identifies {
		r.t.Errorf("works: %v, after %d identifies; want %v, after %d", got, r.Identifies(), works, identifies)
	}
}

func TestTheGatewayComesBackByItself(t *testing.T) {
	for name, test := range map[string]struct {
		fault      func(*rig)
		identifies int
	}{
		"a dropped connection":   {func(r *rig) { r.CloseGateway(0) }, 1},
		"an unknown error":       {func(r *rig) { r.CloseGateway(4000) }, 1},
		"a request to reconnect": {func(r *rig) { r.SendOp(fakediscord.OpReconnect, false) }, 1},
		// If discordgo's close frame got out, it would end the session, and the resume would fail.
		"a failed read": {(*rig).failRead, 1},
		// discordgo does not say whether an invalid session may be resumed.
		"a resumable session": {func(r *rig) { r.SendOp(fakediscord.OpInvalidSession, true) }, 2},
		"an invalid session":  {func(r *rig) { r.SendOp(fakediscord.OpInvalidSession, false) }, 2},
		"a session timed out": {func(r *rig) { r.CloseGateway(4009) }, 2},
		"op 9 in place of RESUMED, and then of READY": {func(r *rig) {
			r.InterruptHandshakes(fakediscord.OpInvalidSession, fakediscord.OpInvalidSession)
			r.CloseGateway(0)
		}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, fakediscord.Options{}, func(r *rig) {
				r.run()
				r.want(true, 1)
				test.fault(r)
				time.Sleep(15 * time.Second)
				r.want(true, test.identifies)
			})
		})
	}
}

func TestAConnectionLostBeforeREADYWaitsItsTurnToIdentifyAgain(t *testing.T) {
	onRig(t, fakediscord.Options{ReadyAfter: 2 * time.Second}, func(r *rig) {
		r.run()
		time.Sleep(time.Second)
		r.failRead()
		r.want(false, 1) // this takes 3 s, and Discord allows one identify in 5 s
		time.Sleep(10 * time.Second)
		r.want(true, 2)
	})
}

func TestAQuietConnectionIsKeptAndASilentOneIsReplaced(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.run()
		time.Sleep(time.Hour)
		if r.logged("reconnecting to the gateway") {
			r.t.Error("it left a connection whose heartbeats were acknowledged")
		}
		r.IgnoreHeartbeats(true)
		time.Sleep(52 * time.Second) // until the next heartbeat, and then silenceTimeout
		r.IgnoreHeartbeats(false)
		if !r.logged("reconnecting to the gateway") {
			r.t.Error("it kept a connection whose heartbeat was ignored")
		}
		time.Sleep(15 * time.Second)
		r.want(true, 1)
	})
}

func TestAGatewayThatNeverSaysHelloIsTriedAgain(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.SetFault(func(_ http.ResponseWriter, req *http.Request) bool {
			silent := strings.HasPrefix(req.URL.Path, "/socket")
			if silent {
				<-req.Context().Done()
			}
			return silent
		})
		r.run()
		r.SetFault(nil)
		time.Sleep(11 * time.Second)
		r.want(true, 1)
	})
}

func TestREADYMayTakeAMinute(t *testing.T) {
	for wait, identifies := range map[time.Duration]int{12 * time.Second: 1, 55 * time.Second: 1, time.Hour: 2} {
		onRig(t, fakediscord.Options{ReadyAfter: wait}, func(r *rig) {
			r.run()
			time.Sleep(70 * time.Second)
			r.want(identifies == 1, identifies)
		})
	}
}

func TestAFatalCloseCodeInTheHandshakeEndsTheRun(t *testing.T) {
	onRig(t, fakediscord.Options{Shards: 2}, func(r *rig) {
		r.SetFault(func(w http.ResponseWriter, req *http.Request) bool {
			if !strings.HasSuffix(req.URL.Path, "/gateway/bot") {
				return false
			}
			tooFewShards := `{"url":"ws://` + req.Host + `/socket","shards":1,"session_start_limit":{"remaining":1000}}`
			_, _ = w.Write([]byte(tooFewShards))
			return true
		})
		r.run()
		err := <-r.ended
		if err == nil || err.Error() != "the gateway closed with code 4011: "+fatalCloseCodes[4011].Error() {
			r.t.Errorf("it ended with %v", err)
		}
		r.want(false, 1)
	})
}

// discordgo gives this close code only to its logger.
func TestAFatalCloseCodeOnARunningConnectionEndsTheRun(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.run()
		r.CloseGateway(4004)
		time.AfterFunc(time.Minute, r.stop)
		if err := <-r.ended; !errors.Is(err, rest.ErrTokenRefused) {
			r.t.Errorf("it ended with %v", err)
		}
	})
}

func TestAStopEndsTheSessionAtOnce(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.run()
		began := time.Now()
		r.stop()
		err := <-r.ended
		synctest.Wait()
		if err != nil || time.Since(began) != 0 || r.Sessions() != 0 {
			r.t.Errorf("it ended after %v with %v, and left %d sessions", time.Since(began), err, r.Sessions())
		}
	})
}

func TestTheLastIdentifiesAreNotSpent(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.LeaveSessions(3)
		r.run()
		time.Sleep(10 * time.Minute)
		r.want(false, 0)
		if !r.logged("few gateway sessions are left") {
			r.t.Error("it does not say why it waits")
		}
	})
}

func TestADayOfInvalidSessionsSpendsHalfTheDaysIdentifies(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		r.InterruptHandshakes(slices.Repeat([]int{fakediscord.OpInvalidSession}, 2000)...)
		r.run()
		time.Sleep(24 * time.Hour)
		if n := r.Identifies(); n <= 450 || n > 501 {
			r.t.Errorf("%d identifies, want about 500", n)
		}
	})
}

func TestDialsThatFailSpendNoIdentifies(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		dials := 0
		r.SetFault(func(w http.ResponseWriter, req *http.Request) bool {
			refused := strings.HasPrefix(req.URL.Path, "/socket")
			if refused {
				r.locked(func() { dials++ })
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			return refused
		})
		r.run()
		time.Sleep(3 * time.Hour)
		r.locked(func() {
			if dials < 180 {
				r.t.Errorf("%d dials in three hours, want one a minute", dials)
			}
		})
		r.SetFault(nil)
		time.Sleep(maxBackoff)
		r.want(true, 1)
	})
}
