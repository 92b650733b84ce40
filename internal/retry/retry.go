// Package retry tries something again after a pause.
package retry

import (
	"context"
	"time"
)

// A Policy says which failures may pass, and how long to pause after each.
type Policy struct {
	While func(error) bool // reports whether another try could succeed
	// The pause starts at First, and doubles up to Longest if that is longer.
	First, Longest time.Duration
	// AtLeast, if it is set, returns the pause that an error itself asks for.
	AtLeast func(error) time.Duration
	// Waiting, if it is set, is told of each pause before it begins.
	Waiting func(err error, pause time.Duration)
}

// Do calls try until it succeeds, fails for good, or ctx ends. It returns the error of the last try.
func (p Policy) Do(ctx context.Context, try func() error) error {
	for backoff := p.First; ; backoff = max(min(2*backoff, p.Longest), p.First) {
		err := try()
		if err == nil || !p.While(err) || ctx.Err() != nil {
			return err
		}
		pause := backoff
		if p.AtLeast != nil {
			pause = max(pause, p.AtLeast(err))
		}
		if p.Waiting != nil {
			p.Waiting(err, pause)
		}
		if Sleep(ctx, pause) != nil {
			return err
		}
	}
}

// Sleep waits for d, as between two tries. If ctx ends first, it returns ctx's error at once.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
