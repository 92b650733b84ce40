package bot

import "sync"

// A pool runs jobs on a bounded number of goroutines. It starts them as they are needed and then keeps them, because
// growing a new goroutine's stack to the depth that SQLite needs is a large part of the cost of an answer.
type pool struct {
	maxWorkers int
	jobs       chan func() // has room for every job that may be pending, so that a send never blocks
	workers    sync.WaitGroup

	mu      sync.Mutex
	started int // workers
	pending int // jobs that are queued or running
	closed  bool
}

func newPool(maxWorkers, maxQueued int) *pool {
	return &pool{maxWorkers: maxWorkers, jobs: make(chan func(), maxWorkers+maxQueued)}
}

// submit queues a job without blocking. It reports false if the pool is full or closed.
func (p *pool) submit(job func()) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pending == cap(p.jobs) || p.closed {
		return false
	}
	p.pending++
	if p.pending > p.started && p.started < p.maxWorkers {
		p.started++
		p.workers.Go(p.work)
	}
	p.jobs <- job
	return true
}

func (p *pool) work() {
	for job := range p.jobs {
		job()
		p.mu.Lock()
		p.pending--
		p.mu.Unlock()
	}
}

// drain closes the pool to new jobs, and returns when the pending ones are done.
func (p *pool) drain() {
	p.mu.Lock()
	p.closed = true
	close(p.jobs)
	p.mu.Unlock()
	p.workers.Wait()
}
