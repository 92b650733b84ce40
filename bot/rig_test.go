package bot

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/prometheus/client_golang/prometheus"

	"recess/internal/fakediscord"
)

// A rig is a bot that echoes, on a stand-in for Discord, under testing/synctest.
// Its network reaches the stand-in alone, so every test here also shows that no
// call goes anywhere but to Options.APIURL.
type rig struct {
	*fakediscord.Server
	t        *testing.T
	bot      *Bot
	handler  *Handler
	network  *fakediscord.Network
	registry *prometheus.Registry
	here     fakediscord.Channel

	mu      sync.Mutex
	log     strings.Builder
	handled []string // the values of the interactions that reached the handler
	ended   chan error
	stop    context.CancelFunc
}

func (r *rig) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(p)
}

func (r *rig) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

func (r *rig) seen() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Join(r.handled, " ")
}

// onRig runs test with a bot that has connected, but does not listen yet.
func onRig(t *testing.T, options fakediscord.Options, test func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, time.June, 1, 12, 0, 0, 0, time.UTC))) // Discord's IDs start in 2015
		r := &rig{
			t:        t,
			network:  new(fakediscord.Network),
			registry: prometheus.NewRegistry(),
			here:     fakediscord.Channel{ID: "1"},
			stop:     func() {},
		}
		options.Network = r.network
		var err error
		r.Server, err = fakediscord.Start(options)
		r.check(err)
		t.Cleanup(func() {
			r.stop()
			time.Sleep(time.Minute)
			r.Close()
			time.Sleep(time.Minute)
			log := r.logged()
			leaked := strings.Contains(log, fakediscord.Token) || strings.Contains(log, fakediscord.TokenPrefix)
			if len(r.Violations()) > 0 || leaked || t.Failed() {
				t.Errorf("violations: %q; the log, which must hold no token:\n%.3000s", r.Violations(), log)
			}
		})
		r.bot, err = Connect(t.Context(), Options{
			Token: fakediscord.Token, APIURL: r.URL, Metrics: r.registry, Dialer: r.network,
			Log: slog.New(slog.NewTextHandler(r, &slog.HandlerOptions{Level: slog.LevelDebug})),
		})
		r.check(err)
		r.handler = &Handler{
			Commands: []Command{{Definition: discordgo.ApplicationCommand{
				Name:        "echo",
				Description: "Echo",
				Options: []*discordgo.ApplicationCommandOption{
					{Type: discordgo.ApplicationCommandOptionString, Name: "text", Description: "Text"},
				},
			}}},
			IsMove:  func(in *Interaction) bool { return in.Value == "move" },
			Busy:    func(*Interaction) *Message { return &Message{Content: "busy"} },
			Apology: func(*Interaction) *Message { return &Message{Content: "sorry"} },
			Answer: func(_ context.Context, in *Interaction) (Reply, error) {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.handled = append(r.handled, in.Value)
				return Reply{Message: &Message{Content: in.Value}}, nil
			},
		}
		r.check(r.bot.Register(t.Context(), r.handler.Commands, 0))
		test(r)
	})
}

func (r *rig) listen(by func(context.Context) error) {
	var ctx context.Context
	ctx, r.stop = context.WithCancel(context.Background())
	r.ended = make(chan error, 1)
	go func() { r.ended <- by(ctx) }()
	synctest.Wait()
}

func (r *rig) listenGateway() {
	r.listen(func(ctx context.Context) error { return r.bot.ListenGateway(ctx, r.handler) })
}

func (r *rig) listenHTTP() (endpoint string) {
	listener := r.network.Listen()
	endpoint = "http://" + listener.Addr().String() + "/interactions"
	r.SetEndpoints(endpoint)
	r.bot.EndpointURL = endpoint
	r.listen(func(ctx context.Context) error { return r.bot.ListenHTTP(ctx, listener, r.handler) })
	return endpoint
}

// onBothTransports runs test with a bot that listens.
func onBothTransports(t *testing.T, test func(*rig)) {
	transports := map[string]func(*rig){"gateway": (*rig).listenGateway, "HTTP": func(r *rig) { r.listenHTTP() }}
	for name, listen := range transports {
		t.Run(name, func(t *testing.T) {
			onRig(t, fakediscord.Options{}, func(r *rig) {
				listen(r)
				test(r)
			})
		})
	}
}

func (r *rig) send(text string) (fakediscord.Response, error) {
	return r.Run(fakediscord.User{ID: "3"}, r.here, "echo", fakediscord.Argument{Option: "text", Text: text})
}

// echoes checks that the bot answers now.
func (r *rig) echoes() {
	r.t.Helper()
	answer, err := r.send("hello")
	r.check(err)
	want(r, "the echo", answer.Content, "hello")
}

func (r *rig) up() bool {
	synctest.Wait()
	return r.bot.IsUp()
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// fail answers every request whose path contains part in Discord's place.
func (r *rig) fail(part string, status int, body string) {
	r.SetFault(func(w http.ResponseWriter, req *http.Request) bool {
		hit := strings.Contains(req.URL.Path, part)
		if hit {
			http.Error(w, strings.ReplaceAll(body, "PATH", req.URL.Path), status)
		}
		return hit
	})
}

func want[T comparable](r *rig, what string, got, want T) {
	r.t.Helper()
	if got != want {
		r.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
