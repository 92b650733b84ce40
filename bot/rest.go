package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	firstRetry = 100 * time.Millisecond
	maxAnswer  = 1 << 20
	// tryLimit leaves time for another try after a request that is never answered.
	tryLimit = 10 * time.Second
	// Discord speaks HTTP/2, but a proxy may need a connection for each call in flight.
	connections = maxWorkers + maxTurningAway

	codeTooManyOldEdits = 30046
)

// A request is one REST call. Its path may hold a token, so errors name it by doing alone.
type request struct {
	doing        string
	method, path string
	body         any // as JSON
	tries        int

	asBot      bool  // it is sent with the bot token, and counts towards the global rate limit
	background bool  // no reply depends on it, so it gives way to any global limit
	channel    int64 // whose rate limit it counts towards
	once       bool  // repeating it after an unclear failure could post twice
	young      bool  // its token was acknowledged a moment ago, and Discord may not know it yet
}

func botRequest(doing, method, path string, body any) request {
	return request{doing: doing, method: method, path: path, body: body, tries: 5, asBot: true}
}

// An apiError is an answer from Discord that is not a success.
type apiError struct {
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after"`
	Global     bool    `json:"global"`

	status  int
	wait    time.Duration // of a rate limit
	retried bool
}

func (e *apiError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d, code %d %s", e.status, e.Code, e.Message))
}

// isFinal reports whether err is a refusal that no retry will change.
func isFinal(err error) bool {
	refusal, ok := errors.AsType[*apiError](err)
	return ok && refusal.status/100 == 4 && refusal.wait == 0 && refusal.status != http.StatusRequestTimeout
}

// errorCode returns the code of Discord's refusal, or 0.
func errorCode(err error) int {
	if refusal, ok := errors.AsType[*apiError](err); ok {
		return refusal.Code
	}
	return 0
}

type restClient struct {
	dialer                 Dialer
	failed                 chan struct{} // has a value if a request has failed since it was last read
	base, token, userAgent string
	transport              *http.Transport
	limits                 *limits
	metrics                *metrics
}

func newRESTClient(options Options, metrics *metrics) *restClient {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxConnsPerHost, transport.MaxIdleConnsPerHost, transport.MaxIdleConns = connections, connections, connections
	transport.DisableCompression = true
	// A dead HTTP/2 connection would otherwise swallow every reply until TCP gave up.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second}
	dialer := options.Dialer
	if dialer == nil {
		dialer = &net.Dialer{KeepAliveConfig: keepAlive}
	} else {
		transport.DialContext = dialer.DialContext
	}
	return &restClient{
		dialer: dialer, failed: make(chan struct{}, 1),
		base: options.APIURL, token: options.Token, transport: transport, limits: newLimits(), metrics: metrics,
		userAgent: "DiscordBot (recess, " + options.Version + ")",
	}
}

// do makes a request, retries what is worth retrying while ctx allows, and
// decodes the answer into result unless that is nil.
func (c *restClient) do(ctx context.Context, r request, result any) error {
	var payload []byte
	if r.body != nil {
		var err error
		if payload, err = json.Marshal(r.body); err != nil {
			return fmt.Errorf("%s: %w", r.doing, err)
		}
	}
	for try := 1; ; try++ {
		err := c.try(ctx, r, payload, result)
		if err == nil {
			return nil
		}
		if !isFinal(err) {
			select {
			case c.failed <- struct{}{}:
			default:
			}
		}
		pause, again := firstRetry<<(try-1), !r.once
		if refusal, ok := errors.AsType[*apiError](err); ok {
			refusal.retried = try > 1
			switch {
			case refusal.status == http.StatusUnauthorized && r.asBot:
				return ErrTokenRefused
			case refusal.wait > 0:
				pause, again = refusal.wait, true
			case isFinal(err):
				again = r.young && refusal.Code == discordgo.ErrCodeUnknownWebhook
			}
		}
		deadline, limited := ctx.Deadline()
		if !again || try == r.tries || limited && time.Until(deadline) < pause || sleep(ctx, pause) != nil {
			return fmt.Errorf("%s: %w", r.doing, err)
		}
	}
}

func (c *restClient) try(ctx context.Context, r request, payload []byte, result any) error {
	done, err := c.limits.admit(ctx, r)
	if err != nil {
		return err
	}
	defer done()
	if r.asBot { // the others have a shorter limit over all their tries
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, tryLimit)
		defer cancel()
	}

	got, err := c.roundTrip(ctx, r, payload)
	if err != nil {
		c.metrics.restFailed("network")
		return errors.New(c.redact(r, err.Error()))
	}
	c.limits.observe(r, got.header)
	if got.status/100 != 2 {
		c.metrics.restFailed(strconv.Itoa(got.status))
		return c.refusal(r, got)
	}
	if len(got.body) == 0 || result == nil && json.Valid(got.body) || json.Unmarshal(got.body, result) == nil {
		return nil
	}
	c.metrics.restFailed("garbage")
	return errors.New("the answer is not Discord's JSON")
}

// An answer is an HTTP response that has been read.
type answer struct {
	status int
	header http.Header
	body   []byte
}

func (c *restClient) roundTrip(ctx context.Context, r request, payload []byte) (answer, error) {
	req, err := http.NewRequestWithContext(ctx, r.method, c.base+r.path, bytes.NewReader(payload))
	if err != nil {
		return answer{}, err
	}
	req.Header.Set("User-Agent", c.userAgent)
	if payload != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if r.asBot {
		req.Header.Set("Authorization", "Bot "+c.token)
	}
	resp, err := c.transport.RoundTrip(req) // no redirects: they could take a token elsewhere
	if err != nil {
		return answer{}, err
	}
	defer resp.Body.Close()
	got := answer{status: resp.StatusCode, header: resp.Header}
	if got.status != http.StatusNoContent {
		got.body, err = io.ReadAll(io.LimitReader(resp.Body, maxAnswer))
	}
	return got, err
}

func (c *restClient) refusal(r request, got answer) *apiError {
	refusal := &apiError{status: got.status}
	fromDiscord := json.Unmarshal(got.body, refusal) == nil
	refusal.Message = c.redact(r, refusal.Message)
	if got.status == http.StatusTooManyRequests || refusal.Code == codeTooManyOldEdits {
		if refusal.wait = seconds(refusal.RetryAfter); refusal.wait <= 0 {
			refusal.wait = max(headerSeconds(got.header, "Retry-After"), time.Second)
		}
		// A 429 that is not JSON comes from the proxy in front of Discord, and covers every route.
		c.limits.hold(r, refusal.wait, refusal.Global || !fromDiscord || got.header.Get("X-Ratelimit-Global") != "")
	}
	return refusal
}

// redact takes the tokens out of a text from outside, which may echo the request.
// Only a token is longer than an ID among the parts of a path.
func (c *restClient) redact(r request, text string) string {
	for part := range strings.SplitSeq(r.path, "/") {
		if len(part) > 20 {
			text = strings.ReplaceAll(text, part, "[token]")
		}
	}
	return strings.ReplaceAll(text, c.token, "[token]")
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
