package gateway

import (
	"context"
	"log/slog"
	"time"

	"recess/internal/retry"

	"golang.org/x/time/rate"
)

const (
	// identifySpacing is the least time between two identifies in one slot. Discord requires 5 s.
	identifySpacing = 5*time.Second + 100*time.Millisecond

	// After 1,000 identifies in a day, Discord resets the bot's token. A process starts with one identify for each
	// shard and spareIdentifies more. It gains another every identifyRefill, which makes 480 a day.
	spareIdentifies = 20
	identifyRefill  = 3 * time.Minute

	// ScarceIdentifies is the number of identifies left for the day below which the rest are spread over the time
	// until their renewal. That protects the token in a crash loop, where each new process has a full budget.
	ScarceIdentifies = 100
)

// An identifyLimiter keeps the shards' identifies within Discord's limits. discordgo does not pace them at all.
type identifyLimiter struct {
	log    *slog.Logger
	budget *rate.Limiter
	// slots has one semaphore for each identify that Discord allows at once. A slot is full while the shards that
	// share it may not identify.
	slots []chan struct{}
}

func newIdentifyLimiter(info Info, log *slog.Logger) *identifyLimiter {
	l := &identifyLimiter{log: log, budget: rate.NewLimiter(rate.Every(identifyRefill), info.Shards+spareIdentifies)}
	for range info.MaxConcurrency {
		l.slots = append(l.slots, make(chan struct{}, 1))
	}
	return l
}

// acquire waits until a shard may identify, given a recent Info. If it returns no error, the caller must call release.
func (l *identifyLimiter) acquire(ctx context.Context, shard int, info Info) error {
	if info.IdentifiesLeft < ScarceIdentifies {
		wait := info.IdentifiesReset / time.Duration(info.IdentifiesLeft+1)
		l.log.Warn("few gateway sessions are left for today, so waiting; is the bot restarting in a loop?",
			"left", info.IdentifiesLeft, "wait", wait)
		if err := retry.Sleep(ctx, wait); err != nil {
			return err
		}
	}
	// The budget is spent in release, since Discord counts only the identifies that are sent.
	if lacking := 1 - l.budget.Tokens(); lacking > 0 {
		if err := retry.Sleep(ctx, time.Duration(lacking*float64(identifyRefill))); err != nil {
			return err
		}
	}
	select {
	case l.slot(shard) <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// release frees a shard's slot: after identifySpacing if the shard sent its identify, and otherwise at once.
func (l *identifyLimiter) release(shard int, identified bool) {
	slot := l.slot(shard)
	if identified {
		l.budget.Reserve() // shards that waited together put it in debt, which the next one waits out
		time.AfterFunc(identifySpacing, func() { <-slot })
	} else {
		<-slot
	}
}

// slot follows Discord's rule for which shards share a limit.
func (l *identifyLimiter) slot(shard int) chan struct{} { return l.slots[shard%len(l.slots)] }
