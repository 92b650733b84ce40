package store

import (
	"context"
	"sync"

	"recess/games"
)

// matchLocks has a lock for each match, within this process. A lock takes memory only while it is held.
type matchLocks struct {
	mu   sync.Mutex
	held map[games.MatchID]chan struct{} // each channel is closed when its lock is released
}

// lock waits until nobody holds the lock of a match, and takes it. It fails if ctx ends first.
func (l *matchLocks) lock(ctx context.Context, id games.MatchID) (unlock func(), err error) {
	for {
		released, taken := l.tryLock(id)
		if taken {
			return func() { l.unlock(id) }, nil
		}
		select {
		case <-released:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// tryLock takes the lock if it is free. Otherwise it returns a channel that is closed when the lock is released.
func (l *matchLocks) tryLock(id games.MatchID) (released <-chan struct{}, taken bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if released, held := l.held[id]; held {
		return released, false
	}
	if l.held == nil {
		l.held = map[games.MatchID]chan struct{}{}
	}
	l.held[id] = make(chan struct{})
	return nil, true
}

func (l *matchLocks) unlock(id games.MatchID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.held[id])
	delete(l.held, id)
}
