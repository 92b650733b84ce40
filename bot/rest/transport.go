package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

const maxResponseBytes = 4 << 20

// discordgoBasePath is how the path of each of discordgo's endpoints begins, such as /api/v9.
var discordgoBasePath = "/" + strings.Trim(strings.TrimPrefix(discordgo.EndpointAPI, discordgo.EndpointDiscord), "/")

// newTransport returns the connection pool that all of a Client's calls share.
func newTransport(options Options) *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// Keep every connection when it is idle. The default keeps two, and would open new ones for each burst of clicks.
	transport.MaxConnsPerHost = options.MaxConnections
	transport.MaxIdleConnsPerHost = options.MaxConnections
	transport.MaxIdleConns = options.MaxConnections
	transport.DisableCompression = true
	// Ping a quiet HTTP/2 connection. Otherwise every reply sent on a dead one would be lost until TCP gave up.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second}
	if options.Dial != nil {
		transport.DialContext = options.Dial
	}
	return transport
}

// HTTPClient returns the client for a discordgo session whose requests r describes. The requests go to the
// configured API, and are cancelled when ctx ends. Unlike [Client.Do], it neither waits for a limit nor retries.
func (c *Client) HTTPClient(ctx context.Context, r Request) *http.Client {
	return &http.Client{Transport: &roundTripper{client: c, ctx: ctx, request: r}}
}

// A roundTripper stands between a discordgo session and the network, and works round two traps:
//
//   - discordgo's URLs are global and fixed at API version 9, so each request is redirected to the configured API.
//   - discordgo drops the status and headers of a 429 or a 502, so every failure becomes an error before discordgo
//     sees the response.
type roundTripper struct {
	client  *Client
	ctx     context.Context
	request Request
}

func (t *roundTripper) RoundTrip(req *http.Request) (*http.Response, error) {
	c := t.client
	req = req.WithContext(t.ctx)
	req.URL = c.rebase(req.URL)
	req.Host = "" // so that the new URL's host is sent

	resp, body, err := c.send(req)
	if err != nil {
		c.countError(CauseNetwork)
		return nil, errors.New(c.redactRequest(req, err.Error()))
	}
	if t.request.Date != nil {
		*t.request.Date, _ = http.ParseTime(resp.Header.Get("Date"))
	}
	if resp.StatusCode/100 != 2 {
		c.countError(strconv.Itoa(resp.StatusCode))
		apiErr := parseError(resp.StatusCode, body)
		apiErr.Message = c.redactRequest(req, apiErr.Message)
		c.limiter.recordError(t.request.Bucket, resp.Header, apiErr)
		return nil, apiErr
	}
	if len(body) > 0 && !isObjectOrArray(body) {
		c.countError(CauseGarbage)
		return nil, errors.New("the answer is not Discord's JSON")
	}
	c.limiter.recordSuccess(t.request.Bucket, resp.Header)
	return resp, nil
}

// rebase returns the URL that one of discordgo's endpoints has under the configured API.
func (c *Client) rebase(endpoint *url.URL) *url.URL {
	rebased := *c.baseURL
	rebased.Path += strings.TrimPrefix(endpoint.Path, discordgoBasePath)
	rebased.RawQuery = endpoint.RawQuery
	if c.baseURL.RawPath != "" || endpoint.RawPath != "" { // keep an escape such as %2F
		rebased.RawPath = c.baseURL.EscapedPath() + strings.TrimPrefix(endpoint.EscapedPath(), discordgoBasePath)
	}
	return &rebased
}

// send makes a request and reads the whole body. The response that it returns can be read again.
func (c *Client) send(req *http.Request) (resp *http.Response, body []byte, err error) {
	resp, err = c.transport.RoundTrip(req)
	if err != nil || resp.StatusCode == http.StatusNoContent {
		return resp, nil, err
	}
	body, err = io.ReadAll(io.LimitReader(resp.Body, maxResponseBytes))
	_ = resp.Body.Close()
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, body, err
}

// isObjectOrArray reports whether body is a JSON object or array. Valid JSON is not enough: discordgo decodes a bare
// null without an error, and then panics.
func isObjectOrArray(body []byte) bool {
	return json.Valid(body) && bytes.ContainsAny(body, "{[")
}
