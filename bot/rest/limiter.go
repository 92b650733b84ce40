package rest

import (
	"context"
	"maps"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"recess/internal/fifo"
	"recess/internal/retry"
)

const (
	// Discord allows 50 requests a second with the bot token. This rate and burst stay under that.
	botRequestsPerSecond = 40
	botRequestBurst      = 5

	// maxLimitWait is the longest that a request waits for a known limit to end. If the limit lasts longer, the
	// request fails unsent, so that one busy channel does not hold up the caller's work on other channels.
	maxLimitWait = time.Second
	// defaultRetryAfter is how long a limit is taken to last if Discord does not say.
	defaultRetryAfter = time.Second
	// maxBanBackoff is the longest pause between tries while the host's IP address is banned for an unknown time.
	maxBanBackoff = 5 * time.Minute
	// commandQuotaWait is the pause after the day's quota of new commands has run out.
	commandQuotaWait = time.Hour

	// globalBucket stands for the global limit in limiter.pausedUntil. No channel or server has this ID.
	globalBucket = 0

	banMessage = "Discord has blocked this address for too many requests; " +
		"if it lasts, look for another bot on the same address, or move to another"
)

// Discord's codes for limits that do not always have status 429. discordgo v0.28.1 has no names for them.
const (
	codeTooManyCommands = 30034
	codeTooManyOldEdits = 30046
)

// A limiter keeps requests within Discord's rate limits. discordgo's own limiter cannot do that, because it belongs
// to a session and each try has a new session.
//
// There are three kinds of limit:
//
//   - A bucket's limit applies to one channel or server.
//   - The global limit applies to every request that is AsBot or Background.
//   - A ban of the host's IP address applies to every request, even an interaction's first response.
type limiter struct {
	botRate *rate.Limiter
	// bucketLocks allows one request at a time in a bucket, because each response says whether the next may be sent.
	bucketLocks fifo.Locks

	mu          sync.Mutex
	pausedUntil map[int64]time.Time // by bucket
	bannedSince time.Time           // zero once a request has succeeded
	bannedUntil time.Time
}

func newLimiter() *limiter {
	return &limiter{
		botRate:     rate.NewLimiter(botRequestsPerSecond, botRequestBurst),
		pausedUntil: map[int64]time.Time{},
	}
}

// acquire waits until r may be sent. If it returns no error, the caller must call release once the response has been
// recorded.
func (l *limiter) acquire(ctx context.Context, r Request) (release func(), err error) {
	if err := l.checkBan(); err != nil {
		return nil, err
	}
	if !r.AsBot && !r.Background {
		return func() {}, nil // Discord exempts replies to interactions from the global limit
	}
	unlock, ok := l.bucketLocks.Lock(r.Bucket, maxLimitWait)
	if !ok {
		return nil, notSent(maxLimitWait)
	}
	if err := l.wait(ctx, r); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// wait paces a request with the bot token, and then waits out any short pause that applies to r.
func (l *limiter) wait(ctx context.Context, r Request) error {
	if r.AsBot {
		if err := l.botRate.Wait(ctx); err != nil {
			return err
		}
	}
	for {
		left := l.pauseLeft(r.Bucket)
		if left <= 0 {
			return l.checkBan() // a ban may have begun during the wait
		}
		if left > maxLimitWait {
			return notSent(left)
		}
		if err := retry.Sleep(ctx, left); err != nil {
			return err
		}
	}
}

// notSent returns the error of a request that a limit kept from being sent.
func notSent(retryAfter time.Duration) error {
	return &Error{Status: http.StatusTooManyRequests, Message: "held back by a rate limit", RetryAfter: retryAfter}
}

// checkBan returns an error while the host's IP address is banned.
func (l *limiter) checkBan() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if left := time.Until(l.bannedUntil); left > 0 {
		return &Error{Status: http.StatusTooManyRequests, Message: banMessage, RetryAfter: left}
	}
	return nil
}

