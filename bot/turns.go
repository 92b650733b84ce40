package bot

import (
	"sync"
	"time"
)

// turns is a lock for each ID, which takes memory only while it is held.
type turns struct {
	mu   sync.Mutex
	last map[int64]chan struct{} // closed when the last in line is done
}

// wait returns once everyone who came earlier for id is done, or reports false
// after limit. done may be called more than once. ID 0 never waits.
func (t *turns) wait(id int64, limit time.Duration) (done func(), inTurn bool) {
	if id == 0 {
		return func() {}, true
	}
	own := make(chan struct{})
	t.mu.Lock()
	if t.last == nil {
		t.last = map[int64]chan struct{}{}
	}
	ahead := t.last[id]
	t.last[id] = own
	t.mu.Unlock()

	leave := sync.OnceFunc(func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.last[id] == own {
			delete(t.last, id)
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
