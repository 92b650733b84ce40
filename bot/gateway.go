package bot

import (
	"context"
	"errors"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

const (
	// Discord takes one identify in 5 s from each of max_concurrency lanes.
	identifySpacing = 5*time.Second + 100*time.Millisecond

	// After 1000 identifies in a day Discord resets the bot's token. One process
	// earns 480 a day, and when fewer than scarceIdentifies are left, as after a
	// crash loop, it spreads them over the time until they are renewed.
	identifyEvery    = 3 * time.Minute
	spareIdentifies  = 20
	scarceIdentifies = 100

	lookupLimit = 10 * time.Second
)

// gatewayInfo is Discord's advice on connecting.
type gatewayInfo struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Remaining      int   `json:"remaining"`
		ResetAfterMs   int64 `json:"reset_after"`
		MaxConcurrency int   `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// A gateway is what the shards of one process share.
type gateway struct {
	*Bot
	handler *Handler
	shards  int
	lanes   []chan struct{} // full while a lane may not identify
	budget  *rate.Limiter
}

// ListenGateway answers interactions from the gateway, on as many shards as
// Discord advises, and reconnects until Discord says that it is no use. When
// ctx ends it finishes the answers in flight, and returns nil.
func (b *Bot) ListenGateway(ctx context.Context, h *Handler) error {
	info, err := b.awaitGatewayInfo(ctx)
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	g := &gateway{Bot: b, handler: h, shards: max(info.Shards, 1)}
	g.budget = rate.NewLimiter(rate.Every(identifyEvery), g.shards+spareIdentifies)
	for range max(info.Limit.MaxConcurrency, 1) {
		g.lanes = append(g.lanes, make(chan struct{}, 1))
	}

	b.health.open(g.shards, false)
	group, ctx := errgroup.WithContext(ctx)
	go b.watchREST(ctx)
	for id := range g.shards {
		s := &shard{gateway: g, id: id, advice: &info}
		group.Go(func() error { return s.run(ctx) })
	}
	err = group.Wait()
	b.finish()
	return err
}

// awaitGatewayInfo outlasts any trouble that may pass, as a reconnect would.
func (b *Bot) awaitGatewayInfo(ctx context.Context) (gatewayInfo, error) {
	for backoff := firstBackoff; ; backoff = min(2*backoff, maxBackoff) {
		info, err := b.gatewayInfo(ctx)
		if err == nil || isFinal(err) || errors.Is(err, ErrTokenRefused) || ctx.Err() != nil {
			return info, err
		}
		wait := max(backoff, RetryAfter(err))
		b.log.Warn("cannot find the gateway, and will try again", "in", wait, "error", err)
		if err := sleep(ctx, wait); err != nil {
			return info, err
		}
	}
}

func (b *Bot) gatewayInfo(ctx context.Context) (info gatewayInfo, err error) {
	ctx, cancel := context.WithTimeout(ctx, lookupLimit)
	defer cancel()
	err = b.rest.do(ctx, botRequest("asking for the gateway", http.MethodGet, "/gateway/bot", nil), &info)
	if err == nil && info.URL == "" {
		err = errors.New("asking for the gateway: the answer has no URL")
	}
	return info, err
}

// awaitIdentify waits until a shard may start a session. The caller has its
// lane until it calls done, with whether it did identify.
func (g *gateway) awaitIdentify(ctx context.Context, shard int, info gatewayInfo) (done func(identified bool), err error) {
	if left := info.Limit.Remaining; left < scarceIdentifies {
		wait := time.Duration(info.Limit.ResetAfterMs) * time.Millisecond / time.Duration(max(left, 0)+1)
		g.log.Warn("few gateway sessions are left for today, so waiting; is the bot restarting in a loop?", "left", left, "wait", wait)
		if err := sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
	if err := g.budget.Wait(ctx); err != nil {
		return nil, err
	}
	lane := g.lanes[shard%len(g.lanes)]
	select {
	case lane <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	return func(identified bool) {
		if identified {
			time.AfterFunc(identifySpacing, func() { <-lane })
		} else {
			<-lane
		}
	}, nil
}
