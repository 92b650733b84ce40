package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"

	"recess/bot/signature"
)

const interactionsPath = "/interactions"

// ListenHTTP answers the interactions that Discord posts to /interactions. Each first response goes back inline, as
// the response to Discord's request. When ctx ends, ListenHTTP finishes the answers in flight and returns nil.
func (b *Bot) ListenHTTP(ctx context.Context, listener net.Listener, h *Handler) error {
	server, err := b.newHTTPServer(h)
	if err != nil {
		return err
	}
	b.health.setUnsaved(b.EndpointURL == "")
	serveErr := make(chan error, 1)
	go func() { serveErr <- server.Serve(listener) }()
	const onlyShard = 0 // health counts the listener as one shard
	b.health.start(1, repliesInline)
	b.health.markUp(onlyShard, time.Now(), nil)
	go b.watchREST(ctx)
	b.log.Info("taking interactions by HTTP", "url", "http://"+listener.Addr().String()+interactionsPath)

	select {
	case err = <-serveErr:
	case <-ctx.Done():
	}
	b.health.markDown(onlyShard)
	shutDown(server)
	b.drain()
	return err
}

func (b *Bot) newHTTPServer(h *Handler) (*http.Server, error) {
	verifier, err := signature.NewVerifier(b.publicKey)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+interactionsPath, func(w http.ResponseWriter, r *http.Request) {
		b.serveInteraction(w, r, verifier, h)
	})
	if h.Health != nil {
		mux.Handle("GET /healthz", h.Health)
	}
	return &http.Server{
		Handler:        b.logMisrouted(mux),
		ReadTimeout:    5 * time.Second, // an interaction that takes longer to arrive is void anyway
		WriteTimeout:   10 * time.Second,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(b.log.Handler(), slog.LevelDebug),
	}, nil
}

// shutDown waits one ResponseWindow for the requests in flight, and then closes their connections. Every interaction
// has its response by then, so only stalled clients are cut off.
func shutDown(server *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), ResponseWindow)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		_ = server.Close()
	}
}

// logMisrouted is middleware that warns of a request that has a signature, but the wrong path or method. That points
// to a mistake in the host's URL or proxy. It logs at most once a minute, because anyone can send such a request.
func (b *Bot) logMisrouted(next http.Handler) http.Handler {
	const warning = "a signed request was turned away, since it is not a POST to /interactions; " +
		"end the Interactions Endpoint URL with that path, and see that the proxy passes it on unchanged"
	onceAMinute := rate.Sometimes{Interval: time.Minute}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		misrouted := r.URL.Path != interactionsPath || r.Method != http.MethodPost
		if misrouted && r.Header.Get(signature.Header) != "" {
			onceAMinute.Do(func() {
				b.log.Warn(warning, "method", r.Method, "path", fmt.Sprintf("%.100s", r.URL.Path))
			})
		}
		next.ServeHTTP(w, r)
	})
}

// serveInteraction dispatches the interaction in r, and returns once its first response has been written. It parses
// nothing before the signature has been checked.
func (b *Bot) serveInteraction(w http.ResponseWriter, r *http.Request, verifier *signature.Verifier, h *Handler) {
	body, status := verifier.ReadBody(w, r)
	if status != http.StatusOK {
		http.Error(w, http.StatusText(status), status)
		return
	}
	b.health.setUnsaved(false)
	in, err := b.decode(body)
	if err != nil {
		http.Error(w, http.StatusText(http.StatusBadRequest), http.StatusBadRequest)
		return
	}
	if in.Kind == ping {
		_ = writeResponse(w, response{Type: discordgo.InteractionResponsePong}) // if it is lost, Discord asks again
		return
	}

	in.inline = true
	written := make(chan struct{})
	accepted := b.dispatch(h, in, &b.httpAges, func(_ *Interaction, first response) (ack, error) {
		defer close(written)
		err := writeResponse(w, first)
		// Discord confirms nothing. The only other sign of a lost response is that Discord has hung up.
		return ack{}, errors.Join(err, r.Context().Err())
	})
	if !accepted {
		http.Error(w, "busy", http.StatusServiceUnavailable)
		return
	}
	<-written // after a deferral, the handler goes on without this request
}

// writeResponse writes r and flushes it, because the interaction's token works only once Discord has the response.
func writeResponse(w http.ResponseWriter, r response) error {
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if _, err := w.Write(body); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}
