package bot

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

const (
	// Discord takes one identify in 5 s from each of max_concurrency lanes.
	identifySpacing = 5*time.Second + 100*time.Millisecond

	// After 1000 identifies in a day Discord resets the bot's token. One process
	// earns 480 a day, beside one for each shard and a few to spare.
	identifyEvery   = 3 * time.Minute
	spareIdentifies = 20
)

// ScarceIdentifies is how few may be left of the day's, as after a crash loop,
// before the bot spreads them over the time until they are renewed.
const ScarceIdentifies = 100

// A gateway is what the shards of one process share.
type gateway struct {
	*Bot
	handler *Handler
	url     string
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
	g := &gateway{Bot: b, handler: h, url: info.URL, shards: max(info.Shards, 1)}
	g.budget = rate.NewLimiter(rate.Every(identifyEvery), g.shards+spareIdentifies)
	for range max(info.SessionStartLimit.MaxConcurrency, 1) {
		g.lanes = append(g.lanes, make(chan struct{}, 1))
	}

	b.health.open(g.shards, false)
	group, ctx := errgroup.WithContext(ctx)
	go b.watchREST(ctx)
	for id := range g.shards {
		s := &shard{gateway: g, id: id, advice: info}
		group.Go(func() error { return s.run(ctx) })
	}
	err = group.Wait()
	b.finish()
	return err
}

// awaitGatewayInfo outlasts any trouble that may pass, as a reconnect would.
func (b *Bot) awaitGatewayInfo(ctx context.Context) (*discordgo.GatewayBotResponse, error) {
	for backoff := firstBackoff; ; backoff = min(2*backoff, maxBackoff) {
		info, err := b.gatewayInfo(ctx)
		if err == nil || errors.Is(err, ErrTokenRefused) || ctx.Err() != nil {
			return info, err
		}
		wait := max(backoff, RetryAfter(err))
		b.log.Warn("cannot find the gateway, and will try again", "in", wait, "error", err)
		if err := sleep(ctx, wait); err != nil {
			return info, err
		}
	}
}

func (b *Bot) gatewayInfo(ctx context.Context) (info *discordgo.GatewayBotResponse, err error) {
	err = b.rest.do(ctx, botRequest("asking for the gateway"), func(s *discordgo.Session) (err error) {
		info, err = s.GatewayBot()
		return err
	})
	if err == nil && info.URL == "/" {
		err = errors.New("asking for the gateway: the answer has no URL")
	}
	return info, err
}

// Identifies returns how many gateway sessions the bot may still start today, and when they are renewed.
func (b *Bot) Identifies(ctx context.Context) (left int, renewal time.Duration, err error) {
	info, err := b.gatewayInfo(ctx)
	if err != nil {
		return 0, 0, err
	}
	left, renewal = allowance(info)
	return left, renewal, nil
}

func allowance(info *discordgo.GatewayBotResponse) (left int, renewal time.Duration) {
	return max(info.SessionStartLimit.Remaining, 0), time.Duration(info.SessionStartLimit.ResetAfter) * time.Millisecond
}

// awaitIdentify waits until a shard may start a session, since discordgo paces
// nothing. It asks for Discord's advice unless it is given some. The caller has
// its lane until it calls done, with whether it did identify.
func (g *gateway) awaitIdentify(ctx context.Context, shard int, info *discordgo.GatewayBotResponse) (done func(identified bool), err error) {
	if info == nil {
		if info, err = g.gatewayInfo(ctx); err != nil {
			return nil, err
		}
	}
	if left, renewal := allowance(info); left < ScarceIdentifies {
		wait := renewal / time.Duration(left+1)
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
