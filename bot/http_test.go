package bot

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"recess/internal/fakediscord"
)

func TestOnlyWhatDiscordSignedLatelyIsRead(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		client := &http.Client{Transport: &http.Transport{DialContext: r.network.DialContext}}
		endpoint := r.listenHTTP()
		ping := []byte(`{"type":1}`)
		now := time.Now()
		otherSignature := r.Signed(endpoint, nil, now).Header.Get("X-Signature-Ed25519")
		altered := func(header, value string) *http.Request {
			req := r.Signed(endpoint, ping, now)
			req.Header.Set(header, value)
			return req
		}
		huge := append(bytes.Repeat([]byte(" "), 1<<20), ping...)
		chunked := r.Signed(endpoint, huge, now)
		chunked.ContentLength = -1
		for name, test := range map[string]struct {
			req    *http.Request
			status int
		}{
			"a ping":                   {r.Signed(endpoint, ping, now.Add(-4*time.Minute)), 200},
			"no signature":             {altered("X-Signature-Ed25519", ""), 401},
			"another body's signature": {altered("X-Signature-Ed25519", otherSignature), 401},
			"no timestamp":             {altered("X-Signature-Timestamp", ""), 401},
			"an old timestamp":         {r.Signed(endpoint, ping, now.Add(-6*time.Minute)), 401},
			"a future timestamp":       {r.Signed(endpoint, ping, now.Add(6*time.Minute)), 401},
			"signed nonsense":          {r.Signed(endpoint, []byte(`{"type":3}`), now), 400},
			"a large ping":             {r.Signed(endpoint, huge[len(huge)/2:], now), 200},
			"over 1 MiB":               {r.Signed(endpoint, huge, now), 413},
			"over 1 MiB, in chunks":    {chunked, 413},
		} {
			resp, err := client.Do(test.req)
			r.check(err)
			body, err := io.ReadAll(resp.Body)
			r.check(errors.Join(err, resp.Body.Close()))
			status := resp.StatusCode
			want(r, name, status, test.status)
			want(r, name+" gets a pong", bytes.Equal(body, ping), status == 200)
		}

		slow, err := r.network.DialContext(r.t.Context(), "tcp", chunked.Host)
		r.check(err)
		defer slow.Close()
		_, _ = io.WriteString(slow, "POST /interactions HTTP/1.1\r\n")
		_ = slow.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(slow); os.IsTimeout(err) {
			t.Error("a client that stalled was not cut off")
		}
	})
}

func TestASignedRequestToAnotherPathIsLoggedOnce(t *testing.T) {
	onRig(t, fakediscord.Options{}, func(r *rig) {
		client := &http.Client{Transport: &http.Transport{DialContext: r.network.DialContext}}
		endpoint := strings.TrimSuffix(r.listenHTTP(), "interactions")
		for range 3 {
			resp, err := client.Do(r.Signed(endpoint, []byte(`{"type":1}`), time.Now()))
			r.check(errors.Join(err, resp.Body.Close()))
			want(r, "status", resp.StatusCode, http.StatusNotFound)
		}
		want(r, "lines about the proxy", strings.Count(r.logged(), "proxy passes it on"), 1)
	})
}
