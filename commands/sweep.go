package commands

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// A time-out takes one tick to be found and one to be shown, well inside 2 s.
	sweepTick = 250 * time.Millisecond
	pruneTick = time.Minute
)

// Sweep ends overdue matches, edits the messages that need it and prunes what
// is old, until ctx ends. Deadlines and pending edits are rows, so a waiting
// match costs no timer or memory, and any number of instances may sweep at once.
func (c *Commands) Sweep(ctx context.Context) {
	timeouts := &timekeeper{Commands: c, calmSince: c.Now()}
	edits := &editor{Commands: c, places: make(chan struct{}, maxEdits)}
	var jobs sync.WaitGroup
	jobs.Go(func() { c.every(ctx, sweepTick, "timing out", timeouts.run) })
	jobs.Go(func() { c.every(ctx, sweepTick, "editing", edits.run) })
	jobs.Go(func() { c.every(ctx, pruneTick, "pruning", c.prune) })
	jobs.Wait()
	edits.inFlight.Wait()
}

// every runs job now and at each tick. It logs when the job starts and stops failing.
func (c *Commands) every(ctx context.Context, tick time.Duration, name string, job func(context.Context) error) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for failing := false; ; {
		err := surviving(ctx, job)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !failing:
			c.Log.Error("the sweep is failing, and will keep trying", "job", name, "error", err)
		case err == nil && failing:
			c.Log.Info("the sweep has recovered", "job", name)
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

var errPanic = errors.New("panic")

// surviving turns a panic in job into an error.
func surviving(ctx context.Context, job func(context.Context) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", errPanic, cause, debug.Stack())
		}
	}()
	return job(ctx)
}

// within runs job with a time limit, and survives it.
func within(ctx context.Context, limit time.Duration, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return surviving(ctx, job)
}

func (c *Commands) prune(ctx context.Context) (err error) {
	for more := true; more && err == nil && ctx.Err() == nil; {
		err = within(ctx, pruneTick, func(ctx context.Context) (err error) {
			more, err = c.Store.Prune(ctx, c.Now())
			return err
		})
	}
	return err
}
