package bot

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"recess/bot/rest"
	"recess/internal/retry"
)

const (
	probeInterval = time.Second
	probeTimeout  = 2 * time.Second
)

// A replyRoute is how first responses reach Discord.
type replyRoute int

const (
	repliesByREST replyRoute = iota // on the gateway
	repliesInline                   // by HTTP; these work even while the REST API does not
)

// health tracks whether players can reach the bot, and since when.
type health struct {
	mu       sync.Mutex
	shards   []shardHealth // the HTTP listener counts as one
	replies  replyRoute
	restDown bool // Discord's REST API is failing as a whole
	// unsaved says that the listener's URL was not in the Developer Portal, and that no signed request has come since.
	unsaved bool
	// lastDisruption is when trouble last affected all shards: a lost move, or the REST API failing or recovering.
	lastDisruption time.Time
}

// A shardHealth is zero while its shard is down.
type shardHealth struct {
	upSince time.Time        // it has missed no click after this
	heardAt func() time.Time // when anything last arrived on it; nil for the listener
}

func (s shardHealth) isDown() bool { return s.upSince.IsZero() }

// start begins to track the given number of shards, all of them down.
func (h *health) start(shards int, replies replyRoute) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.shards = make([]shardHealth, shards)
	h.replies = replies
}

// markUp notes that a shard is up, and has missed no click after since.
func (h *health) markUp(shard int, since time.Time, heardAt func() time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.shards[shard] = shardHealth{since, heardAt}
}

func (h *health) markDown(shard int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.shards[shard] = shardHealth{}
}

// setUnsaved notes whether Discord may not know the listener's URL.
func (h *health) setUnsaved(unsaved bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.unsaved != unsaved {
		h.unsaved, h.lastDisruption = unsaved, time.Now()
	}
}

// shardOf returns the health of the shard that carries a server's interactions, by Discord's rule.
func (h *health) shardOf(server int64) shardHealth {
	if len(h.shards) == 0 {
		return shardHealth{}
	}
	return h.shards[(server>>22)%int64(len(h.shards))]
}

func (h *health) canReceive() bool {
	return len(h.shards) > 0 && !slices.ContainsFunc(h.shards, shardHealth.isDown)
}

// recordLostMove notes that a move has just been turned away, because it came too late or no worker was free.
func (h *health) recordLostMove() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastDisruption = time.Now()
}

// setRESTDown notes whether the REST API is failing, and reports whether that is a change.
func (h *health) setRESTDown(down bool) (changed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.restDown == down {
		return false
	}
	h.restDown = down
	h.lastDisruption = time.Now()
	return true
}

// IsUp reports whether the bot would answer any interaction that Discord sent it now.
func (b *Bot) IsUp() bool {
	h := &b.health
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.canReceive() && (h.replies == repliesInline || !h.restDown)
}

// IsServing reports whether no player is having an outage now.
func (b *Bot) IsServing() bool {
	h := &b.health
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.canReceive() && !h.restDown && !h.unsaved
}

// Calm returns how long the players in a server have been served without a break. Server 0 stands for direct
// messages. Calm is 0 during an outage.
func (b *Bot) Calm(server int64) time.Duration {
	h := &b.health
	h.mu.Lock()
	defer h.mu.Unlock()
	shard := h.shardOf(server)
	if shard.isDown() || h.restDown || h.unsaved {
		return 0
	}
	return min(time.Since(shard.upSince), time.Since(h.lastDisruption))
}

// Silence returns how long the connection that carries a server's interactions has been silent. It may have been dead
// for that long. On a quiet gateway the silence lasts until the next heartbeat, up to 42 s. By HTTP it is always 0.
func (b *Bot) Silence(server int64) time.Duration {
	b.health.mu.Lock()
	defer b.health.mu.Unlock()
	if heardAt := b.health.shardOf(server).heardAt; heardAt != nil {
		return time.Since(heardAt())
	}
	return 0
}

// CanEdit reports false while Discord's REST API is known to be failing as a whole.
func (b *Bot) CanEdit() bool {
	b.health.mu.Lock()
	defer b.health.mu.Unlock()
	return !b.health.restDown
}

// watchREST probes the REST API after any request has failed, until ctx ends. One failed request is not an outage,
// so the API counts as down only if the probe fails too.
func (b *Bot) watchREST(ctx context.Context) {
	for {
		select {
		case <-b.rest.Failures():
			b.probeUntilUp(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// probeUntilUp probes the REST API until it works or ctx ends, and records each result. It pauses after every probe,
// even a successful one, so that a stream of failed requests does not cause a stream of probes.
func (b *Bot) probeUntilUp(ctx context.Context) {
	for ctx.Err() == nil {
		err := b.probe(ctx)
		if ctx.Err() != nil {
			return
		}
		down := err != nil && !rest.IsPermanent(err) // a refusal shows that the API is working
		changed := b.health.setRESTDown(down)
		switch {
		case changed && down:
			b.log.Warn("Discord's API is failing, so no game will time out until it is back", "error", err)
		case changed:
			b.log.Info("Discord's API is back")
		}
		_ = retry.Sleep(ctx, max(probeInterval, RetryAfter(err))) // the loop checks ctx
		if !down {
			return
		}
	}
}

// probe makes a request that concerns no server, so that no single server's trouble can make it fail.
func (b *Bot) probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request := rest.Request{Action: "checking on Discord", Tries: 2, Background: true}
	return b.rest.Do(ctx, request, func(s *discordgo.Session) error {
		_, err := s.Gateway()
		return err
	})
}
