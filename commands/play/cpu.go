package play

import (
	"context"
	"runtime"
	"sync"

	"recess/games"
)

// errHurried refuses costly work for a user who has too much of it waiting, or while everyone has.
const errHurried games.Refusal = "too much costly work"

// How many pieces of costly work may be running or waiting: for one user, and in all.
const (
	maxCostlyEach = 4
	maxCostly     = 128
)

// RunCostly runs work that takes milliseconds of CPU, when it is the user's turn. It is refused
// if too much is waiting already. work must not wait for anything.
func (r *Request) RunCostly(work func()) error { return r.shared.cpu.run(r.Ctx, r.User, work) }

// A cpuLimiter runs costly work on half of the cores, so that the other half is always free for ordinary moves.
type cpuLimiter struct {
	mu      sync.Mutex
	slots   chan struct{} // has a value for each piece that is running
	queues  map[games.UserID]*userQueue
	pending int
}

// A userQueue is one user's work. Only its first piece waits for a slot, so a long queue delays nobody else.
type userQueue struct {
	first   chan struct{} // has a value while a piece is at the front
	pending int
}

func (l *cpuLimiter) run(ctx context.Context, user games.UserID, work func()) error {
	queue, err := l.join(user)
	if err != nil {
		return err
	}
	defer l.leave(user)
	for _, semaphore := range []chan struct{}{queue.first, l.slots} {
		select {
		case semaphore <- struct{}{}:
			defer func() { <-semaphore }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	work()
	return nil
}

func (l *cpuLimiter) join(user games.UserID) (*userQueue, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.slots == nil {
		l.slots = make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))
		l.queues = map[games.UserID]*userQueue{}
	}
	queue := l.queues[user]
	if queue == nil {
		queue = &userQueue{first: make(chan struct{}, 1)}
	}
	if queue.pending == maxCostlyEach || l.pending == maxCostly {
		return nil, errHurried
	}
	l.queues[user] = queue
	queue.pending++
	l.pending++
	return queue, nil
}

func (l *cpuLimiter) leave(user games.UserID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	queue := l.queues[user]
	queue.pending--
	l.pending--
	if queue.pending == 0 {
		delete(l.queues, user)
	}
}
