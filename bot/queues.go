package bot

import (
	"sync"
	"time"
)

// queues has a first-come, first-served lock for each ID. A lock takes memory only while it is held.
type queues struct {
	mu   sync.Mutex
	last map[int64]chan struct{} // closed when the last in line is done
}

// wait returns once everyone who came earlier for id is done, or reports false
// after limit. done may be called more than once. ID 0 never waits.
func (q *queues) wait(id int64, limit time.Duration) (done func(), inOrder bool) {
	if id == 0 {
		return func() {}, true
	}
	own := make(chan struct{})
	q.mu.Lock()
	if q.last == nil {
		q.last = map[int64]chan struct{}{}
	}
	ahead := q.last[id]
	q.last[id] = own
	q.mu.Unlock()

	leave := sync.OnceFunc(func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.last[id] == own {
			delete(q.last, id)
		}
		close(own)
	})
	if ahead == nil {
		return leave, true
	}
	select {
	case <-ahead:
		return leave, true
	case <-time.After(limit):
		// Those behind must still wait for the one ahead.
		go func() {
			<-ahead
			leave()
		}()
		return func() {}, false
	}
}