// pauseLeft returns how long until both the bucket's pause and the global pause have ended.
func (l *limiter) pauseLeft(bucket int64) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return max(time.Until(l.pausedUntil[globalBucket]), time.Until(l.pausedUntil[bucket]))
}

// recordSuccess updates the limits from the headers of a successful response.
func (l *limiter) recordSuccess(bucket int64, header http.Header) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pauseIfExhausted(bucket, header)
	l.bannedSince = time.Time{}
}

// recordError updates the limits from a failed response. If the failure is a limit, it also sets apiErr.RetryAfter.
func (l *limiter) recordError(bucket int64, header http.Header, apiErr *Error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pauseIfExhausted(bucket, header)

	advised := seconds(apiErr.bodyRetryAfter)
	if advised <= 0 {
		advised = headerSeconds(header, "Retry-After")
	}
	if apiErr.Code == codeTooManyCommands {
		apiErr.RetryAfter = max(advised, commandQuotaWait)
		return
	}
	if apiErr.Status != http.StatusTooManyRequests && apiErr.Code != codeTooManyOldEdits {
		return
	}
	if isBan(header, apiErr) {
		apiErr.RetryAfter = l.extendBan(advised)
		apiErr.Message = banMessage
		return
	}

	apiErr.RetryAfter = defaultRetryAfter
	if advised > 0 {
		apiErr.RetryAfter = advised
	}
	switch {
	case apiErr.bodyGlobal || header.Get("X-Ratelimit-Global") != "":
		l.pause(globalBucket, apiErr.RetryAfter)
	case bucket != 0:
		l.pause(bucket, apiErr.RetryAfter)
	}
}

// isBan reports whether a 429 is a ban of the IP address. A ban has none of the details of an ordinary rate limit.
func isBan(header http.Header, apiErr *Error) bool {
	return apiErr.Code == 0 && apiErr.bodyRetryAfter == 0 && header.Get("X-Ratelimit-Bucket") == ""
}

// extendBan stops all requests for a while, and returns how long that is. Discord seldom advises a wait for a ban, so
// the wait is at least half as long as the ban has lasted, up to maxBanBackoff. The caller holds l.mu.
func (l *limiter) extendBan(advised time.Duration) time.Duration {
	now := time.Now()
	if l.bannedSince.IsZero() {
		l.bannedSince = now
	}
	backoff := min(now.Sub(l.bannedSince)/2, maxBanBackoff)
	until := now.Add(max(advised, backoff, defaultRetryAfter))
	if until.After(l.bannedUntil) {
		l.bannedUntil = until
	}
	return l.bannedUntil.Sub(now)
}

// pauseIfExhausted pauses a bucket until it resets, if the headers say that it has no request left. The caller holds
// l.mu.
func (l *limiter) pauseIfExhausted(bucket int64, header http.Header) {
	if bucket != 0 && header.Get("X-Ratelimit-Remaining") == "0" {
		l.pause(bucket, headerSeconds(header, "X-Ratelimit-Reset-After"))
	}
}

// pause stops a bucket's requests for at least d, and forgets the pauses that have ended. The caller holds l.mu.
func (l *limiter) pause(bucket int64, d time.Duration) {
	now := time.Now()
	maps.DeleteFunc(l.pausedUntil, func(_ int64, until time.Time) bool { return until.Before(now) })
	if until := now.Add(d); until.After(l.pausedUntil[bucket]) {
		l.pausedUntil[bucket] = until
	}
}

// headerSeconds reads a header that holds a number of seconds. It returns 0 if the header is missing or malformed.
func headerSeconds(header http.Header, name string) time.Duration {
	s, _ := strconv.ParseFloat(header.Get(name), 64)
	return seconds(s)
}

// seconds converts a wait that a response gives. It caps the wait at a day, in case the number is nonsense.
func seconds(s float64) time.Duration {
	const day = 24 * 60 * 60
	return time.Duration(min(s, day) * float64(time.Second))
}
