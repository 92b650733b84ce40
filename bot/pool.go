package bot

import (
	"container/list"
	"sync"
	"time"
)

// A job is run by a worker, or else expires, having waited for one for longer than its patience.
type job struct {
	run, expire func()
	patience    time.Duration

	timer *time.Timer // nil if a worker was free
	taken bool
}

// A pool runs jobs in order on a bounded number of goroutines. Its queue is bounded by age alone.
//
// It starts workers as they are needed and then keeps them, because growing a new
// goroutine's stack to the depth that SQLite needs is a large part of the cost of an answer.
type pool struct {
	pending sync.WaitGroup // the jobs that are queued, running or expiring

	mu        sync.Mutex
	changed   sync.Cond
	queue     list.List // of *job
	unstarted int       // workers
	idle      int       // workers that have been started, and have no job
	closed    bool
}

func newPool(workers int) *pool {
	p := &pool{unstarted: workers}
	p.changed.L = &p.mu
	return p
}

// submit queues a job without blocking. It reports false if the pool is closed.
func (p *pool) submit(j *job) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return false
	}
	p.pending.Add(1)
	place := p.queue.PushBack(j)
	switch {
	case p.queue.Len() <= p.idle:
		p.changed.Signal()
	case p.unstarted > 0:
		p.unstarted--
		p.idle++
		go p.work()
	default:
		j.timer = time.AfterFunc(j.patience, func() { p.expire(place) })
	}
	return true
}

// take removes a job from the queue, and returns nil if it has gone already. The caller holds p.mu.
func (p *pool) take(place *list.Element) *job {
	j := place.Value.(*job)
	if j.taken {
		return nil
	}
	j.taken = true
	p.queue.Remove(place)
	if j.timer != nil {
		j.timer.Stop()
	}
	return j
}

func (p *pool) expire(place *list.Element) {
	p.mu.Lock()
	j := p.take(place)
	p.mu.Unlock()
	if j != nil {
		p.finish(j.expire)
	}
}

func (p *pool) finish(work func()) {
	work()
	p.pending.Done()
}

func (p *pool) work() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.queue.Len() > 0 || !p.closed {
		if p.queue.Len() == 0 {
			p.changed.Wait()
			continue
		}
		j := p.take(p.queue.Front())
		p.idle--
		p.mu.Unlock()
		p.finish(j.run)
		p.mu.Lock()
		p.idle++
	}
}

// drain closes the pool to new jobs, and returns when the pending ones are done.
func (p *pool) drain() {
	p.mu.Lock()
	p.closed = true
	p.changed.Broadcast()
	p.mu.Unlock()
	p.pending.Wait()
}
