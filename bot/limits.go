package bot

import (
	"context"
	"maps"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// Discord allows 50 requests a second with the bot token.
	botRequestsPerSecond = 40
	// patience is the longest that a request waits out a known limit. After
	// that it fails unsent, so that one busy channel does not hold up the rest.
	patience = time.Second

	everywhere = 0 // in place of a channel, for the global limit
)

// limits keeps requests inside the rate limits that Discord has announced.
// First responses are exempt from them, and never wait here.
type limits struct {
	pace     *rate.Limiter
	channels queues // one request at a time, since each answer says whether the next may go

	mu    sync.Mutex
	until map[int64]time.Time // by channel
}

func newLimits() *limits {
	return &limits{pace: rate.NewLimiter(botRequestsPerSecond, 5), until: map[int64]time.Time{}}
}

// admit waits until r may be sent. Call done when it has been answered.
func (l *limits) admit(ctx context.Context, r request) (done func(), err error) {
	if !r.asBot && !r.background {
		return func() {}, nil
	}
	done, inOrder := l.channels.wait(r.channel, patience)
	if !inOrder {
		return nil, unsent(patience)
	}
	if r.asBot {
		err = l.pace.Wait(ctx)
	}
	for wait := l.remaining(r.channel); err == nil && wait > 0; wait = l.remaining(r.channel) {
		if err = unsent(wait); wait <= patience {
			err = sleep(ctx, wait)
		}
	}
	if err != nil {
		done()
	}
	return done, err
}

func unsent(wait time.Duration) error {
	return &apiError{status: http.StatusTooManyRequests, Message: "held back by a rate limit", wait: wait}
}

func (l *limits) remaining(channel int64) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return max(time.Until(l.until[everywhere]), time.Until(l.until[channel]))
}

// observe notes an answer that used up its channel's allowance.
func (l *limits) observe(r request, header http.Header) {
	if r.channel != 0 && header.Get("X-Ratelimit-Remaining") == "0" {
		l.hold(r, headerSeconds(header, "X-Ratelimit-Reset-After"), false)
	}
}

// hold keeps later requests like r back for a while, or all of them if the limit is global.
func (l *limits) hold(r request, wait time.Duration, global bool) {
	channel := r.channel
	if global {
		channel = everywhere
	} else if channel == 0 {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(l.until, func(_ int64, until time.Time) bool { return until.Before(now) })
	if until := now.Add(wait); until.After(l.until[channel]) {
		l.until[channel] = until
	}
}

func headerSeconds(header http.Header, name string) time.Duration {
	s, _ := strconv.ParseFloat(header.Get(name), 64)
	return seconds(s)
}

func seconds(s float64) time.Duration { return time.Duration(min(s, 3600) * float64(time.Second)) }
