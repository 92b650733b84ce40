// Package fifo provides first-come, first-served locks, one for each ID.
package fifo

import (
	"sync"
	"time"
)

// Locks has a lock for each ID. A lock takes memory only while it is held or awaited. The zero value is ready to use.
type Locks struct {
	mu   sync.Mutex
	last map[int64]*ticket // by ID, the caller that arrived most recently
}

// A ticket is one caller's place in the queue for a lock. Each caller waits only for the ticket ahead of its own.
type ticket struct {
	locks    *Locks
	id       int64
	released bool          // guarded by locks.mu
	done     chan struct{} // closed on release; made only when another caller has to wait for it
}

// Lock waits until every earlier caller with the same ID has unlocked. If that takes longer than timeout, Lock
// returns without the lock and ok is false. ID 0 has no lock, and never waits.
//
// In every case unlock is safe to call, and to call more than once.
func (l *Locks) Lock(id int64, timeout time.Duration) (unlock func(), ok bool) {
	if id == 0 {
		return func() {}, true
	}
	own, aheadDone := l.enqueue(id)
	if aheadDone == nil {
		return own.release, true
	}
	select {
	case <-aheadDone:
		return own.release, true
	case <-time.After(timeout):
		// Keep the ticket until the one ahead is released. Otherwise the next caller would get the lock while it
		// is still held.
		go func() {
			<-aheadDone
			own.release()
		}()
		return func() {}, false
	}
}

// enqueue adds a ticket to the queue for id. aheadDone is nil if the queue was empty.
func (l *Locks) enqueue(id int64) (own *ticket, aheadDone <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.last == nil {
		l.last = map[int64]*ticket{}
	}
	if ahead := l.last[id]; ahead != nil {
		ahead.done = make(chan struct{})
		aheadDone = ahead.done
	}
	own = &ticket{locks: l, id: id}
	l.last[id] = own
	return own, aheadDone
}

// release passes the lock to the next ticket, or forgets the lock if there is none.
func (t *ticket) release() {
	t.locks.mu.Lock()
	defer t.locks.mu.Unlock()
	if t.released {
		return
	}
	t.released = true
	if t.done != nil {
		close(t.done)
	} else {
		delete(t.locks.last, t.id)
	}
}
