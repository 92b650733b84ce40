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
	mu sync.Mutex
	// upSince has an entry for each shard, or a single one for the HTTP listener. The entry is the time after which
	// the shard has missed no click, or zero while the shard is down.
	upSince  []time.Time
	replies  replyRoute
	restDown bool // Discord's REST API is failing as a whole
	// lastDisruption is when trouble last affected all shards: an overload, or the REST API failing or recovering.
	lastDisruption time.Time
}

// start begins to track the given number of shards, all of them down.
func (h *health) start(shards int, replies replyRoute) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.upSince = make([]time.Time, shards)
	h.replies = replies
}

// markUp notes that a shard is up, and has missed no click after since.
func (h *health) markUp(shard int, since time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.upSince[shard] = since
}

func (h *health) markDown(shard int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.upSince[shard] = time.Time{}
}

// recordOverload notes that an interaction has just been turned away, because no worker was free.
func (h *health) recordOverload() {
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

// IsUp reports whether all players can reach the bot now.
func (b *Bot) IsUp() bool {
	h := &b.health
	h.mu.Lock()
	defer h.mu.Unlock()
	canReceive := len(h.upSince) > 0 && !slices.ContainsFunc(h.upSince, time.Time.IsZero)
	canReply := h.replies == repliesInline || !h.restDown
	return canReceive && canReply
}

// Calm returns how long the players in a server have been served without a break. Server 0 stands for direct
// messages. Calm is 0 during an outage.
func (b *Bot) Calm(server int64) time.Duration {
	h := &b.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.upSince) == 0 || h.restDown {
		return 0
	}
	shard := (server >> 22) % int64(len(h.upSince)) // Discord's rule for a server's shard
	if h.upSince[shard].IsZero() {
		return 0
	}
	return min(time.Since(h.upSince[shard]), time.Since(h.lastDisruption))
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
