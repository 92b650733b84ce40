package signature

import (
	"crypto/ed25519"
	"encoding/hex"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"recess/internal/fakediscord"
)

func TestStalledBodiesShareABoundAndKeepNoRealOneOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		public, private, _ := ed25519.GenerateKey(nil)
		verifier, err := NewVerifier(hex.EncodeToString(public))
		if err != nil {
			t.Fatal(err)
		}
		var network fakediscord.Network
		listener := network.Listen()
		server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, status := verifier.ReadBody(w, r)
			w.WriteHeader(status)
		})}
		go func() { _ = server.Serve(listener) }()
		defer time.Sleep(time.Minute) // for the handlers to end
		defer server.Close()

		// post sends a body with the signature of realBody, and returns the status, or 0 if the connection broke.
		const realBody = `{"type":1}`
		client := &http.Client{Transport: &http.Transport{DialContext: network.DialContext}}
		post := func(body io.Reader, size int) int {
			req, _ := http.NewRequest(http.MethodPost, "http://"+listener.Addr().String(), body)
			req.ContentLength = int64(size)
			timestamp := strconv.FormatInt(time.Now().Unix(), 10)
			req.Header.Set(timestampHeader, timestamp)
			req.Header.Set(Header, hex.EncodeToString(ed25519.Sign(private, []byte(timestamp+realBody))))
			resp, err := client.Do(req)
			if err != nil {
				return 0
			}
			defer resp.Body.Close()
			return resp.StatusCode
		}
		var ended atomic.Int64
		stall := func(size int) {
			body, sender := io.Pipe()
			t.Cleanup(func() { _ = sender.Close() })
			go func() {
				post(body, size)
				ended.Add(1)
			}()
			go func() { _, _ = sender.Write(make([]byte, size-1)) }()
			synctest.Wait()
		}

		for range 300 {
			stall(smallBodyBytes)
		}
		if got, want := ended.Load(), int64(300-smallBudgetBytes/smallBodyBytes); got != want {
			t.Errorf("%d small bodies were evicted, want %d", got, want)
		}
		for range 10 {
			stall(maxBodyBytes)
		}
		if got := len(verifier.bodies.largeSlots); got != maxLargeBodies {
			t.Errorf("%d large bodies are being read, want %d", got, maxLargeBodies)
		}
		if status := post(strings.NewReader(realBody), len(realBody)); status != http.StatusOK {
			t.Errorf("a real request got status %d", status)
		}
	})
}
