package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	firstRetry = 100 * time.Millisecond
	maxAnswer  = 4 << 20
	// tryLimit leaves time for another try after a request that is never answered.
	tryLimit = 10 * time.Second
	// Discord speaks HTTP/2, but a proxy may need a connection for each call in flight.
	connections = maxWorkers + maxTurningAway
)

// A request says how one REST call is to be made. Its URL may hold a token, so errors name it by doing alone.
type request struct {
	doing string
	tries int

	asBot      bool  // it is sent with the bot token, and counts towards the global rate limit
	background bool  // no reply depends on it, so it gives way to any global limit
	channel    int64 // whose rate limit it counts towards
	once       bool  // repeating it after an unclear failure could post twice
	young      bool  // its token was acknowledged a moment ago, and Discord may not know it yet

	dated *time.Time // if set, it receives the time on Discord's clock, in whole seconds
}

func botRequest(doing string) request { return request{doing: doing, tries: 2, asBot: true} }

// A call makes one REST call on a session.
type call func(*discordgo.Session) error

// rest makes calls through discordgo, and keeps them clear of its traps.
type rest struct {
	base, token, userAgent string
	transport              *http.Transport
	limits                 *limits
	metrics                *metrics
	failed                 chan struct{} // has a value if a request has failed since it was last read
}

func newREST(options Options, metrics *metrics) *rest {
	// The default transport keeps two idle connections, and would open new ones for every burst of clicks.
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxConnsPerHost, transport.MaxIdleConnsPerHost, transport.MaxIdleConns = connections, connections, connections
	transport.DisableCompression = true
	// A dead HTTP/2 connection would otherwise swallow every reply until TCP gave up.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second}
	if options.Dialer != nil {
		transport.DialContext = options.Dialer.DialContext
	}
	return &rest{
		base: options.APIURL, token: options.Token, transport: transport, limits: newLimits(), metrics: metrics,
		userAgent: "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ") Recess/" + options.Version,
		failed:    make(chan struct{}, 1),
	}
}

// do makes a call, and retries what is worth retrying while ctx allows.
// discordgo's own retries have no bound, ignore ctx and would repeat a post.
func (c *rest) do(ctx context.Context, r request, call call) error {
	for try := 1; ; try++ {
		err := c.try(ctx, r, call)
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
				pause, again = refusal.wait, refusal.wait <= lateLimit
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

// try gives each call a session of its own. A shared one keeps a rate-limit
// bucket for every click for ever, and puts all late edits behind one lock.
func (c *rest) try(ctx context.Context, r request, call call) error {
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
	session := &discordgo.Session{Client: c.client(ctx, r), UserAgent: c.userAgent, Ratelimiter: discordgo.NewRatelimiter()}
	if r.asBot {
		session.Token = "Bot " + c.token
	}
	return withoutURL(call(session))
}

// withoutURL strips the URL, which may hold a token, from an error of net/http's.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

func (c *rest) client(ctx context.Context, r request) *http.Client {
	return &http.Client{Transport: &carrier{c, ctx, r}}
}

// A carrier takes a session's request to the configured API, since discordgo's
// URLs are global and fixed at version 9. It turns any answer but a success into
// an error before discordgo sees it, since discordgo drops the status and
// headers of a 429 or a 502.
type carrier struct {
	*rest
	ctx context.Context
	request
}

func (c *carrier) RoundTrip(req *http.Request) (*http.Response, error) {
	path, _ := strings.CutPrefix(req.URL.String(), discordgo.EndpointAPI)
	moved, err := url.Parse(c.base + "/" + path)
	if err != nil {
		return nil, errors.New("the request's URL is malformed")
	}
	req = req.WithContext(c.ctx)
	req.URL, req.Host = moved, ""

	resp, err := c.transport.RoundTrip(req)
	var body []byte
	if err == nil && resp.StatusCode != http.StatusNoContent {
		body, err = io.ReadAll(io.LimitReader(resp.Body, maxAnswer))
		_ = resp.Body.Close()
		resp.Body = io.NopCloser(bytes.NewReader(body))
	}
	if err != nil {
		c.metrics.restFailed("network")
		return nil, errors.New(c.redact(moved.Path, err.Error()))
	}

	if c.dated != nil {
		*c.dated, _ = http.ParseTime(resp.Header.Get("Date")) // zero if there is none
	}
	if resp.StatusCode/100 != 2 {
		c.metrics.restFailed(strconv.Itoa(resp.StatusCode))
		refusal := readRefusal(resp.StatusCode, body)
		refusal.Message = c.redact(moved.Path, refusal.Message)
		c.limits.observe(c.request, resp.Header, refusal)
		return nil, refusal
	}
	// A bare null would get past discordgo's decoding, and then make it panic.
	if len(body) > 0 && (!json.Valid(body) || !bytes.ContainsAny(body, "{[")) {
		c.metrics.restFailed("garbage")
		return nil, errors.New("the answer is not Discord's JSON")
	}
	c.limits.observe(c.request, resp.Header, nil)
	return resp, nil
}

// redact takes the tokens out of a text from outside, which may echo the request.
// Only a token is longer than an ID among the parts of a path.
func (c *rest) redact(path, text string) string {
	for part := range strings.SplitSeq(path, "/") {
		if len(part) > 20 {
			text = strings.ReplaceAll(text, part, "[token]")
		}
	}
	return strings.ReplaceAll(text, c.token, "[token]")
}

// fetch is a call on a route for which discordgo v0.28.1 has no method, or one
// whose types lack fields. It decodes the answer into result, if there is one.
func fetch[Body, Result any](method, endpoint string, body *Body, result *Result) call {
	return func(s *discordgo.Session) (err error) {
		var answer []byte
		if body == nil {
			answer, err = s.Request(method, endpoint, nil)
		} else {
			answer, err = s.Request(method, endpoint, body)
		}
		if err != nil || len(answer) == 0 {
			return err
		}
		return json.Unmarshal(answer, result)
	}
}

func get[Result any](endpoint string, result *Result) call {
	return fetch[struct{}](http.MethodGet, endpoint, nil, result)
}

// formatID and parseID go between Recess's IDs and discordgo's, which are text. A missing one is 0.
func formatID(id int64) string { return strconv.FormatInt(id, 10) }

func parseID(id string) int64 {
	n, err := strconv.ParseUint(id, 10, 63)
	if err != nil {
		return 0
	}
	return int64(n)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
