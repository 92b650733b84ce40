package bot

import (
	"context"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	probeEvery = time.Second
	probeLimit = 2 * time.Second
)

// health tracks whether players can reach the bot, and since when.
type health struct {
	mu sync.Mutex
	// lines has an entry for each way in: a shard, or the HTTP listener. It is the
	// time since which the line has missed no click, or zero while it is down.
	lines       []time.Time
	inline      bool      // replies go back by HTTP, so they need no REST
	restDown    bool      // Discord's REST API is failing as a whole
	interrupted time.Time // the end of the last trouble that was not one line's alone
	outages     int64
}

// open starts over with n lines, all down.
func (h *health) open(n int, inline bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lines, h.inline = make([]time.Time, n), inline
}

// setLine notes the time since which a line has missed no click, or zero if it is down.
func (h *health) setLine(line int, since time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lines[line] = since; since.IsZero() {
		h.outages++
	}
}

// interrupt notes that some player, anywhere, has just been turned away.
func (h *health) interrupt() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.interrupted = time.Now()
	h.outages++
}

// setREST notes whether the REST API works, and reports whether that is news.
func (h *health) setREST(works bool) (changed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.restDown != works {
		return false
	}
	h.restDown, h.interrupted = !works, time.Now()
	h.outages++
	return true
}

// Status reports whether players can reach the bot now, and counts the times
// that some could not. The count has risen by the time that an outage is over.
func (b *Bot) Status() (up bool, outages int64) {
	h := &b.health
	h.mu.Lock()
	defer h.mu.Unlock()
	up = len(h.lines) > 0 && (h.inline || !h.restDown)
	for _, since := range h.lines {
		up = up && !since.IsZero()
	}
	return up, h.outages
}

// Calm returns how long the players in a server, or in direct messages if that
// is 0, have been served without a break. It is 0 during an outage.
func (b *Bot) Calm(server int64) time.Duration {
	h := &b.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.lines) == 0 || h.restDown {
		return 0
	}
	since := h.lines[server>>22%int64(len(h.lines))] // Discord's rule for a server's shard
	if since.IsZero() {
		return 0
	}
	return min(time.Since(since), time.Since(h.interrupted))
}

// CanEdit reports false while Discord's REST API is known to be failing as a whole.
func (b *Bot) CanEdit() bool {
	b.health.mu.Lock()
	defer b.health.mu.Unlock()
	return !b.health.restDown
}

// watchREST tells one failed request from an outage, until ctx ends. After any
// failure it makes a request that concerns no server, and if that fails too, it
// keeps asking until Discord is back.
func (b *Bot) watchREST(ctx context.Context) {
	for {
		select {
		case <-b.rest.failed:
		case <-ctx.Done():
			return
		}
		for works := false; !works; {
			err := b.probe(ctx)
			if ctx.Err() != nil {
				return
			}
			works = err == nil || isFinal(err) // a refusal is an answer
			switch changed := b.health.setREST(works); {
			case changed && works:
				b.log.Info("Discord's API is back")
			case changed:
				b.log.Warn("Discord's API is failing, so no game will time out until it is back", "error", err)
			}
			if sleep(ctx, max(probeEvery, RetryAfter(err))) != nil {
				return
			}
		}
	}
}

func (b *Bot) probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	return b.rest.do(ctx, request{doing: "checking on Discord", tries: 2, background: true}, func(s *discordgo.Session) error {
		_, err := s.Gateway()
		return err
	})
}
