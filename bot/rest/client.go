// Package rest makes one call to Discord's REST API through discordgo. It keeps the call within the rate limits,
// retries it when that is safe, and returns errors that hold no token.
//
// Start at [Client.Do].
package rest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"recess/internal/retry"

	"github.com/bwmarrin/discordgo"
)

const (
	// firstBackoff is the wait before the second try. It doubles for each further try.
	firstBackoff = 100 * time.Millisecond
	// maxRetryAfter is the longest rate limit that Do waits out before another try.
	maxRetryAfter = 5 * time.Second
	// TryTimeout bounds one try of a request with the bot token, so that a request that Discord never answers
	// leaves time for another. For all other requests, the caller's context sets a shorter deadline.
	TryTimeout = 10 * time.Second
)

// A DialFunc opens a connection, as [net.Dialer.DialContext] does.
type DialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// Options are what a Client needs.
type Options struct {
	Token          string   // the bot token
	BaseURL        string   // such as https://discord.com/api/v10
	Version        string   // of Recess, for the User-Agent
	Dial           DialFunc // TCP if it is nil
	MaxConnections int      // open at once; HTTP/2 needs one, but a proxy may need one for each call in flight
	// CountError is called for each failed try that was sent. The cause is an HTTP status, CauseNetwork or
	// CauseGarbage.
	CountError func(cause string)
}

// The causes of a failed try that have no HTTP status.
const (
	CauseNetwork = "network" // no complete response arrived
	CauseGarbage = "garbage" // the response had a success status, but was not Discord's JSON
)

// A Client makes the REST calls of one bot. It is safe for concurrent use.
type Client struct {
	token      string
	baseURL    *url.URL
	userAgent  string
	transport  *http.Transport
	limiter    *limiter
	countError func(cause string)
	failures   chan struct{}
}

// New returns a Client. It fails only if the base URL is malformed.
func New(options Options) (*Client, error) {
	baseURL, err := url.Parse(options.BaseURL)
	if err != nil {
		return nil, errors.New("the API's URL is malformed") // err is not wrapped, because it quotes the URL
	}
	userAgent := fmt.Sprintf("DiscordBot (https://github.com/bwmarrin/discordgo, v%s) Recess/%s",
		discordgo.VERSION, options.Version)
	return &Client{
		token:      options.Token,
		baseURL:    baseURL,
		userAgent:  userAgent,
		transport:  newTransport(options),
		limiter:    newLimiter(),
		countError: options.CountError,
		failures:   make(chan struct{}, 1),
	}, nil
}

// UserAgent returns the User-Agent of every request.
func (c *Client) UserAgent() string { return c.userAgent }

// Failures returns a channel that has a value if any try has failed since the channel was last read. Permanent
// errors do not count, because they show that Discord is working.
func (c *Client) Failures() <-chan struct{} { return c.failures }

// CloseIdleConnections closes the connections that no call is using.
func (c *Client) CloseIdleConnections() { c.transport.CloseIdleConnections() }

// A Request says how a [Call] is to be limited and retried.
type Request struct {
	// Action names the call in errors, as in "editing a message". The URL is never named, since it may hold a token.
	Action string
	// Tries is the most times that the call is made. It must be at least 1.
	Tries int

	// AsBot sends the bot token. The call then counts towards the global rate limit.
	AsBot bool
	// Background makes the call respect a global rate limit even without AsBot. Set it if no reply depends on the call.
	Background bool
	// Bucket is the ID of the channel or server whose rate limit the call counts towards, or 0.
	Bucket int64
	// NotIdempotent forbids a retry after a failure that Discord may have acted on, which could post twice.
	NotIdempotent bool
	// FreshToken retries "unknown webhook". Discord can give that error for an interaction's token just after the
	// interaction was acknowledged.
	FreshToken bool

	// Date, if it is set, receives the time on Discord's clock in whole seconds, or zero if Discord gave none.
	Date *time.Time
}

// BotRequest returns the usual Request for a call with the bot token.
func BotRequest(action string) Request { return Request{Action: action, Tries: 2, AsBot: true} }

// Do makes a call, and retries it as far as r and ctx allow. If Discord refuses the call, the error wraps an [*Error]
// or is [ErrTokenRefused].
//
// discordgo's own retries are never used. They have no bound, ignore ctx, and would repeat a post.
func (c *Client) Do(ctx context.Context, r Request, call Call) error {
	for try := 1; ; try++ {
		err := c.try(ctx, r, call)
		if err == nil {
			return nil
		}
		if !IsPermanent(err) {
			c.signalFailure()
		}
		if apiErr, ok := errors.AsType[*Error](err); ok {
			if apiErr.Status == http.StatusUnauthorized && r.AsBot {
				return ErrTokenRefused
			}
			apiErr.Retried = try > 1
		}

		failure := fmt.Errorf("%s: %w", r.Action, err)
		wait, again := r.retryWait(try, err)
		if !again || endsWithin(ctx, wait) {
			return failure
		}
		if err := retry.Sleep(ctx, wait); err != nil {
			return failure
		}
	}
}

// retryWait decides whether to try again after the given try, counted from 1, has failed with err.
func (r Request) retryWait(try int, err error) (wait time.Duration, again bool) {
	backoff := firstBackoff << (try - 1)
	switch {
	case try == r.Tries:
		return 0, false
	case RetryAfter(err) > 0: // Discord has not acted on a call that it limited, so any call may be repeated
		return RetryAfter(err), RetryAfter(err) <= maxRetryAfter
	case IsPermanent(err):
		return backoff, r.FreshToken && Code(err) == discordgo.ErrCodeUnknownWebhook
	default:
		return backoff, !r.NotIdempotent
	}
}

// try makes a call once, as soon as the rate limits allow.
func (c *Client) try(ctx context.Context, r Request, call Call) error {
	release, err := c.limiter.acquire(ctx, r)
	if err != nil {
		return err
	}
	defer release()
	if r.AsBot {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, TryTimeout)
		defer cancel()
	}
	// Each try gets a session of its own. A shared session keeps a rate-limit bucket for every click for ever, and
	// puts all edits by interaction token behind one lock.
	session := &discordgo.Session{
		Client:      c.HTTPClient(ctx, r),
		UserAgent:   c.userAgent,
		Ratelimiter: discordgo.NewRatelimiter(),
	}
	if r.AsBot {
		session.Token = "Bot " + c.token
	}
	err = call(session)
	return WithoutURL(err)
}

func (c *Client) signalFailure() {
	select {
	case c.failures <- struct{}{}:
	default: // an earlier failure has not been read yet
	}
}

func endsWithin(ctx context.Context, d time.Duration) bool {
	deadline, ok := ctx.Deadline()
	return ok && time.Until(deadline) < d
}
