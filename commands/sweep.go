package commands

import (
	"context"
	"errors"
	"sync"
	"time"

	"recess/commands/play"
	"recess/commands/seats"
	"recess/internal/store"
)

const pruneEvery = time.Minute

// retention is what docs/privacy.md promises.
var retention = store.Retention{
	Matches:      30 * 24 * time.Hour,
	Interactions: time.Hour,
	Pings:        seats.PingInterval,
	Posts:        play.PostInterval,
}

// Sweep does what nobody clicks for, until ctx ends: it ends matches whose time
// is up, redraws boards that are behind, finishes erasures, and prunes what is old. Any number of
// instances may sweep at once. End it after the bot has stopped listening, so
// that it can note the last replies.
func (c *Commands) Sweep(ctx context.Context) {
	c.wire()
	var jobs sync.WaitGroup
	jobs.Go(func() { c.config.Sweeper.Run(ctx) })
	jobs.Go(func() {
		for ticks := time.Tick(pruneEvery); ctx.Err() == nil; {
			c.finishErasures(ctx)
			c.prune(ctx)
			c.config.Members.Prune()
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	})
	jobs.Wait()
	c.router.Wait()
}

func (c *Commands) prune(ctx context.Context) {
	limited, cancel := context.WithTimeout(ctx, pruneEvery)
	defer cancel()
	for limited.Err() == nil {
		more, err := c.Store.Prune(limited, retention, c.Now())
		if err != nil && ctx.Err() == nil {
			c.Log.Warn("could not prune old games, and will try again", "error", err)
		}
		if err != nil || !more {
			return
		}
	}
}

func (c *Commands) finishErasures(ctx context.Context) {
	limited, cancel := context.WithTimeout(ctx, pruneEvery)
	defer cancel()
	erasures, err := c.Store.Erasures(limited)
	for _, e := range erasures {
		err = errors.Join(err, c.Store.Erase(limited, e, c.Now()))
	}
	if err != nil && limited.Err() == nil {
		c.Log.Warn("could not finish deleting someone's data, and will try again", "error", err)
	}
}
