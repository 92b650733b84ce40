package rest

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/bwmarrin/discordgo"

	"recess/internal/fakediscord"
)

// A rig is a Client and an API whose responses a test scripts, on an in-memory network and in fake time.
type rig struct {
	*testing.T
	client   *Client
	script   chan response // for the next requests; a request that finds it empty succeeds
	received atomic.Int64  // requests that have reached the API
}

type response struct {
	status int
	body   string
	header map[string]string
}

func onRig(t *testing.T, name string, test func(*rig)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			r := &rig{T: t, script: make(chan response, 10)}
			var network fakediscord.Network
			listener := network.Listen()
			server := &http.Server{Handler: r}
			go func() { _ = server.Serve(listener) }()
			defer server.Close()

			var err error
			r.client, err = New(Options{
				Token:      fakediscord.Token,
				BaseURL:    "http://" + listener.Addr().String() + "/api/v10",
				Dial:       network.DialContext,
				CountError: func(string) {},
			})
			if err != nil {
				t.Fatal(err)
			}
			test(r)
		})
	})
}

func (r *rig) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	r.received.Add(1)
	next := response{status: http.StatusOK, body: "{}"}
	select {
	case next = <-r.script:
	default:
	}
	for name, value := range next.header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(next.status)
	_, _ = io.WriteString(w, next.body)
}

// do makes a call, and returns how many of its tries reached the API.
func (r *rig) do(request Request) (sent int64, err error) {
	before := r.received.Load()
	request.Tries = max(request.Tries, 1)
	err = r.client.Do(r.Context(), request, Get(discordgo.EndpointGateway, new(struct{})))
	return r.received.Load() - before, err
}

func TestOnlyWhatIsSafeAndUsefulIsRetried(t *testing.T) {
	badGateway := response{status: http.StatusBadGateway}
	unknownWebhook := response{status: http.StatusNotFound, body: `{"code":10015}`}
	shortLimit := response{status: http.StatusTooManyRequests, body: `{"retry_after":2}`}
	longLimit := response{status: http.StatusTooManyRequests, body: `{"retry_after":6}`}
	for name, test := range map[string]struct {
		request    Request
		failure    response
		retryAfter time.Duration // 0 for no retry
	}{
		"a server's error":            {Request{}, badGateway, firstBackoff},
		"a server's error, on a post": {Request{NotIdempotent: true}, badGateway, 0},
		"a short limit, on a post":    {Request{NotIdempotent: true}, shortLimit, 2 * time.Second},
		"a long limit":                {Request{}, longLimit, 0},
		"an unknown token":            {Request{}, unknownWebhook, 0},
		"an unknown fresh token":      {Request{FreshToken: true}, unknownWebhook, firstBackoff},
	} {
		onRig(t, name, func(r *rig) {
			r.script <- test.failure
			test.request.Tries = 3
			began := time.Now()
			sent, err := r.do(test.request)
			retried := sent == 2 && err == nil
			if retried != (test.retryAfter > 0) || time.Since(began) != test.retryAfter {
				r.Errorf("%d tries in %v: %v", sent, time.Since(began), err)
			}
		})
	}
}

func TestA401CondemnsOnlyTheTokenThatWasSent(t *testing.T) {
	onRig(t, "401", func(r *rig) {
		for _, asBot := range []bool{true, false} {
			r.script <- response{status: http.StatusUnauthorized}
			_, err := r.do(Request{AsBot: asBot})
			if errors.Is(err, ErrTokenRefused) != asBot {
				r.Errorf("with AsBot %v: %v", asBot, err)
			}
		}
	})
}

func TestACallLeavesNoBucketBehind(t *testing.T) {
	onRig(t, "one call", func(r *rig) {
		var buckets weak.Pointer[discordgo.RateLimiter]
		err := r.client.Do(r.Context(), Request{Tries: 1}, func(s *discordgo.Session) error {
			buckets = weak.Make(s.Ratelimiter)
			_, err := s.Gateway()
			return err
		})
		runtime.GC()
		if err != nil || buckets.Value() != nil {
			r.Errorf("kept %v: %v", buckets.Value(), err)
		}
	})
}

func TestAnEndpointMovesToTheConfiguredAPI(t *testing.T) {
	for _, base := range []string{"http://127.0.0.1:1", "https://127.0.0.1:1/api/v10", "http://127.0.0.1:1/a%2Fb"} {
		for _, route := range []string{"webhooks/1/t/messages/@original", "webhooks/1/a%2Fb?wait=true"} {
			client, badBase := New(Options{BaseURL: base})
			endpoint, badRoute := url.Parse(discordgo.EndpointAPI + route)
			if err := errors.Join(badBase, badRoute); err != nil {
				t.Fatal(err)
			}
			if got := client.rebase(endpoint).String(); got != base+"/"+route {
				t.Errorf("%s under %s: got %s", route, base, got)
			}
		}
	}
}
