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
	// maxBanWait is the longest pause between tries while the address is banned for an unknown time.
	maxBanWait = 5 * time.Minute
	// quotaWait is the pause after the day's quota of new commands has run out.
	quotaWait = time.Hour

	everywhere = 0 // in place of a channel, for the global limit

	banMessage = "Discord has blocked this address for too many requests; " +
		"if it lasts, look for another bot on the same address, or move to another"
)

// limits keeps requests inside Discord's rate limits. discordgo's own limiter
// cannot: it lives in a session, and each call has a new one.
type limits struct {
	pace     *rate.Limiter
	channels queues // one request at a time, since each answer says whether the next may go

	mu    sync.Mutex
	until map[int64]time.Time // by channel
	// A ban of the address covers even first responses, which no other limit does.
	bannedSince, bannedUntil time.Time
}

func newLimits() *limits {
	return &limits{pace: rate.NewLimiter(botRequestsPerSecond, 5), until: map[int64]time.Time{}}
}

// admit waits until r may be sent. Call done when it has been answered.
func (l *limits) admit(ctx context.Context, r request) (done func(), err error) {
	if err := l.banned(); err != nil || !r.asBot && !r.background {
		return func() {}, err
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
	if err == nil {
		err = l.banned() // which may have begun meanwhile
	}
	if err != nil {
		done()
	}
	return done, err
}

func unsent(wait time.Duration) error {
	return &apiError{status: http.StatusTooManyRequests, Message: "held back by a rate limit", wait: wait}
}

func (l *limits) banned() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if wait := time.Until(l.bannedUntil); wait > 0 {
		return &apiError{status: http.StatusTooManyRequests, Message: banMessage, wait: wait}
	}
	return nil
}

func (l *limits) remaining(channel int64) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return max(time.Until(l.until[everywhere]), time.Until(l.until[channel]))
}

// observe learns the limits from an answer, whose refusal is nil if it was a
// success. If the refusal is a limit, it sets how long to wait.
func (l *limits) observe(r request, header http.Header, refusal *apiError) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r.channel != 0 && header.Get("X-Ratelimit-Remaining") == "0" {
		l.hold(r.channel, headerSeconds(header, "X-Ratelimit-Reset-After"))
	}
	if refusal == nil {
		l.bannedSince = time.Time{}
		return
	}
	told := max(seconds(refusal.RetryAfter), 0)
	if told == 0 {
		told = headerSeconds(header, "Retry-After")
	}
	switch limited := refusal.status == http.StatusTooManyRequests; {
	case refusal.Code == codeTooManyCommands:
		refusal.wait = max(told, quotaWait)
	case !limited && refusal.Code != codeTooManyOldEdits:
	case refusal.Code == 0 && refusal.RetryAfter == 0 && header.Get("X-Ratelimit-Bucket") == "":
		refusal.wait, refusal.Message = l.ban(told), banMessage
	case refusal.Global || header.Get("X-Ratelimit-Global") != "":
		refusal.wait = orASecond(told)
		l.hold(everywhere, refusal.wait)
	default:
		if refusal.wait = orASecond(told); r.channel != 0 {
			l.hold(r.channel, refusal.wait)
		}
	}
}

// ban holds every request back, for half as long again as the ban has lasted so
// far or for as long as it was told, and returns that time.
func (l *limits) ban(told time.Duration) time.Duration {
	now := time.Now()
	if l.bannedSince.IsZero() {
		l.bannedSince = now
	}
	if until := now.Add(max(told, time.Second, min(now.Sub(l.bannedSince)/2, maxBanWait))); until.After(l.bannedUntil) {
		l.bannedUntil = until
	}
	return l.bannedUntil.Sub(now)
}

func (l *limits) hold(channel int64, wait time.Duration) {
	now := time.Now()
	maps.DeleteFunc(l.until, func(_ int64, until time.Time) bool { return until.Before(now) })
	if until := now.Add(wait); until.After(l.until[channel]) {
		l.until[channel] = until
	}
}

func orASecond(wait time.Duration) time.Duration {
	if wait > 0 {
		return wait
	}
	return time.Second
}

func headerSeconds(header http.Header, name string) time.Duration {
	s, _ := strconv.ParseFloat(header.Get(name), 64)
	return seconds(s)
}

// seconds believes no wait of over a day.
func seconds(s float64) time.Duration {
	return time.Duration(min(s, 24*60*60) * float64(time.Second))
}
