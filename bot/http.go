package bot

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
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
)

const (
	maxBody      = 1 << 20
	usualBody    = 4 << 10
	maxClockSkew = 5 * time.Minute
)

// ListenHTTP answers the interactions that Discord posts to /interactions,
// inline. When ctx ends it finishes those in flight, and returns nil.
func (b *Bot) ListenHTTP(ctx context.Context, listener net.Listener, h *Handler) error {
	if len(b.key) != ed25519.PublicKeySize {
		return errors.New("the application has no public key to check signatures with")
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /interactions", func(w http.ResponseWriter, r *http.Request) { b.serveInteraction(w, r, h) })
	if h.Health != nil {
		mux.Handle("GET /healthz", h.Health)
	}
	server := &http.Server{
		Handler:        b.notingStrays(mux),
		ReadTimeout:    5 * time.Second, // a request that takes longer is void anyway
		WriteTimeout:   10 * time.Second,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(b.log.Handler(), slog.LevelDebug),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	b.health.open(1, true)
	b.health.setLine(0, time.Now())
	go b.watchREST(ctx)
	b.log.Info("taking interactions by HTTP", "url", "http://"+listener.Addr().String()+"/interactions")

	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	b.health.setLine(0, time.Time{})
	// Every request has its first response within the window. What is left then is a stalled client.
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), ResponseWindow)
	defer cancel()
	if server.Shutdown(closing) != nil {
		_ = server.Close()
	}
	b.finish()
	return err
}

// notingStrays logs, once a minute, a request that looks like Discord's but has come to another path or by another method.
func (b *Bot) notingStrays(next http.Handler) http.Handler {
	seldom := rate.Sometimes{Interval: time.Minute}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if (r.URL.Path != "/interactions" || r.Method != http.MethodPost) && r.Header.Get("X-Signature-Ed25519") != "" {
			seldom.Do(func() {
				b.log.Warn("a signed request was turned away, since it is not a POST to /interactions; end the Interactions Endpoint URL "+
					"with that path, and see that the proxy passes it on unchanged", "method", r.Method, "path", fmt.Sprintf("%.100s", r.URL.Path))
			})
		}
		next.ServeHTTP(w, r)
	})
}

func (b *Bot) serveInteraction(w http.ResponseWriter, r *http.Request, h *Handler) {
	in, status := b.verified(w, r)
	if in == nil {
		http.Error(w, http.StatusText(status), status)
		return
	}
	if in.Kind == ping {
		_ = writeResponse(w, response{Type: discordgo.InteractionResponsePong}) // Discord will ask again
		return
	}
	// The handler may go on after a deferral, but this request must end with it.
	responded := make(chan struct{})
	admitted := b.dispatch(h, in, func(_ *Interaction, first response) (int64, error) {
		defer close(responded)
		return 0, errors.Join(writeResponse(w, first), r.Context().Err())
	})
	if !admitted {
		http.Error(w, "busy", http.StatusServiceUnavailable)
		return
	}
	<-responded
}

// verified returns the interaction that Discord signed, or else the status to
// refuse it with. Nothing is parsed before the signature has been checked.
func (b *Bot) verified(w http.ResponseWriter, r *http.Request) (*Interaction, int) {
	if r.ContentLength > maxBody {
		return nil, http.StatusRequestEntityTooLarge
	}
	timestamp := r.Header.Get("X-Signature-Timestamp")
	signature, badHex := hex.DecodeString(r.Header.Get("X-Signature-Ed25519"))
	at, badTime := strconv.ParseInt(timestamp, 10, 64)
	if badHex != nil || badTime != nil || len(signature) != ed25519.SignatureSize || time.Since(time.Unix(at, 0)).Abs() > maxClockSkew {
		return nil, http.StatusUnauthorized
	}
	signed := bytes.NewBuffer(append(make([]byte, 0, usualBody), timestamp...))
	done, err := b.unverified.read(w, r, signed)
	defer done()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, http.StatusRequestEntityTooLarge
	} else if err != nil {
		return nil, http.StatusRequestTimeout
	}
	if !ed25519.Verify(b.key, signed.Bytes(), signature) {
		return nil, http.StatusUnauthorized
	}
	in, err := decodeInteraction(signed.Bytes()[len(timestamp):])
	if err != nil {
		return nil, http.StatusBadRequest
	}
	in.inline = true
	return in, http.StatusOK
}

// writeResponse flushes, since the token works only once Discord has the response.
func writeResponse(w http.ResponseWriter, r response) error {
	payload, err := json.Marshal(r)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(payload)))
	if _, err := w.Write(payload); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}
